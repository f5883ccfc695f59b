import random

import pytest

from game.engine.attempt import Attempt
from game.engine.events import Happened
from game.engine.snapshot import state_hash
from game.formats.fields import TILE
from game.formats.run import INVINCIBLE, JUMP, LEFT, RIGHT, Input
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.enemies.spec import Crawler, Guard
from game.things.logic.spec import Plate
from tests.support.arena import stage_of
from tests.support.crowds import random_stage

HALL = "\n".join([*["." * 40] * 9, "." * 20 + "@" + "." * 19, "#" * 40])


def pair(*things):
    attempt = Attempt(stage_of(HALL, *things))
    attempt.step(Input(), Input())
    return attempt, attempt.world, *attempt.world.players


def play(attempt, ticks, *held):
    return [event for _ in range(ticks) for event in attempt.step(*held)]


def test_two_players_take_different_inputs_and_both_roll_back():
    attempt, world, one, two = pair()
    play(attempt, 40, Input(RIGHT), Input(LEFT | JUMP))
    then, boxes = state_hash(world), (world.box(one), world.box(two))
    assert boxes[0][0] > 23 * TILE
    assert boxes[1][0] < 18 * TILE
    play(attempt, 100, Input(JUMP), Input(RIGHT))
    now = state_hash(world)
    attempt.rewind_to(41)
    assert (state_hash(world), (world.box(one), world.box(two))) == (then, boxes)
    attempt.rewind_to(141)
    assert state_hash(world) == now


def test_the_second_player_is_there_for_as_long_as_there_is_a_second_input():
    attempt, world, one, two = pair()
    assert (world.living(), world.box(one)[0] - world.box(two)[0]) == ([one, two], 11)
    attempt.step(Input())
    assert world.living() == [one]


def test_one_holds_a_plate_while_the_other_walks_through_its_door():
    attempt, world, _, two = pair(Plate(20, 9, links=("door",)), Door(24, 9, "door", height=9))
    play(attempt, 90, Input(), Input(RIGHT))
    assert world.box(two)[0] > 26 * TILE


def test_a_guard_shoots_the_one_that_he_sees_and_not_a_nearer_one_behind_him():
    guard = Guard(21, 9, facing="right", patrol=())
    attempt, world, one, two = pair(guard)
    world.x[two] = 27 * TILE * 256
    deaths = [
        event for event in play(attempt, 120, Input(), Input()) if event.what is Happened.DEATH
    ]
    assert [(death.row, death.value, death.cause) for death in deaths] == [(two, 1, "shot")]
    assert (world.living(), attempt.dead) == ([one], False)


def test_the_attempt_ends_with_the_last_player():
    attempt, *_ = pair(Laser(23, 9), Laser(14, 9))
    play(attempt, 40, Input(RIGHT), Input(LEFT))
    assert not attempt.dead
    play(attempt, 40, Input(RIGHT), Input(LEFT))
    assert attempt.dead


def test_a_crawler_obeys_the_player_who_hacked_it():
    attempt, world, one, two = pair(Crawler(26, 9, facing="right", patrol=()))
    attempt.step(Input(), Input(target=1))
    play(attempt, 40, Input(LEFT), Input(RIGHT))
    assert world.box(one)[0] < 17 * TILE
    assert world.centre(two)[0] // TILE == 19
    assert world.box(1)[0] > 28 * TILE


@pytest.mark.parametrize("seed", range(4))
def test_any_play_by_two_is_the_same_after_rollback_and_after_a_save(seed):
    chance = random.Random(seed)
    stage = random_stage(chance, 24, 14, 45)
    attempt, hashes = Attempt(stage), {}
    for _ in range(15):
        held = [Input(chance.randrange(32) | INVINCIBLE, chance.randrange(46)) for _ in "12"]
        play(attempt, 10, *held)
        hashes[attempt.world.status.tick] = state_hash(attempt.world)
    resumed = Attempt(stage)
    resumed.resume(attempt.save())
    while resumed.recalling:
        resumed.recall()
    for when in sorted(hashes, reverse=True):
        resumed.rewind_to(when)
        assert state_hash(resumed.world) == hashes[when]
