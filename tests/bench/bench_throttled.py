"""Every solution of the campaign in real time, with the processor four times slower."""

from tests.bench.reel import open_reel
from tests.bench.rig import figure

SAMPLE = 120  # frames from the middle of each solution, unless the run is thorough


def run(rig):
    shown, dropped = {}, {}
    with open_reel(rig) as reel:
        for level, name in rig.sample(reel.call("playing.solutions")):
            ticks = reel.call("playing.begin_solution", level, name)
            reel.timed(1 if rig.thorough else ticks // 2)  # the first frame is part of opening
            solution = f"{level} {name}".strip()
            shown[solution] = dropped[solution] = 0
            while (tick := reel.call("playing.progress")) is not None:
                count = ticks - tick + 1 if rig.thorough else SAMPLE
                shown[solution] += count
                dropped[solution] += reel.dropped(count, slowdown=4)
                if not rig.thorough:
                    break

    def share(*solutions):
        missed = sum(dropped[one] for one in solutions)
        return 100 * missed / (missed + sum(shown[one] for one in solutions))

    work = f"Frames dropped with the processor throttled 4x ({sum(shown.values()):,} frames)"
    worst = max(shown, key=share)
    row = figure(work, share(*shown), "%", at_most=1)
    yield row._replace(peer=f"the worst, {worst}: {share(worst):.2f} %")
