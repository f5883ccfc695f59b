"""A cavern lit from far below, crossed by an ore railway that still runs."""

import numpy as np

from game.view.terrain.canvas import Canvas, art
from game.view.terrain.noise import clouds
from game.view.terrain.theme import Layer

_RAILWAY = 0.16  # the depth of the viaduct, and so of the train on it
_FALLS = (70, 250, 330)


def _cave(c: Canvas, code: str, columns: int, girth: int) -> None:
    """Columns of rock that swell and pinch, hung with dripstone. It tiles both ways."""
    rough = clouds(c.height, 4 * columns, 4, 1, girth).astype(np.int32) // 48
    x, y = np.arange(c.width, dtype=np.int32), np.arange(c.height)
    for index in range(columns):
        swell = np.abs((y + c.roll(0, c.height)) % c.height * 2 / c.height - 1) ** 3
        half = (girth * (0.22 + swell)).astype(np.int32)
        middle = (2 * index + 1) * c.width // (2 * columns) + c.roll(-8, 8)
        left, right = middle - half - rough[2 * index], middle + half + rough[2 * index + 1]
        c.fill(code, (x > left[:, None]) & (x < right[:, None]))
        waist = int(swell.argmax())
        for offset in range(-girth - 4, girth + 5, 5):
            down, up = c.roll(10, 22 + girth // 2), c.roll(2, 12)
            for top in (waist - c.height, waist, waist + c.height):
                at = middle + offset
                c.shape(code, (at - 4, top), (at, top - up), (at + 4, top), (at, top + down))


def lava_falls(c: Canvas) -> None:
    for x in _FALLS:
        c.dither("b", x - 8, 0, 21, c.height, 4)
        c.columns("bhhhb", x, 0, c.height)
        for _ in range(7):
            c.box("o", x + c.roll(1, 3), c.roll(0, c.height - 9), 1, c.roll(3, 9))


def far_columns(c: Canvas) -> None:
    _cave(c, "u", 4, 26)
    c.rim("b", "u", 0, 1)


def viaduct(c: Canvas) -> None:
    c.box("s", 0, 0, c.width, 3)
    for x in range(0, c.width, 60):
        c.line("s", (x, 18), (x + 16, 2))
        c.line("s", (x + 60, 18), (x + 44, 2))
        for wrap in (x, x + 60):
            c.columns("ss......ss", wrap - 5, 0, c.height)
            c.line("s", *((wrap - 4 + 8 * (step % 2), 8 * step) for step in range(c.height // 8 + 2)))


def train(c: Canvas) -> None:
    c.stamp(art("mine", "ore_train")[0], 300, 0)


def middle_columns(c: Canvas) -> None:
    _cave(c, "s", 2, 44)
    rock = c.where("s")
    c.scatter("ddet", 0, 0, c.width, c.height, 160)
    c.fill(".", ~rock)
    c.rim("b", "s", 0, 1)
    c.rim("u", "s", -1, 0)


def near_columns(c: Canvas) -> None:
    _cave(c, "0", 1, 70)
    c.rim("u", "0", 0, 1)
    c.rim("1", "0", -1, 0)


def embers(c: Canvas) -> None:
    c.scatter("hhoob", 0, 0, c.width, c.height, 16)


LAYERS = (
    Layer(lava_falls, 440, 96, 0.04, drift=(0, 0.4), tiled=True),
    Layer(far_columns, 400, 200, 0.09, tiled=True),
    Layer(viaduct, 240, 126, _RAILWAY),
    Layer(train, 640, 5, _RAILWAY, drift=(0.35, 0), lift=126),
    Layer(middle_columns, 460, 260, 0.24, tiled=True),
    Layer(near_columns, 560, 340, 0.4, tiled=True),
    Layer(embers, 230, 190, 0.55, drift=(0.12, -0.35), tiled=True),
)
