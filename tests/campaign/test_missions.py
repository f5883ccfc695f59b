"""A sample of what `make bench ARGS=lockdown` checks for every mission."""

import pytest

from game.editor.model.warnings import warnings
from game.engine.replay import replayed
from game.formats.fields import SECOND
from game.formats.run import is_current
from tests.support.generated import as_lockdown, generated
from tests.support.missions import MISSIONS, is_lost, nearest_hatch, solutions


@pytest.mark.parametrize("level", MISSIONS)
def test_a_mission_has_its_solutions(level):
    stage, runs = MISSIONS[level], solutions(level)
    assert not warnings(stage, draft=True)
    assert all(is_current(run, stage) for run in runs.values()), "record levels/lockdown again"
    assert runs.pop("hasty").ticks <= stage.par < runs[""].ticks
    assert all(120 * SECOND <= run.ticks <= 240 * SECOND for run in runs.values())
    plans = {frozenset(target for _, _, target in run.stretches) for run in runs.values()}
    assert len(plans) >= (2 if int(level) >= 3 else 1)


def test_the_first_mission_is_lost_by_doing_nothing():
    assert is_lost(MISSIONS["1"])


def test_the_third_mission_takes_a_plan():
    assert is_lost(MISSIONS["3"], nearest_hatch)
    assert replayed(MISSIONS["3"], solutions("3")["hasty"]).cleared


@pytest.mark.parametrize(("seed", "crew"), [(0, "r"), (3, "s")])
def test_an_intruder_crosses_a_generated_stage(seed, crew):
    assert is_lost(as_lockdown(generated(seed), crew))
