"""Stages far beyond the campaign's, each in a page of its own so that its memory is its own."""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure

FRAMES = 360
CROWDS = {"largest": "1024x256 with 8,192 things", "packed": "500 enemies on one screen"}
IDLE = 600  # ticks in which the hero stands still, and terrain is built ahead


def run(rig):
    for scene, name in CROWDS.items():
        with open_reel(rig) as reel:
            rounds = [(_play(reel, scene), reel.dropped(FRAMES)) for _ in range(rig.rounds)]
            slow = median(percentile(times, 99) for times, _ in rounds)
            usual = median(median(times) for times, _ in rounds)
            row = figure(f"{name}: a frame, p99", slow, at_most=FRAME_MS)
            yield row._replace(peer=f"median: {usual:.1f} ms")
            rate = 60 * FRAMES / (FRAMES + median(dropped for _, dropped in rounds))
            verdict = "met" if round(rate) == 60 else "MISSED"
            row = figure(f"{name}: in real time", rate, "frames a second")
            yield row._replace(target="60", verdict=verdict)
            yield figure(f"{name}: memory", reel.megabytes(), "MB", at_most=256)
    with open_reel(rig) as reel:
        alarm, teleport = rig.interleaved(
            lambda: max(_play(reel, "alarm")), lambda: max(_play(reel, "teleport", IDLE))
        )
    yield figure("The longest frame as fifty guards are alerted at once", alarm, at_most=FRAME_MS)
    yield figure("The longest frame of teleporting, ten seconds in", teleport, at_most=FRAME_MS)


def _play(reel, scene, idle=0):
    reel.call("playing.begin_scene", scene, 2 * FRAMES + 1, idle)
    reel.timed(1 + idle)  # the first frame is part of opening
    return reel.timed(FRAMES)
