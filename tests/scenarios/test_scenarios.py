import pytest

from game.formats.kinds import KINDS
from game.formats.versions import kinds_of
from tests.scenarios.harness import SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_its_solution_clears_it(scenario):
    assert not scenario.fault(), "run: python -m tests.scenarios"


def test_every_kind_that_the_showcase_is_too_old_for_is_in_a_scenario():
    shown = {type(thing) for scenario in SCENARIOS for thing in scenario.stage.things}
    assert set(KINDS) - set(kinds_of(1)) - shown == set()
