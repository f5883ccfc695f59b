from itertools import product

import pytest

from game import rulesets
from game.engine.events import Happened
from game.engine.hacking import Refusal, targets
from game.formats.errors import StageError
from game.formats.fields import TILE, Offset, Point, Region
from game.formats.run import DOWN, INVINCIBLE, JUMP, LEFT, RIGHT, UP
from game.things.beams.spec import Fan, Lamp, Laser
from game.things.bosses.spec import Boss
from game.things.carriers.spec import Crate, Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.graph import Fact, Mood, behaviour_from, graph_named
from game.things.enemies.mind import EnemyEvent, enemy_at
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Hatch, Turret
from game.things.logic.spec import Plate, Socket, Terminal
from game.things.player.spec import Checkpoint
from tests.support.arena import FLAT, Arena

WATCHERS = {
    "guard": Guard(5, 9, id="e", patrol=()),
    "heavy": Guard(5, 9, id="e", patrol=(), variant="heavy"),
    "drone": Drone(5, 8, id="e", patrol=()),
    "crawler": Crawler(5, 9, id="e", patrol=(), sight=5),
    "turret": Turret(5, 9, id="e", sweep=0),
    "camera": Camera(5, 6, id="e", sweep=0),
}
SHADOW = Region("shadow", 0, 0, 40, 10)


def changed(thing, **fields):
    return type(thing)(**{name: getattr(thing, name) for name in thing.__struct_fields__} | fields)


def await_mood(arena, mood, name="e", buttons=INVINCIBLE, patience=1500):
    return arena.until(lambda: arena.mood(name) == mood, buttons, patience)


def send_to(arena, name, x, y):
    enemy_at(arena.world, arena.row(name)).hear(Fact.ALARM, (x * TILE + 8, y * TILE + 8))


@pytest.mark.parametrize("kind", WATCHERS)
def test_an_enemy_wakes_notices_attacks_searches_goes_home_and_rests(kind):
    things = (
        changed(WATCHERS[kind], inert=True),
        Terminal(0, 9, links=("e",)),
        Lamp(1, 6, id="lamp"),
    )
    arena = Arena(FLAT, *things, regions=[SHADOW])
    assert arena.play(60).mood("e") == Mood.INERT
    await_mood(arena.hack(2), Mood.NOTICING, patience=12)
    assert 28 <= await_mood(arena, Mood.ATTACKING) <= 34
    assert arena.world.status.seen == 1
    await_mood(arena.hack("lamp"), Mood.SEARCHING)
    await_mood(arena, Mood.HOMING)
    await_mood(arena, Mood.IDLE)
    assert arena.tile("e") == (WATCHERS[kind].x, WATCHERS[kind].y)


@pytest.mark.parametrize("kind", WATCHERS)
def test_a_glimpse_is_not_a_sighting(kind):
    arena = Arena(FLAT, WATCHERS[kind], Lamp(1, 6, id="lamp"), regions=[SHADOW])
    await_mood(arena, Mood.NOTICING)
    await_mood(arena.hack("lamp"), Mood.IDLE, patience=40)
    assert arena.world.status.seen == 0


@pytest.mark.parametrize("kind", ["guard", "heavy", "drone", "turret"])
def test_every_attack_is_telegraphed_for_half_a_second_and_then_kills(kind):
    arena = Arena(FLAT, WATCHERS[kind])
    arena.until(lambda: arena.count(EnemyEvent.AIM))
    assert arena.until(lambda: arena.count(EnemyEvent.SHOT) + arena.count(EnemyEvent.BEAM)) >= 30
    assert arena.play(40).dead


def test_a_crawler_kills_by_touch_and_a_camera_does_not():
    assert Arena(FLAT, WATCHERS["crawler"]).play(200).dead
    assert not Arena(FLAT, Camera(3, 9)).play(60, RIGHT).dead


@pytest.mark.parametrize("kind", ["drone", "crawler", "turret", "camera"])
def test_a_hacked_enemy_is_harmless_until_it_wears_off(kind):
    arena = Arena(FLAT, changed(WATCHERS[kind], reset=300)).hack("e")
    assert arena.play(290).mood("e") == Mood.HACKED
    assert not arena.dead
    assert arena.play(20).mood("e") == Mood.INERT


@pytest.mark.parametrize("kind", WATCHERS)
def test_an_enemy_without_power_is_inert(kind):
    arena = Arena(FLAT, WATCHERS[kind], Socket(0, 9, cell=True, links=("e",)))
    assert arena.hack(2).play(120).mood("e") == Mood.INERT
    await_mood(arena.hack(2), Mood.NOTICING)


@pytest.mark.parametrize("name", rulesets.behaviours(1))
def test_every_transition_of_every_graph_is_taken_when_its_facts_hold(name, monkeypatch):
    graph = graph_named(name, 1)
    for state, node in enumerate(graph.nodes):
        heeded = [bit for n in range(16) if (bit := node.heeds & 1 << n)]
        cases = {}  # some facts for which each exit is the first that holds
        for facts in map(sum, product(*((0, bit) for bit in heeded))):
            holding = (way for way in node.exits if facts & way[0] == way[0] and not facts & way[1])
            cases.setdefault(next(holding, None), facts)
        for way in node.exits:
            arena = Arena(FLAT, Guard(20, 5, variant=name))
            arena.at.state[1] = state
            with monkeypatch.context() as patch:
                patch.setattr("game.things.enemies.senses.facts", lambda _, facts=cases[way]: facts)
                enemy_at(arena.world, 1).think()
            assert (arena.at.state[1], arena.mood(1)) == (way[2], graph.nodes[way[2]].mood)


def test_a_new_variant_is_only_data_and_is_checked():
    assert behaviour_from({"like": "guard", "speed": 150}).speed == 150
    broken = {"like": "guard", "states": {"idle": {"mood": "idle", "exits": [{"to": "nap"}]}}}
    with pytest.raises(StageError, match='no state "nap"'):
        behaviour_from(broken)
    with pytest.raises(StageError, match="dance"):
        behaviour_from({"like": "guard", "states": {"idle": {"mood": "idle", "action": "dance"}}})


def test_guards_cannot_be_hacked():
    assert not Arena(FLAT, WATCHERS["guard"]).targets()


@pytest.mark.parametrize("fields", [{"facing": "right"}, {"sight": 3}, {"tilt": -40}])
def test_a_guard_sees_only_inside_its_own_cone(fields):
    assert not Arena(FLAT, changed(WATCHERS["guard"], **fields)).play(120).count(EnemyEvent.NOTICE)


@pytest.mark.parametrize(("buttons", "seen"), [(DOWN, False), (0, True)])
def test_a_crate_hides_only_a_ducking_hero(buttons, seen):
    arena = Arena(FLAT, WATCHERS["guard"], Crate(2, 9)).play(200, buttons)
    assert (bool(arena.world.status.seen), arena.dead) == (seen, False)


def test_a_patrol_turns_at_ledges_and_at_colleagues():
    far = Offset(dx=-15), Offset(dx=15)
    guards = Guard(22, 5, id="a", patrol=far, facing="right"), Guard(27, 5, id="b", patrol=far)
    arena = Arena(FLAT, *guards, regions=[Region("ground", 20, 6, 30, 7)])
    places = [(arena.play(4).x("a"), arena.x("b")) for _ in range(400)]
    assert all(a < b for a, b in places)
    assert min(a for a, _ in places) < 21 * TILE < 29 * TILE < max(b for _, b in places)
    assert arena.feet("a") == arena.feet("b") == 6 * TILE


COURSE = """
    @#..................
    ##..................
    ..........H###..####
    ..........H.........
    ..........H.........
    ..........H.........
    ###.....#####.......
    ###../#######.......
    #############~~~~~~~
"""


def test_a_searching_guard_drops_walks_up_ramps_jumps_and_climbs():
    arena = Arena(COURSE, Guard(1, 5, id="e", patrol=()))
    send_to(arena, "e", 18, 1)
    arena.until(lambda: arena.tile("e") == (18, 1), patience=420)
    await_mood(arena, Mood.IDLE)
    assert arena.tile("e") == (1, 5)


def test_a_searching_drone_flies_around_walls():
    arena = Arena(FLAT, Drone(30, 8, id="e", patrol=()), regions=[Region("ground", 25, 3, 26, 10)])
    send_to(arena, "e", 21, 8)
    arena.until(lambda: arena.tile("e") == (21, 8), patience=420)


def test_a_path_respects_a_door_as_it_opens():
    things = Guard(20, 9, id="e", patrol=()), Door(17, 9, id="door", height=10)
    arena = Arena(FLAT, *things, Terminal(0, 9, links=("door",)))
    send_to(arena, "e", 13, 9)
    assert arena.play(120).tile("e") == (18, 9)
    arena.hack(3).until(lambda: arena.tile("e") == (13, 9), patience=250)


@pytest.mark.parametrize(("variant", "mood"), [("", Mood.STUNNED), ("heavy", Mood.IDLE)])
def test_a_falling_crate_stuns_all_but_a_heavy_guard(variant, mood):
    guard = Guard(20, 9, id="e", patrol=(), variant=variant)
    assert Arena(FLAT, guard, Crate(20, 4)).play(60).mood("e") == mood


def test_a_stunned_guard_is_a_platform_and_then_recovers():
    arena = Arena(FLAT, Guard(1, 9, id="e", patrol=()), start=Point(1, 2))
    enemy_at(arena.world, 1).suffer(Fact.STRUCK)
    assert arena.play(90).feet() == 9 * TILE
    await_mood(arena.play(100, RIGHT), Mood.IDLE)
    assert not arena.dead


def test_enemies_ride_lifts_press_plates_are_blown_and_burn():
    lift = Elevator(20, 10, normal=Motion("still", (Offset(dy=-4),)))
    guards = (Guard(x, 9, id=name, patrol=()) for name, x in zip("abc", (21, 26, 30), strict=True))
    things = lift, Plate(26, 9, id="plate"), Fan(29, 9, direction="right"), *guards
    arena = Arena(FLAT, *things, regions=[Region("lava", 33, 10, 39, 11)]).play(150)
    assert (arena.feet("a"), arena.on("plate"), arena.alive("c")) == (6 * TILE, 1, False)


def test_far_enemies_sleep():
    wide = "\n".join(["." * 150] * 3 + ["@" + "." * 149, "#" * 150])
    arena = Arena(wide, Guard(50, 3, id="near"), Guard(70, 3, id="far")).play(60)
    assert arena.tile("near") != (50, 3)
    assert arena.x("far") == 70 * TILE + 8


def test_a_hacked_turret_shoots_a_guard():
    arena = Arena(FLAT, Turret(10, 5, id="turret", facing="right"), Guard(16, 9, id="guard"))
    assert not arena.hack("turret").play(240).alive("guard")


def test_a_steered_crawler_crosses_a_laser_rides_an_elevator_and_hacks_from_there():
    lift = Elevator(12, 10, normal=Motion("step", (Offset(dy=-6),)))
    things = Crawler(8, 9, id="e", patrol=()), Laser(10, 9), lift, Terminal(22, 3, id="far")
    arena = Arena(FLAT, *things).hack("e")
    arena.until(lambda: arena.at.riding[1], RIGHT)
    assert arena.play(200).feet("e") == 4 * TILE
    assert arena.tile() == (1, 9)
    assert arena.hack("far").at.hacked[arena.row("far")]
    assert targets(arena.world, arena.world.hero)[0].row == arena.row(
        "e"
    )  # a tap lets go, and undoes nothing
    assert arena.hack("e").play(20, RIGHT).tile() == (3, 9)


def test_a_hacked_camera_relays_a_hack_around_a_corner():
    things = Camera(5, 2, id="e", facing="right"), Terminal(9, 9, id="hidden")
    arena = Arena(FLAT, *things, regions=[Region("ground", 5, 6, 6, 10)])
    assert [target.row for target in targets(arena.world, arena.world.hero)] == [1]
    assert arena.hack("e").targets()[0] == (2, 1, Refusal.NONE)


@pytest.mark.parametrize("dark", [True, False])
def test_a_lamp_hacked_off_lets_the_hero_slip_past(dark):
    camera = Camera(12, 5, sweep=0, angle=60, sight=10)
    arena = Arena(FLAT, Lamp(7, 6, radius=7), camera, regions=[SHADOW])
    arena.play(1, target=int(dark)).play(150, RIGHT)
    assert (arena.world.status.seen == 0) == dark


def test_a_cameras_alarm_opens_a_hatch_and_wakes_the_inert():
    camera = changed(WATCHERS["camera"], links=("hatch",))
    arena = Arena(FLAT, camera, Hatch(18, 9, id="hatch"), Guard(22, 9, id="off duty", inert=True))
    reinforcement = arena.play(70).world.pools[2][0]
    assert arena.mood(reinforcement) == arena.mood("off duty") == Mood.SEARCHING


def test_a_hacked_drone_stuns_a_guard_and_can_be_flown():
    things = Drone(6, 7, id="e", patrol=()), Guard(10, 9, id="guard", patrol=())
    arena = Arena(FLAT, *things).hack("e").play(200)
    assert arena.mood("guard") == Mood.STUNNED
    arena.play(16, JUMP | RIGHT).until(lambda: arena.at.riding[arena.world.hero] == 1, patience=40)
    assert arena.play(100, UP).play(60, RIGHT).play(10, LEFT).feet() < 6 * TILE
    assert arena.at.riding[arena.world.hero] == 1


def test_a_checkpoint_calls_off_the_hunt():
    arena = Arena(FLAT, changed(WATCHERS["guard"], x=8), Checkpoint(0, 9))
    await_mood(arena.play(10, RIGHT), Mood.ATTACKING)
    arena.until(lambda: arena.count(Happened.CHECKPOINT), LEFT | INVINCIBLE)
    assert arena.play(5).mood("e") in (Mood.HOMING, Mood.IDLE)


def test_the_boss_takes_a_shot_a_crate_and_a_hack_and_changes_the_arena_each_time():
    boss = Boss(8, 5, id="e", links=("a", "b", "c"), patrol=())
    doors = (Door(30 + n, 9, id=name) for n, name in enumerate("abc"))
    hatch = Hatch(8, 1, id="hatch", spawns="crate", hackable=True)
    arena = Arena(FLAT, boss, Turret(12, 9, id="gun", facing="right", reset=90), hatch, *doors)

    def opened():
        return [arena.on(name) for name in "abc"]

    def state_is(name):
        return lambda: enemy_at(arena.world, 1).node.name == name

    assert arena.hack("e").count(Happened.REFUSED) == 1
    arena.hack("gun").until(state_is("raining"), INVINCIBLE)
    assert opened() == [1, 0, 0]
    arena.play(1, INVINCIBLE, arena.row("hatch")).until(state_is("overheated"), INVINCIBLE)
    assert opened() == [1, 1, 0]
    arena.play(1, INVINCIBLE, 1).until(lambda: not arena.alive("e"), INVINCIBLE)
    assert opened() == [1, 1, 1]
