"""Times whole frames through recorded solutions, in one page, as a player would meet them."""

from game import paths
from game.formats.campaign import level_ids, load_solution
from game.formats.link import encode_run
from tests.bench.reel import open_reel, percentile
from tests.bench.rig import figure

BATCH = 30  # frames; fewer than the hero cheers for, so the tally is not timed
MOST_MS = 4


def frames_to_the_end(reel):
    """Of the recording that has just been begun."""
    reel.timed(1)  # the first frame is part of opening
    times = []
    while reel.call("playing.progress") is not None:
        times += reel.timed(BATCH)
    return times


def p99_row(work, rounds):
    """Each round is the times of all its frames."""
    slow = [percentile(times, 99) for times in rounds]
    work = f"{work} ({len(rounds[0]):,} frames): p99 of the worst round"
    row = figure(work, max(slow), at_most=MOST_MS)
    return row._replace(peer=f"each round alone: {', '.join(f'{ms:.1f}' for ms in slow)} ms")


def series_row(rig, series, work):
    """The main solution of each level. A site does not carry them all, so they are sent."""
    folder = f"{paths.LEVELS}/{series}"

    def play():
        with open_reel(rig) as reel:
            for level in rig.sample(level_ids(folder)):
                code = encode_run(load_solution(level, folder=folder))
                reel.call("playing.begin_in_series", series, level, code)
                yield from frames_to_the_end(reel)

    return p99_row(work, [[*play()] for _ in range(rig.rounds)])
