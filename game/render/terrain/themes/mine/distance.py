"""A glowing cavern with falls of lava, crossed by an ore railway that still runs."""

import numpy as np

from game.render.terrain.canvas import Canvas, art
from game.render.terrain.noise import clouds
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes.mine.fittings import crystals

_RAILWAY = 0.14  # the depth of the viaduct, and so of the train on it


def _column(c: Canvas, code: str, middle: int, girth: int) -> list[tuple[int, int]]:
    """Rock that steps out in ledges hung with dripstone. It tiles downward. Returns the ledges."""
    rough = clouds(c.height, 2, 4, 1, middle).astype(np.int32) // 64
    y = np.arange(c.height, dtype=np.int32)
    phase = c.roll(0, c.height)
    swell = np.abs((y + phase) % c.height * 2 / c.height - 1) ** 2
    half = (girth * (0.3 + swell)).astype(np.int32)
    x = np.arange(-2 * girth, 2 * girth, dtype=np.int32)
    rock = (x > -(half + rough[0])[:, None]) & (x < (half + rough[1])[:, None])
    c.pixels[:, middle - 2 * girth : middle + 2 * girth][rock] = ord(code)
    ledges = []
    for top in range(c.roll(8, 20), c.height - 40, 22 + girth // 2):
        side = c.pick((-1, 1))
        root = middle + side * (int(half[top]) - 4)
        tip = root + (reach := side * c.roll(girth // 2, girth * 2 // 3))
        c.shape(code, (root, top - 3), (tip, top), (tip, top + 3), (root - side * 6, top + 18))
        for at in range(root, tip, side * 4):
            drip = c.roll(8, 18 + girth // 2)
            c.shape(code, (at - 2, top + 2), (at + 2, top + 2), (at, top + drip))
        ledges.append((root + reach // 2, top - 1))
    return ledges


@FarLayer(520, 96, 0.04, drift=(0, 0.4), tiled=True)
def lava_falls(c: Canvas) -> None:
    """Far off and dull, so that nobody takes them for a hazard."""
    y = np.arange(c.height)[:, None]
    for x, half in ((92, 2), (395, 4)):
        c.dither("b", x - half - 8, 0, 2 * half + 16, c.height, 2)
        c.dither("b", x - half - 4, 0, 2 * half + 8, c.height, 8)
        off = np.abs(np.arange(-half - 2, half + 3)) + np.sin(y * np.pi / 16) * 1.2
        fall = c.pixels[:, x - half - 2 : x + half + 3]
        fall[off <= half + 1] = ord("b")
        fall[off <= half - 3] = ord("h")
        for _ in range(3 * half):
            at = x + c.roll(1 - half, half - 1), c.roll(0, c.height - 9)
            c.box(c.pick("bhho"), *at, 1, c.roll(3, 9))


@FarLayer(400, 200, 0.08, tiled=True)
def far_columns(c: Canvas) -> None:
    for middle, girth in ((40, 18), (130, 12), (200, 22), (275, 10), (372, 14)):
        _column(c, "u", middle, girth)


@FarLayer(240, 126, _RAILWAY)
def viaduct(c: Canvas) -> None:
    c.box("s", 0, 0, c.width, 3)
    c.box("s", 0, 9, c.width, 1)
    c.line("s", *((x, 2 + x % 12 * 7 // 6) for x in range(0, c.width + 1, 6)))
    for x in (30, 110, 190):
        c.line("s", (x - 22, 9), (x, 30), (x + 22, 9))
        c.columns("ss......ss", x - 5, 0, c.height)
        c.line("s", *((x - 4 + 8 * (step % 2), 8 * step) for step in range(c.height // 8 + 2)))


@FarLayer(640, 5, _RAILWAY, drift=(0.35, 0), lift=126)
def train(c: Canvas) -> None:
    c.stamp(art("mine", "ore_train")[0], 340, 0)


@FarLayer(380, 260, 0.24, tiled=True)
def middle_columns(c: Canvas) -> None:
    ledges = _column(c, "s", 70, 30) + _column(c, "s", 250, 22)
    c.rim("b", "s", 0, 1)
    for x, y in ledges[::2]:
        crystals(c, "daas", x, y, c.roll(12, 22))


@FarLayer(460, 340, 0.4, tiled=True)
def near_columns(c: Canvas) -> None:
    _column(c, "0", 120, 42)
    c.fill("1", c.where("0") & (clouds(c.width, c.height, 20, 4) > 196))
    c.rim("u", "0", 1, 0)
    c.rim("u", "0", 0, 1)
