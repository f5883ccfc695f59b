"""Sunset above the clouds, where only the tallest towers reach."""

from game.render.terrain.canvas import Canvas, art
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes.common import fog, lit_windows


@FarLayer(720, 210, 0.01, lift=64, sight=True)
def sun(c: Canvas) -> None:
    c.scatter("3456", 0, 0, c.width, 40, 50)
    c.disc("o", 410, 150, 42)
    c.dither("m", 360, 100, 100, 22, 10)
    c.dither("m", 360, 122, 100, 8, 4)
    outside = Canvas(100, 100)
    outside.disc("o", 50, 50, 42)
    c.pixels[100:200, 360:460][outside.where(".")] = ord(".")
    for step in range(7):
        c.box(".", 360, 134 + 8 * step, 100, 1 + step * 2 // 3)


@FarLayer(512, 100, 0.03, drift=(-0.03, 0), lift=120)
def streaks(c: Canvas) -> None:
    for _ in range(12):
        width = c.roll(50, 130)
        x, y = c.roll(0, c.width - width - 12), c.roll(4, c.height - 10)
        c.oval("z", x + 6, y + 2, width, 5)
        c.oval("w", x, y, width, 5)
        c.oval("w", x + width // 4, y - 3, width // 3, 6)


def _spires(c: Canvas, code: str, widths: tuple[int, int], gaps: tuple[int, int], low: int) -> None:
    x = 4
    while x < c.width - widths[1]:
        width, roof = c.roll(*widths), c.roll(34, low)
        middle = x + width // 2
        if c.roll(0, 2):
            for step in range(3):
                inset = step * width // 7
                c.box(code, x + inset, roof - 9 * step, width - 2 * inset, c.height)
            c.shape(code, (middle - 2, roof - 18), (middle, roof - 34), (middle + 1, roof - 18))
        else:
            right = x + width
            c.shape(code, (x, c.height), (x, roof), (right, roof - width), (right, c.height))
        x += width + c.roll(*gaps)


@FarLayer(400, 200, 0.08)
def far_spires(c: Canvas) -> None:
    _spires(c, "w", (9, 18), (4, 40), 100)
    lit_windows(c, "w", "zzh", (1, 1), 100)
    fog(c, "z", 80, 40)


def _cloud_bank(c: Canvas, lit: str, body: str) -> None:
    for top in (22, 44):
        for x in range(0, c.width, 14):
            y, radius = top + c.roll(0, 12), c.roll(10, 20)
            for wrap in (-c.width, 0, c.width):
                c.disc(lit, x + wrap, y, radius)
                c.disc(body, x + wrap - 1, y + 2 + radius // 8, radius)
    c.box(body, 0, 56, c.width, c.height)


@FarLayer(336, 110, 0.14, drift=(-0.04, 0))
def far_clouds(c: Canvas) -> None:
    _cloud_bank(c, "z", "w")


@FarLayer(392, 70, 0.36, drift=(-0.1, 0))
def near_clouds(c: Canvas) -> None:
    _cloud_bank(c, "w", "s")


@FarLayer(600, 10, 0.1, drift=(0.12, 0), lift=178)
def airship(c: Canvas) -> None:
    c.stamp(art("offices", "airship")[0], 120, 0)


@FarLayer(560, 210, 0.24)
def near_spires(c: Canvas) -> None:
    _spires(c, "s", (28, 42), (60, 130), 110)
    lit_windows(c, "s", "uuwbw", (2, 2), 112)
    c.rim("b", "s", 1, 0)


@FarLayer(700, 30, 0.2, drift=(-0.3, 0), lift=130)
def birds(c: Canvas) -> None:
    for step in range(-3, 4):
        x, y = 60 + 9 * abs(step) + c.roll(0, 3), 14 + 4 * step
        c.line("s", (x - 2, y - 1), (x, y), (x + 2, y - 1))
