"""No valid stage can make a tick, a load or a picture do more than so much work.

Work is counted here as calls, of Python and of C, which owes nothing to the game's own count.
"""

import cProfile

import pygame
import pytest

from game.engine.attempt import Attempt
from game.engine.budget import TICK_WORK
from game.engine.build import load, load_in_steps
from game.engine.columns import THINKS
from game.engine.snapshot import state_hash
from game.engine.tick import tick
from game.formats.run import Input
from game.render.scene import Scene
from game.things.beams.spec import Lamp
from game.things.carriers.spec import Crate, Elevator
from game.things.doors.spec import Breakable, Door
from game.things.enemies.spec import Camera, Drone, Guard, Turret
from tests.support.piles import Pile, meddling, piles

LOAD_CALLS, STEP_CALLS, TICK_CALLS, PICTURE_CALLS = 2_500_000, 400_000, 500_000, 150_000
TICKS = 36  # long enough to be noticed, and for the alarm that follows
KNOWN = [
    Pile((Camera,), "heap", "loose"),
    Pile((Turret,), "heap", "loose"),
    Pile((Door,), "screen", "flickering"),
    Pile((Lamp, Guard), "screen", "loose", maze=True),
    Pile((Crate, Camera), "screen", "loose"),
]


def calls(function, *arguments):
    with cProfile.Profile(subcalls=False) as profile:
        function(*arguments)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.fixture(scope="module")
def surface():
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    return pygame.Surface((480, 270))


@pytest.mark.parametrize("pile", [*KNOWN, *piles(seed=1, pairs=5)], ids=str)
def test_the_work_of_a_pile_is_bounded(pile, surface):
    stage, worlds = pile.stage(), []
    steps, spent = load_in_steps(stage), []
    while len(spent) == len(worlds):
        spent.append(calls(lambda: worlds.extend(filter(None, [next(steps, None)]))))
    assert sum(spent) < LOAD_CALLS
    assert max(spent) < STEP_CALLS
    world = worlds[-1]
    # Counting trebles a tick's cost. Every fifth tick still meets each quarter of the thinkers.
    for now in range(TICKS if world.rows(THINKS).size else 6):
        if pile in KNOWN or now < 2 or now % 5 == 0:
            assert calls(tick, world, meddling(world)) < TICK_CALLS, now
        else:
            tick(world, meddling(world))
    assert calls(Scene(stage, world).draw, surface, world) < PICTURE_CALLS


@pytest.mark.parametrize("kind", [Drone, Elevator])
def test_a_stage_that_exhausts_the_budget_rolls_back_exactly_and_cheaply(kind):
    attempt, hashes, spent = Attempt(Pile((kind,), "heap", "flickering").stage()), [], []
    for _ in range(TICKS):
        hashes.append(state_hash(attempt.world))
        attempt.step(meddling(attempt.world))
        spent.append(attempt.world.budget.spent)
    assert max(spent) > TICK_WORK
    resumed = attempt.history.inputs_at(TICKS - 3)
    assert calls(attempt.rewind_to, TICKS - 3) < TICK_CALLS
    attempt.step(*resumed)
    assert state_hash(attempt.world) == hashes[TICKS - 2]


def test_going_back_past_thousands_of_blocks_restores_the_tiles():
    stage = Pile((Breakable,), "zone", "driven").stage()
    attempt = Attempt(stage)
    for _ in range(20):
        attempt.step(Input())
    as_loaded = load(stage).grid
    assert bytes(attempt.world.grid.tiles) != bytes(as_loaded.tiles)
    assert calls(attempt.restart) < 5_000
    assert bytes(attempt.world.grid.tiles) == bytes(as_loaded.tiles)
    assert bytes(attempt.world.grid.shapes) == bytes(as_loaded.shapes)
