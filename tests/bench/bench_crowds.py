"""Stages far beyond the campaign's, each in a page of its own so that its memory is its own."""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel, percentile
from tests.bench.rig import figure

FRAMES = 360
CROWDS = {"largest": "1024x256 with 8,192 things", "packed": "500 enemies on one screen"}
SHOCKS = {"alarm": "fifty guards are alerted at once", "teleport": "a teleporter crosses a stage"}


def run(rig):
    for scene, name in CROWDS.items():
        with open_reel(rig) as reel:
            times = _play(reel, scene)
            row = figure(f"{name}: a frame, p99", percentile(times, 99), at_most=FRAME_MS)
            yield row._replace(peer=f"median: {median(times):.1f} ms")
            rate = 60 * FRAMES / (FRAMES + reel.dropped(FRAMES))
            verdict = "met" if round(rate) == 60 else "MISSED"
            row = figure(f"{name}: in real time", rate, "frames a second")
            yield row._replace(target="60", verdict=verdict)
            yield figure(f"{name}: memory", reel.megabytes(), "MB", at_most=256)
    with open_reel(rig) as reel:
        worst = rig.interleaved(*(lambda scene=scene: max(_play(reel, scene)) for scene in SHOCKS))
        for name, ms in zip(SHOCKS.values(), worst, strict=True):
            yield figure(f"The longest frame as {name}", ms, at_most=FRAME_MS)


def _play(reel, scene):
    reel.call("playing.begin_scene", scene, 2 * FRAMES + 1)
    reel.timed(1)  # the first frame is part of opening
    return reel.timed(FRAMES)
