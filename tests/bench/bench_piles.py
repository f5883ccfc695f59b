"""The worst frame and the worst opening, natively, over stages that pile things up at the limits.

Each is opened from a link that carries a run, so the check of that run shares its frames.
"""

from time import perf_counter

from game.formats.errors import StageError
from game.formats.link import encode
from game.formats.run import RIGHT, Input, record
from tests.bench.rig import figure
from tests.support.piles import piles
from tests.support.player import Player

# A key to hold, and for how many frames. Between them they play, aim, rewind and restart.
SCRIPT = ("ArrowLeft", 40), ("KeyX", 5), ("Space", 30), ("KeyR", 15), ("Backspace", 3)


def run(rig):
    openings, frames = [], []
    for pile in piles(seed=2, pairs=60 if rig.thorough else 12):
        stage = pile.stage()
        try:
            code = encode(stage, record(stage, [Input(RIGHT, n) for n in range(300)]))
        except StageError:
            continue  # more data than a stage may hold
        began = perf_counter()
        player = Player(f"level={code}")
        openings.append((perf_counter() - began, str(pile)))
        frames.append((max(_frames(player)), str(pile)))
    count = len(openings)
    seconds, name = max(openings)
    yield figure(f"Slowest opening of {count} piles, natively: {name}", seconds, "s", at_most=1)
    seconds, name = max(frames)
    yield figure(f"Longest frame of {count} piles, natively: {name}", 1000 * seconds, at_most=100)


def _frames(player):
    seconds = 1 / 60
    for key, count in SCRIPT:
        player.press(key)
        for _ in range(count):
            began = perf_counter()
            player.step(seconds=max(seconds, 1 / 60))
            yield (seconds := perf_counter() - began)
        player.release(key)
