"""Whole frames through every solution of the campaign, in one page, as a player would meet them."""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure

BATCH = 30  # frames; fewer than the hero cheers for, so the tally is not timed


def run(rig):
    played = {}
    with open_reel(rig) as reel:
        for level, name in reel.call("playing.solutions"):
            reel.call("playing.begin_solution", level, name)
            reel.timed(1)  # the first frame is part of opening
            times = played[f"{level} {name}".strip()] = []
            while reel.call("playing.progress") is not None:
                times += reel.timed(BATCH)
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
    yield figure("Memory after the whole campaign", megabytes, "MB", at_most=256)
