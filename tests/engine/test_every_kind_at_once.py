"""Random stages that each have every kind, played at random by two players and their doubles."""

import random

import pytest
from msgspec.structs import replace

from game.engine.attempt import Attempt
from game.engine.build import load
from game.engine.columns import BODY, MASSES
from game.engine.hacking import targets
from game.engine.snapshot import state_hash
from game.engine.systems.momentum import Momentum, hurl
from game.engine.tick import tick
from game.formats.checks import check_stage
from game.formats.kinds import KINDS
from game.formats.run import INVINCIBLE, Input
from game.things.carriers.spec import Canister
from game.things.echoes.spec import Echo
from tests.engine.test_properties import assert_rewinds_and_resumes, in_a_wall
from tests.support.crowds import random_stage

SEEDS, TICKS = range(4), 260


def stage_with_everything(chance):
    """It starts on an echo pad, beside a canister."""
    stage = random_stage(chance, 36, 16, 2 * len(KINDS), kinds=KINDS)
    x, y = stage.start.x, stage.start.y
    at_hand = Echo(x, y, "pad", records=60), Canister(x + 1, y)
    stage = replace(stage, things=(*stage.things, *at_hand))
    check_stage(stage)
    return stage


def turns(chance, world):
    """The first player waits on the pad until it has taken a recording."""
    buttons, pad = [0, 0], [thing.id for thing in world.things].index("pad")
    for now in range(TICKS):
        turn = []
        for seat, player in enumerate(world.players[: 1 + (now % 130 > 30)]):
            if now > 3 and chance.random() < 0.12:
                buttons[seat] = chance.randrange(32)
            hacks = world.at.flags[player] and chance.random() < 0.1
            choices = [one.row for one in targets(world, player)] if hacks else []
            target = chance.choice([*choices[:1], *choices[:8]] or [0]) if now > 3 else pad
            turn.append(Input(buttons[seat] | INVINCIBLE, target))
        yield turn


def check_bodies(world):
    at = world.at
    for row in world.rows(BODY).tolist():
        assert not in_a_wall(world.grid, *world.box(row)), world.things[row]
        assert not at.load[row] or at.held_by[at.load[row]] == row


def play_and_replay(seed):
    """Returns the names of the events."""
    chance = random.Random(seed)
    stage = stage_with_everything(chance)
    attempt, seen = Attempt(stage), set()
    played, hashes = [], [state_hash(attempt.world)]
    for turn in turns(chance, attempt.world):
        seen |= {event.what.name for event in attempt.step(*turn)}
        check_bodies(attempt.world)
        played.append(turn)
        hashes.append(state_hash(attempt.world))
    end = attempt.world.status.played

    moments = [*range(end, max(end - 30, 0), -3), *chance.choices(range(end + 1), k=3)]
    assert_rewinds_and_resumes(attempt, moments, played, hashes)
    return seen


def test_nothing_crashes_or_enters_a_wall_and_rollback_and_saving_change_nothing():
    seen = set().union(*map(play_and_replay, SEEDS))
    assert {"ECHO_REPLAY", "ARRIVE", "CATCH", "THROW", "LOAD", "HIT"} <= seen


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_no_body_ends_in_a_wall_when_all_are_hurled_at_up_to_the_top_speed(seed):
    chance = random.Random(seed)
    world = load(stage_with_everything(chance))
    top = Momentum.of(world).top
    for turn in turns(chance, world):
        for row in world.rows(BODY).tolist():
            if world.at.group[row] & MASSES and chance.random() < 0.05:
                hurl(world, row, chance.randint(-top, top), chance.randint(-top, top))
        tick(world, *turn)
        check_bodies(world)
