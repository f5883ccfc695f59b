"""Lockdown at full length: what the tests only sample. Nothing is timed."""

from contextlib import suppress

from msgspec.structs import replace

from game.autopilot.explore import explore
from game.autopilot.search import StuckError
from game.engine.replay import replayed
from game.rulesets import NEWEST
from tests.bench.rig import Row, verdict
from tests.support.generated import as_lockdown, generated
from tests.support.missions import MISSIONS, is_lost, nearest_hatch, solutions

STAGES = 100


def run(rig):
    stages = [*MISSIONS.values()]
    won = [replayed(MISSIONS[n], one).cleared for n in MISSIONS for one in solutions(n).values()]
    yield _count("Lockdown: solutions that win", won)
    yield _count("Missions lost by doing nothing", [*map(is_lost, stages)])
    spent = [is_lost(stage, nearest_hatch) for stage in stages[2:]]
    yield _count("Missions from the third that are lost at the nearest hatch", spent)
    robbed, tried = _robberies()
    row = _count("Generated stages that `solve` clears, and an intruder robs", robbed, least=95)
    yield row._replace(peer=f"{tried} were generated")


def _robberies():
    """Solving and robbing go by the same rules. Runners, sneaks and hackers take turns."""
    robbed, seed = [], 0
    while len(robbed) < STAGES:
        stage = replace(generated(seed), version=NEWEST)
        with suppress(StuckError):  # so a stage that `solve` cannot clear does not count
            explore(stage)
            robbed.append(is_lost(as_lockdown(stage, "rsh"[seed % 3])))
        seed += 1
    return robbed, seed


def _count(work, results, least=None):
    least, count = least or len(results), sum(results)
    return Row(
        work, f"{count} of {len(results)}", "", "", f"at least {least}", verdict(count >= least)
    )
