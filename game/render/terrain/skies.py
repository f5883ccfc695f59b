"""Skies. Each gives the haze of any theme's distance its colours, and has its own sights."""

from math import pi, sin
from typing import NamedTuple

from game.assets.palette import CODES, Colour
from game.formats.fields import Sky as SkyName
from game.render.terrain.canvas import Canvas
from game.render.terrain.grade import LUMA
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes.common import polar

SIGHT_HAZE = "1adetc"  # what sights are drawn in, from dark to light
_STEPS = 18, 28, 44, 70, 115, 190  # how bright a colour is that becomes each of a ramp's


class Sky(NamedTuple):
    ramp: str  # six colours in hex, from dark to light
    sights: tuple[FarLayer, ...] = ()  # out of doors, in place of the theme's own

    def colour(self, code: str) -> Colour:
        """The colour of the ramp that stands for a code of the same brightness."""
        luma = sum(channel * weight for channel, weight in zip(CODES[code], LUMA, strict=True))
        step = sum(luma > known for known in _STEPS[1:-1])
        way = min(max((luma - _STEPS[step]) / (_STEPS[step + 1] - _STEPS[step]), 0), 1)
        dark, light = map(bytes.fromhex, self.ramp.split()[step : step + 2])
        red, green, blue = (round(a + (b - a) * way) for a, b in zip(dark, light, strict=True))
        return red, green, blue


@FarLayer(400, 190, 0.005, lift=90)
def stars(c: Canvas) -> None:
    c.scatter("eeettc", 0, 0, c.width, c.height, 130)
    for _ in range(5):
        x, y = c.roll(3, c.width - 4), c.roll(3, c.height // 2)
        c.box("e", x - 2, y, 5, 1)
        c.box("e", x, y - 2, 1, 5)
        c.box("7", x, y)


def _corona(c: Canvas, x: int, y: int, *rings: tuple[str, int]) -> None:
    """Discs from the outside in, each with a dithered fringe."""
    for code, radius in rings:
        fringe = Canvas(2 * radius + 10, 2 * radius + 10)
        fringe.disc(code, radius + 5, radius + 5, radius + 4)
        fringe.dither(".", 0, 0, fringe.width, fringe.height)
        c.stamp(fringe, x - radius - 5, y - radius - 5)
        c.disc(code, x, y, radius)


@FarLayer(720, 100, 0.01, lift=160)
def crescent(c: Canvas) -> None:
    _corona(c, 350, 50, ("d", 36))
    c.rings(350, 50, ("c", 26), ("7", 24))
    c.disc("d", 340, 44, 24)


@FarLayer(720, 150, 0.01, lift=84)
def low_sun(c: Canvas) -> None:
    _corona(c, 170, 76, ("t", 48), ("c", 32))
    for x, y, width in (100, 78, 96), (160, 90, 90), (176, 62, 60), (116, 98, 70):
        c.oval("t", x, y, width, 4)


@FarLayer(720, 110, 0.01, lift=150)
def high_sun(c: Canvas) -> None:
    _corona(c, 300, 55, ("e", 46), ("t", 30), ("c", 17))


@FarLayer(720, 140, 0.01, lift=130)
def eclipse(c: Canvas) -> None:
    _corona(c, 260, 70, ("d", 62), ("e", 48))
    for ray in range(40):
        c.line("t", (260, 70), polar(260, 70, c.roll(40, 56), ray * pi / 20))
    c.rings(260, 70, ("t", 39), ("c", 36), ("0", 34))
    c.rings(284, 46, ("c", 5), ("8", 3))


@FarLayer(480, 130, 0.02, drift=(-0.03, 0), lift=130)
def aurora(c: Canvas) -> None:
    for turns, hem, codes in (3, 62, "zw"), (2, 100, "te"):
        for x in range(0, c.width, 2):
            along = 2 * pi * x / c.width
            y = hem + round(16 * sin(turns * along) + 6 * sin(7 * along))
            height = 24 + round(12 * sin(5 * along + turns)) + c.roll(0, 9)
            c.box(codes[1], x, max(y - height - 10, 0), 1, 12)
            c.box(codes[1], x, y - height, 2, height)
            c.box(codes[0], x, y - height // 2, 1, height // 2)
            c.box(codes[0], x, y - 4, 2, 4)


@FarLayer(420, 150, 0.03, drift=(-0.08, 0), lift=170)
def overcast(c: Canvas) -> None:
    for hem, lit, body in (112, "e", "d"), (86, "d", "a"):
        for x in range(0, c.width, 20):
            y, width = hem + c.roll(-12, 10), c.roll(44, 76)
            for wrap in -c.width, 0:
                c.oval(lit, x + wrap, y - 8, width, 28)
                c.oval(body, x + wrap - 1, y - 12, width + 2, 29)
                c.oval(body, x + wrap - 8, y - 34, width + 16, 40)


SKIES: dict[SkyName, Sky] = {
    "midnight": Sky("080d1a 0d1830 142a4e 1f4270 3f74a8 a8d0f0", (stars, crescent)),
    "dawn": Sky("141628 262a44 4a4062 8c5c74 d88c7c ffdca8", (low_sun,)),
    "day": Sky("1a2838 27405a 3a607e 5688a4 8cb8c8 f4f4dc", (high_sun,)),
    "sunset": Sky("180e1c 30142c 5c2038 a03c3c e8783c ffd070", (low_sun,)),
    "smog": Sky("16120e 282016 46381e 705a28 a88c3c ecd890", (high_sun,)),
    "overcast": Sky("0e1014 191d24 2a313a 434e58 6c7c84 b4c0c4", (overcast,)),
    "aurora": Sky("060c14 0a1a26 0e2e3c 14545a 30a898 b0f0e0", (stars, aurora)),
    "eclipse": Sky("0a080c 161014 2a1a1c 502c24 a86434 ffe0a0", (stars, eclipse)),
    "inferno": Sky("140808 2a0e0c 501810 8c2c10 d85c14 ffb840", (overcast,)),
    "neon": Sky("100a18 221028 421846 782462 c4488c ffb0d8", (stars, crescent)),
    "frost": Sky("121a24 1e2e3c 34505e 567c88 90b4bc e4f4f4", (overcast,)),
}
