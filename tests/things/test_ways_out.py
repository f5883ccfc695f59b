"""Loot, backdoors, and the rules that a level sets for itself."""

import pytest

from game.autopilot.explore import explore
from game.autopilot.search import StuckError
from game.engine.hacking import Refusal
from game.engine.replay import replayed
from game.engine.world import CLEARED
from game.formats.link import encode
from game.formats.run import LEFT, RIGHT, stage_hash
from game.things.backdoors.spec import Backdoor
from game.things.logic.spec import Terminal
from game.things.pickups.rules import PickupEvent
from game.things.pickups.spec import Loot
from game.things.player.rules import PlayerEvent
from tests.scenarios.harness import Scenario
from tests.support.arena import Arena, stage_of
from tests.support.player import Player

HALL = "............ ............ ............ .....@..X... ############"


def cleared(arena):
    return arena.world.status.outcome == CLEARED


def test_the_exit_waits_for_the_last_of_the_loot():
    arena = Arena(HALL, Loot(1, 3), Loot(10, 3)).play(60, RIGHT).play(40, LEFT)
    assert arena.count(PlayerEvent.EXIT_REFUSED)
    assert (arena.world.loot_left, arena.count(PickupEvent.EXIT_OPEN)) == (1, 0)
    assert not cleared(arena.play(60, LEFT))
    assert arena.count(PickupEvent.EXIT_OPEN) == 1
    assert cleared(arena.play(90, RIGHT))


@pytest.mark.parametrize(("hacks", "loot", "clears"), [(0, 0, False), (1, 0, True), (1, 1, False)])
def test_a_shut_backdoor_wants_its_signal_and_the_loot(hacks, loot, clears):
    things = Terminal(6, 3, links=("back",)), Backdoor(2, 3, "back", open=False)
    arena = Arena(HALL, *things, *[Loot(10, 3)] * loot).play(hacks, target=1)
    assert cleared(arena.play(60, LEFT)) == clears


def test_a_spent_budget_refuses_every_hack():
    arena = Arena(HALL, Terminal(6, 3, "desk"), hack_budget=3)
    for _ in range(4):
        arena.hack("desk").play(1)
    assert (arena.world.status.hacks, arena.at.hacked[1]) == (3, 1)
    assert [target.refusal for target in arena.targets()] == [Refusal.BUDGET]


def test_a_run_does_not_outlast_a_change_of_budget():
    assert len({stage_hash(stage_of(HALL, hack_budget=most)) for most in (0, 1, 2)}) == 3


@pytest.mark.parametrize("allowed", [True, False])
def test_a_level_can_turn_rollback_off(allowed):
    player = Player(f"level={encode(stage_of(HALL, rollback=allowed))}")
    player.reach("play")
    player.hold("ArrowLeft", 20)
    before = player["tick"]
    player.hold("KeyR", 10)
    assert (player["tick"] < before) == allowed


def test_the_autopilot_finds_the_loot_and_the_backdoor_by_itself():
    stage = Scenario("way_out").stage
    assert replayed(stage, explore(stage)).cleared


def test_the_autopilot_names_the_loot_that_it_cannot_get():
    cell = "###......... #.#......... ###......... .....@..X... ############"
    with pytest.raises(StuckError, match="loot 1,1"):
        explore(stage_of(cell, Loot(3, 3), Loot(1, 1)))
