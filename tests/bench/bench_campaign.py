"""Whole frames through every solution of the campaign, in one page, as a player would meet them."""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure

BATCH = 30  # frames; fewer than the hero cheers for, so the tally is not timed


def run(rig):
    """A frame does the same work in every round, so its median leaves out the machine's hiccups."""
    rounds, memories = zip(*(_play_campaign(rig) for _ in range(rig.rounds)), strict=True)
    played = {
        solution: [*map(median, zip(*(times[solution] for times in rounds), strict=False))]
        for solution in rounds[0]
    }
    every = [ms for times in played.values() for ms in times]
    work = f"A frame, through {len(played)} solutions ({len(every):,} frames)"
    singly = [[ms for times in one.values() for ms in times] for one in rounds]
    alone = ", ".join(f"{percentile(times, 99):.1f}" for times in singly)
    worst = max(percentile(times, 99) for times in singly)
    row = figure(f"{work}: p99 of the worst round", worst, at_most=4)
    yield row._replace(peer=f"each round alone: {alone} ms")
    busiest = max(played, key=lambda name: median(played[name]))
    row = figure(f"A frame of the busiest, {busiest}: median", median(played[busiest]), at_most=4)
    yield row._replace(peer=f"of all: {median(every):.1f} ms")
    alone = ", ".join(f"{max(times):.1f}" for times in singly)
    row = figure("The longest of all those frames", max(every), at_most=FRAME_MS)
    yield row._replace(peer=f"each round alone: {alone} ms")
    yield figure("Memory after playing them", max(memories), "MB", at_most=256)


def _play_campaign(rig):
    played = {}
    with open_reel(rig) as reel:
        for level, name in rig.sample(reel.call("playing.solutions")):
            reel.call("playing.begin_solution", level, name)
            reel.timed(1)  # the first frame is part of opening
            times = played[f"{level} {name}".strip()] = []
            while reel.call("playing.progress") is not None:
                times += reel.timed(BATCH)
        return played, reel.megabytes()
