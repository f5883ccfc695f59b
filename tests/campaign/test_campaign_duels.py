"""The bosses' levels: they take thought, and little waiting."""

import pytest

from game.engine.build import load
from game.engine.hacking import ranked_targets
from game.engine.tick import tick
from game.formats.campaign import load_solution, load_stage
from game.formats.run import INVINCIBLE, JUMP, RIGHT, Input
from game.things.bosses.spec import PHASES

DUELS = "1-boss", "2-boss", "3-boss", "4-5"


@pytest.mark.parametrize("level", DUELS)
def test_a_duel_has_no_sign_and_under_a_quarter_of_it_is_waiting(level):
    assert "sign" not in {thing.tag for thing in load_stage(level).things}
    inputs = [*load_solution(level).inputs()]
    assert inputs.count(Input()) < len(inputs) / 4


@pytest.mark.parametrize("level", DUELS)
def test_hacking_the_nearest_thing_does_not_win_a_duel_even_unharmed(level):
    world = load(load_stage(level))
    for held in load_solution(level).inputs():
        tick(world, held)
        if world.columns["stance"].any():
            break
    for now in range(1500):
        offered = ranked_targets(world, world.hero) if now % 25 == 0 else ()
        red = (one.row for one in offered if not (one.refusal or world.at.hacked[one.row]))
        target = next((row for row in red if not world.rules[row].grapples), 0)
        tick(world, Input(RIGHT | JUMP * (now % 40 < 25) | INVINCIBLE, target))
    assert world.columns["wounds"].max() < PHASES - 1
