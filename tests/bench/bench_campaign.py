"""Whole frames through every solution of the campaign, in one page, as a player would meet them."""

from statistics import median

from tests.bench.recordings import MOST_MS, frames_to_the_end, p99_row
from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure


def run(rig):
    """A frame does the same work in every round, so its median leaves out the machine's hiccups."""
    rounds, memories = zip(*(_play_campaign(rig) for _ in range(rig.rounds)), strict=True)
    played = {
        solution: [*map(median, zip(*(times[solution] for times in rounds), strict=False))]
        for solution in rounds[0]
    }
    every = [ms for times in played.values() for ms in times]
    singly = [[ms for times in one.values() for ms in times] for one in rounds]
    yield p99_row(f"A frame, through {len(played)} solutions", singly)
    work = "The same frames, each at its median over the rounds: p99"
    yield figure(work, percentile(every, 99), at_most=MOST_MS)
    busiest = max(played, key=lambda name: median(played[name]))
    row = figure(
        f"A frame of the busiest, {busiest}: median", median(played[busiest]), at_most=MOST_MS
    )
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
            played[f"{level} {name}".strip()] = frames_to_the_end(reel)
        return played, reel.megabytes()
