import random

import pytest
from msgspec.structs import replace

from game.engine.attempt import Attempt
from game.engine.snapshot import state_hash
from game.formats.fields import SECOND, TILE
from game.formats.run import INVINCIBLE, JUMP, LEFT, RIGHT, Input
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.echoes.rules import EchoEvent, Recorder
from game.things.echoes.spec import MOST_DOUBLES, Echo
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from tests.support.arena import FLAT, Arena
from tests.support.crowds import random_stage


def recording(*things, **fields):
    return Arena(FLAT, Echo(1, 9, "pad", **fields), *things).hack("pad")


def stop(arena):
    return arena.hack(arena.world.pools[Recorder][0])


def doubles(arena):
    return [row for row in arena.world.doubles if arena.alive(row)]


def test_the_world_turns_back_and_the_double_does_it_all_again():
    arena = recording(Trinket(4, 9), Terminal(8, 9, "desk", ("door",)), Door(10, 9, "door"))
    status = arena.play(40, RIGHT).hack("desk").play(90, RIGHT).play(9).world.status
    there, played = arena.x(), status.played
    status = stop(arena).world.status
    assert (arena.tile(), arena.on("door"), status.trinkets) == ((1, 9), 0, 0)
    assert status.played == played + 1
    (double,) = doubles(arena.play(20 * SECOND))
    assert (arena.x(double), arena.on("door"), status.trinkets) == (there, 1, 1)
    assert not arena.count(EchoEvent.DOUBLE_ASTRAY)


def test_a_pad_takes_only_a_player_who_stands_on_it():
    arena = Arena(FLAT, Echo(4, 9, "pad")).hack("pad").play(2)
    assert not (arena.targets() or arena.world.status.origin)


def test_a_recording_ends_by_itself_and_its_double_may_too():
    arena = recording(records=2 * SECOND, stay=SECOND)
    assert arena.until(lambda: doubles(arena)) == 2 * SECOND
    assert arena.until(lambda: not doubles(arena)) == 3 * SECOND


def test_a_death_ends_only_the_recording_and_then_the_double():
    arena = recording(Laser(5, 9))
    ticks = arena.until(lambda: doubles(arena), RIGHT)
    assert arena.until(lambda: not doubles(arena)) == ticks
    assert (arena.dead, arena.tile()) == (False, (1, 9))


def test_a_double_that_meets_a_changed_world_goes_astray():
    arena = recording(Terminal(3, 9, "desk", ("door",)), Door(8, 9, "door", open=True))
    stop(arena.play(120, RIGHT)).hack("desk").play(120)
    assert arena.count(EchoEvent.DOUBLE_ASTRAY) == 1
    assert arena.tile(*doubles(arena)) == (7, 9)


def test_a_double_can_be_stood_on():
    arena = stop(recording().play(5)).play(10).play(20, JUMP).play(60)
    assert arena.at.riding[arena.world.hero] == doubles(arena)[0]
    assert arena.feet() == 10 * TILE - 15


@pytest.mark.parametrize("most", [1, MOST_DOUBLES])
def test_the_oldest_double_makes_room(most):
    arena, places = Arena(FLAT, Echo(1, 9, "pad", doubles=most)), []
    for ticks in range(20, 70, 10):
        places.append(arena.hack("pad").play(ticks, RIGHT).play(15).x())
        stop(arena).play(90)
    assert sorted(map(arena.x, doubles(arena))) == places[-most:]


@pytest.mark.parametrize("seed", range(4))
def test_any_play_with_doubles_is_the_same_after_rollback_and_after_a_save(seed):
    chance = random.Random(seed)
    stage = random_stage(chance, 24, 14, 30)
    pad = Echo(stage.start.x, stage.start.y, records=SECOND)
    stage = replace(stage, things=(*stage.things, pad))
    attempt, hashes, saves = Attempt(stage), {}, []
    for _ in range(24):
        buttons = chance.choice([0, 0, LEFT, RIGHT, JUMP]) * bool(attempt.world.status.origin)
        for target in 31, 0, 0, 0, chance.randrange(31), 0, 0, 0, 0, 31:
            attempt.step(Input(buttons | INVINCIBLE, target))
        hashes[attempt.world.status.played] = state_hash(attempt.world)
        saves.append(attempt.save())
    assert attempt.world.status.undone
    resumed = Attempt(stage)
    resumed.resume(saves[8])
    for when in range(resumed.world.status.played, attempt.history.latest):
        resumed.step(*attempt.history.inputs_at(when))
    while resumed.recalling:
        resumed.recall()
    for when in sorted(hashes, reverse=True):
        resumed.rewind_to(when)
        assert state_hash(resumed.world) == hashes[when]
