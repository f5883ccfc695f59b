"""Noise, hiding, errands and the cost of being seen, under version 2."""

import random

import pytest

from game.engine.columns import ALIVE, FLOOR, SHOTS
from game.engine.events import Happened
from game.engine.hacking import Refusal, refusal
from game.formats.fields import SECOND, TILE, Offset, Region
from game.formats.run import DOWN, INVINCIBLE, JUMP, LEFT, RIGHT, UP
from game.things.beams.spec import Lamp
from game.things.doors.rules import DoorEvent
from game.things.doors.spec import Door
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Switch, Turret
from game.things.hiding.rules import HidingEvent
from game.things.hiding.spec import Locker
from game.things.logic.spec import Terminal
from game.things.noise.spec import Speaker
from tests.support.arena import FLAT, Arena

WALL = Region("ground", 12, 0, 13, 10)


def arena_of(*things, **fields):
    return Arena(FLAT, *things, version=2, **fields)


def sentry(x, name="e", **fields):
    return Guard(x, 9, id=name, patrol=(), **{"facing": "right"} | fields)


def await_mood(arena, mood, name="e", buttons=0):
    return arena.until(lambda: arena.mood(name) == mood, buttons)


@pytest.mark.parametrize(
    ("buttons", "hearing", "heard"), [(0, 100, True), (DOWN, 100, False), (0, 0, False)]
)
def test_running_up_behind_a_guard_is_heard_unless_ducked_or_he_is_deaf(buttons, hearing, heard):
    arena = arena_of(sentry(8, hearing=hearing))
    arena.until(lambda: arena.x() > 7 * TILE, RIGHT | buttons)
    assert bool(arena.count(EnemyEvent.HEAR)) == heard


@pytest.mark.parametrize(("buttons", "heard"), [(0, 1), (DOWN, 0)])
def test_a_hard_landing_is_heard_further_off_unless_down_is_held(buttons, heard):
    arena = arena_of(sentry(5)).play(25, JUMP).play(30, buttons)
    assert arena.count(EnemyEvent.HEAR) == heard


@pytest.mark.parametrize(
    ("x", "hearing", "regions", "comes"),
    [(16, 100, [], True), (18, 100, [], False), (18, 150, [], True), (16, 100, [WALL], False)],
)
def test_a_guard_in_a_ring_comes_to_look_and_goes_back(x, hearing, regions, comes):
    arena = arena_of(Speaker(9, 9), sentry(x, hearing=hearing, sight=3), regions=regions)
    assert (arena.hack(1).play(4 * SECOND).tile("e") == (9, 9)) == comes
    await_mood(arena, Mood.IDLE)
    assert arena.tile("e") == (x, 9)


@pytest.mark.parametrize(("kind", "hears"), [(Drone, 1), (Crawler, 1), (Turret, 1), (Camera, 0)])
def test_all_but_cameras_hear(kind, hears):
    arena = arena_of(Speaker(12, 9), kind(16, 9, id="e", facing="right", patrol=()))
    assert arena.hack(1).play(3 * SECOND).count(EnemyEvent.HEAR) == hears
    await_mood(arena, Mood.IDLE)


def test_a_patrol_keeps_its_pace_and_its_wait():
    def lap(**fields):
        arena = arena_of(Guard(20, 9, id="e", sight=1, **fields))
        arena.until(lambda: arena.at.facing[1] > 0)
        return arena.until(lambda: arena.at.facing[1] < 0)

    assert lap(wait=130) - lap() == pytest.approx(60, abs=4)
    assert lap(pace=200) - 70 == pytest.approx((lap() - 70) / 2, abs=6)


def test_a_locker_hides_from_eyes_and_touch_and_a_step_leaves_it():
    arena = arena_of(Locker(1, 9), Guard(12, 9, id="e", patrol=(Offset(-12), Offset()))).play(2, UP)
    arena.until(lambda: arena.tile("e")[0] == 0)
    assert not (arena.dead or arena.count(EnemyEvent.NOTICE))
    assert not arena.play(4, RIGHT).at.hiding[arena.world.hero]


def test_a_locker_is_no_use_to_one_who_is_seen_going_in():
    arena = arena_of(Locker(1, 9), sentry(6, facing="left")).play(8).play(2, UP)
    assert arena.count(HidingEvent.SPOTTED) == 1
    assert arena.play(3 * SECOND).dead


def test_a_guard_puts_a_lamp_back_on_each_time_that_it_is_killed():
    things = Lamp(8, 5, id="lamp"), Switch(24, 9, links=("lamp",)), sentry(16, sight=2)
    arena = arena_of(*things)
    for presses in (1, 2):
        assert not arena.hack("lamp").on("lamp")
        arena.until(lambda: arena.on("lamp"))
        assert (arena.count(EnemyEvent.CLICK), arena.mood("e")) == (presses, Mood.WORKING)
        assert arena.tile("e")[0] in (23, 24)
        await_mood(arena, Mood.IDLE)


def test_a_guard_gives_up_on_a_switch_that_he_cannot_reach():
    things = Lamp(8, 5, id="lamp"), Switch(14, 9, links=("lamp",)), sentry(9, sight=1)
    arena = arena_of(*things, regions=[WALL]).hack("lamp").play(10 * SECOND)
    assert (arena.count(EnemyEvent.ERRAND), arena.mood("e")) == (1, Mood.IDLE)


def test_up_presses_a_switch_once_however_long_it_is_held():
    arena = arena_of(Switch(1, 9, links=("door",)), Door(9, 9, id="door"))
    assert arena.play(30, UP).on("door")
    assert not arena.play(2).play(3, UP).on("door")


@pytest.mark.parametrize(("staff", "through"), [(True, True), (False, False)])
def test_guards_open_their_own_doors_silently_and_no_others(staff, through):
    guard = Guard(23, 9, id="e", sight=1, patrol=(Offset(-6), Offset()))
    arena = arena_of(Door(20, 9, id="door", height=10, staff=staff), guard).play(4 * SECOND + 20)
    assert (arena.tile("e")[0] < 20) == through
    assert arena.count(DoorEvent.LATCH) == through
    assert not arena.count(EnemyEvent.HEAR)


@pytest.mark.parametrize(
    ("x", "variant", "stunned"), [(9, "", True), (11, "", False), (9, "heavy", False)]
)
def test_a_door_stuns_a_guard_who_is_beside_it(x, variant, stunned):
    arena = arena_of(Door(8, 9, hackable=True), sentry(x, variant=variant)).hack(1)
    assert (arena.mood("e") == Mood.STUNNED) == stunned


def test_a_colleague_cuts_a_stun_short():
    def stunned_for(*others):
        arena = arena_of(Door(8, 9, hackable=True), sentry(9), *others).hack(1)
        return arena.until(lambda: arena.mood("e") != Mood.STUNNED, DOWN)

    assert stunned_for(sentry(14, "friend", sight=1)) < 6 * SECOND < stunned_for()


def test_being_seen_calls_those_nearby_and_locks_terminals_for_five_seconds():
    things = Terminal(3, 9), Terminal(30, 9), sentry(7, facing="left")
    arena = arena_of(*things, sentry(18, "near"), sentry(30, "far"))
    arena.until(lambda: arena.count(Happened.ALERT))
    assert [refusal(arena.world, row) for row in (1, 2)] == [Refusal.LOCKED, Refusal.NONE]
    assert arena.until(lambda: not refusal(arena.world, 1), INVINCIBLE) == 5 * SECOND
    assert arena.tile("near")[0] < 12
    assert arena.tile("far")[0] > 20


def gets_past(chance, variant):
    """Runs at a guard and hops once. Past is alive at the far end of the floor."""
    patrol = chance.choice([(), Guard(0, 0).patrol])
    facing = chance.choice(["left", "right"])
    arena = arena_of(Guard(13, 9, variant=variant, patrol=patrol, facing=facing))
    gap, hold = chance.randint(14, 80), chance.choice([10, 20, 40])  # none of them hopeless
    arena.until(lambda: arena.x(1) - arena.x() <= gap or arena.dead, RIGHT)
    arena.play(hold, RIGHT | JUMP).until(lambda: arena.tile()[0] >= 35 or arena.dead, RIGHT)
    return not arena.dead


@pytest.mark.parametrize("variant", ["", "heavy"])
def test_running_at_a_guard_and_hopping_once_seldom_works(variant):
    chance = random.Random(variant)
    assert sum(gets_past(chance, variant) for _ in range(25)) < 5


@pytest.mark.parametrize("variant", ["", "heavy"])
@pytest.mark.parametrize("reaction", [0, 20])
def test_one_who_is_seen_can_run_and_hide(variant, reaction):
    arena = arena_of(Locker(3, 9), sentry(17, facing="left", variant=variant))
    arena.until(lambda: arena.tile()[0] >= 11, RIGHT)
    arena.until(lambda: arena.count(Happened.ALERT))
    arena.play(reaction)
    while arena.tile()[0] > 3 and not arena.dead:
        shots = (arena.world.centre(row) for row in arena.world.rows(ALIVE).tolist()
                 if arena.at.group[row] == SHOTS)  # fmt: skip
        coming = any(0 < x - arena.x() < 3 * TILE for x, _ in shots)
        arena.play(*((16, LEFT | JUMP) if coming else (1, LEFT)))
    arena.until(lambda: arena.at.contact[arena.world.hero] & FLOOR or arena.dead)
    arena.until(lambda: arena.tile()[0] >= 3 or arena.dead, RIGHT)
    await_mood(arena.play(3, UP), Mood.IDLE)
    assert arena.world.status.seen == 1
    assert not arena.dead
