"""Lockdown at full length: what the tests only sample, and the time of its frames."""

from contextlib import suppress

from game.autopilot.explore import explore
from game.autopilot.search import StuckError
from game.engine.replay import replayed
from tests.bench.reel import open_reel, percentile
from tests.bench.rig import Row, figure, verdict
from tests.support.generated import as_lockdown, generated
from tests.support.missions import MISSIONS, is_lost, nearest_hatch, solutions

STAGES, BATCH = 100, 30


def run(rig):
    stages = [*MISSIONS.values()]
    won = [replayed(MISSIONS[n], one).cleared for n in MISSIONS for one in solutions(n).values()]
    yield _count("Lockdown: solutions that win", won)
    yield _count("Missions lost by doing nothing", [*map(is_lost, stages)])
    spent = [is_lost(stage, nearest_hatch) for stage in stages[2:]]
    yield _count("Missions from the third that are lost at the nearest hatch", spent)
    yield _count("Generated stages in which one intruder gets the loot", _robberies(), least=95)
    times = []
    with open_reel(rig) as reel:
        for level in MISSIONS:
            reel.call("playing.begin_mission", level, solutions(level)[""].stretches)
            reel.timed(1)
            while reel.call("playing.progress") is not None:
                times += reel.timed(BATCH)
    yield figure(f"A frame of Lockdown ({len(times):,}): p99", percentile(times, 99), at_most=4)


def _robberies():
    """Of the first stages that `solve` clears. Runners, sneaks and hackers take turns."""
    robbed, seed = [], 0
    while len(robbed) < STAGES:
        with suppress(StuckError):
            explore(stage := generated(seed))
            robbed.append(is_lost(as_lockdown(stage, "rsh"[seed % 3])))
        seed += 1
    return robbed


def _count(work, results, least=None):
    least, count = least or len(results), sum(results)
    return Row(
        work, f"{count} of {len(results)}", "", "", f"at least {least}", verdict(count >= least)
    )
