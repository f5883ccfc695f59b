"""Whole frames through every solution of the campaign, in one page, as a player would meet them.

The middle of each solution is played in real time instead, with the processor four times slower.
"""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure

THROTTLED_FRAMES = 90
BATCH = 30  # frames; fewer than the hero cheers for, so the tally is not timed


def run(rig):
    played, dropped = {}, 0
    with open_reel(rig) as reel:
        for level, name in reel.call("playing.solutions"):
            ticks = reel.call("playing.begin_solution", level, name)
            reel.timed(1)  # the first frame is part of opening
            times = played[f"{level} {name}".strip()] = _play(reel, until=ticks // 2)
            dropped += reel.dropped(THROTTLED_FRAMES, slowdown=4)
            times += _play(reel, until=ticks)
            assert reel.call("playing.progress") is None, f"{level} {name} did not clear"
        megabytes = reel.megabytes()

    every = [ms for times in played.values() for ms in times]
    work = f"A frame, through {len(played)} solutions ({len(every):,} frames)"
    row = figure(f"{work}: p99", percentile(every, 99), at_most=4)
    yield row._replace(peer=f"median: {median(every):.1f} ms")
    busiest = max(played, key=lambda name: median(played[name]))
    yield figure(f"A frame of the busiest, {busiest}: median", median(played[busiest]), at_most=4)
    late = sum(ms > FRAME_MS for ms in every)
    row = figure("The longest of all those frames", max(every), at_most=FRAME_MS)
    yield row._replace(peer=f"over {FRAME_MS} ms: {late}")
    share = 100 * dropped / (dropped + THROTTLED_FRAMES * len(played))
    yield figure("Frames dropped with the processor throttled 4x", share, "%", at_most=1)
    yield figure("Memory after the whole campaign", megabytes, "MB", at_most=256)


def _play(reel, until):
    times = []
    while (tick := reel.call("playing.progress")) is not None and tick < until:
        times += reel.timed(BATCH)
    return times
