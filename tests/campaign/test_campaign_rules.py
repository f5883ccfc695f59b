"""The rules of the campaign, on every level. `nullroute audit` prints the same verdicts."""

from functools import cache

import pytest

from game import paths
from game.autopilot.audit import RULES, audit_of
from game.autopilot.route import read_route
from game.autopilot.survey import survey_of, totals
from game.formats import campaign

audited = cache(audit_of)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("level", campaign.level_ids())
def test_a_level_obeys_a_rule(level, rule):
    holds, detail = RULES[rule](audited(level))
    assert holds, detail


@pytest.fixture(scope="module")
def table():
    """Without the bot and the search for dead ends, which take minutes."""
    story = campaign.read_campaign(paths.LEVELS)
    levels = [survey_of(level, audited(level), story) for level in story.order]
    return dict(totals(levels, quick=True))


@pytest.mark.parametrize(
    "measure", ["length", "waiting", "choices", "signs", "mechanics", "every level"]
)
def test_the_campaign_meets_a_goal(table, measure):
    holds, detail = table[measure]
    assert holds, detail


def test_every_solution_has_a_route_that_can_be_read():
    routes = paths.stems(f"{paths.LEVELS}/routes", ".json")
    assert routes == paths.stems(f"{paths.LEVELS}/solutions", ".json")
    for stem in routes:
        read_route(paths.read_bytes(paths.LEVELS, "routes", f"{stem}.json"))
