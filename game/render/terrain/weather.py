"""Weather: layers in the distance, and specks that drift in front of the walls, indoors too."""

from typing import NamedTuple

from game.formats.fields import Weather as WeatherName
from game.render.terrain.canvas import Canvas
from game.render.terrain.noise import bayer, clouds
from game.render.terrain.theme import FarLayer


class Weather(NamedTuple):
    far: tuple[FarLayer, ...] = ()
    near: tuple[FarLayer, ...] = ()  # sparse and dim: nothing may be taken for a shot or a pickup
    lightning: bool = False


def _streaks(c: Canvas, codes: str, count: int, across: int, down: int) -> None:
    for _ in range(count):
        x, y = c.roll(across, c.width - 1), c.roll(0, c.height - down - 1)
        c.line(c.pick(codes), (x, y), (x - across, y + down))


def _flakes(c: Canvas, codes: str, count: int) -> None:
    for _ in range(count):
        c.box(c.pick(codes), c.roll(0, c.width - 2), c.roll(0, c.height - 2), 2, c.roll(1, 2))


def _specks(codes: str, count: int, depth: float, drift: tuple[float, float]) -> FarLayer:
    layer = FarLayer(190 + count, 170, depth, drift, tiled=True)
    return layer(lambda c: c.scatter(codes, 0, 0, c.width, c.height, count))


@FarLayer(256, 192, 0.7, drift=(-1.2, 5), tiled=True)
def rain(c: Canvas) -> None:
    _streaks(c, "e34", 34, 2, 8)


@FarLayer(192, 160, 0.3, drift=(-0.7, 2.6), tiled=True)
def drizzle(c: Canvas) -> None:
    _streaks(c, "e", 44, 1, 3)


@FarLayer(240, 200, 0.7, drift=(-3.5, 7), tiled=True)
def downpour(c: Canvas) -> None:
    _streaks(c, "e445", 60, 6, 12)


@FarLayer(640, 170, 0.05, lift=100)
def bolt(c: Canvas) -> None:
    for left, top, code in (300, 0, "8"), (304, 48, "c"):
        bends = range(top + 12, c.height - top, 12)
        forks = ((left + c.roll(-8, 8) + (y - top) * top // 80, y) for y in bends)
        c.line(code, (left, top), *forks, width=1 if top else 2)


@FarLayer(230, 190, 0.6, drift=(-0.3, 0.6), tiled=True)
def flakes(c: Canvas) -> None:
    _flakes(c, "567", 36)


@FarLayer(250, 180, 0.6, drift=(0.25, 0.35), tiled=True)
def cinders(c: Canvas) -> None:
    _flakes(c, "0345h", 44)


def _bank(c: Canvas, code: str, salt: int) -> None:
    """Level wisps, in whole rows of pixels, which blit far faster than a dither."""
    thick = clouds(c.width, c.height, 96, 12, salt) // 16 > 7 + bayer(1, c.height) // 2
    thick[1::2] = False
    c.fill(code, thick)


@FarLayer(384, 144, 0.16, drift=(-0.1, 0), tiled=True)
def far_fog(c: Canvas) -> None:
    _bank(c, "t", 1)


@FarLayer(480, 192, 0.5, drift=(-0.25, 0), tiled=True)
def near_fog(c: Canvas) -> None:
    _bank(c, "e", 2)


@FarLayer(210, 260, 1, drift=(0, 3), tiled=True)
def drips(c: Canvas) -> None:
    for _ in range(7):
        c.rows("3445", c.roll(0, c.width - 1), c.roll(0, c.height - 4), 1)


@FarLayer(200, 180, 0.9, drift=(0, -0.7), tiled=True)
def bits(c: Canvas) -> None:
    for _ in range(6):
        c.rows("te.e.d", c.roll(0, c.width - 1), c.roll(0, c.height - 6), 1)


WEATHERS: dict[WeatherName, Weather] = {
    "clear": Weather(),
    "rain": Weather((drizzle, rain)),
    "storm": Weather((drizzle, downpour), lightning=True),
    "snow": Weather((_specks("456", 60, 0.3, (-0.15, 0.3)), flakes)),
    "fog": Weather((far_fog, near_fog)),
    "ash": Weather((cinders,), (_specks("345", 12, 1.1, (0.3, 0.4)),)),
    "embers": Weather(
        (_specks("hhoom", 16, 0.55, (0.12, -0.35)),), (_specks("hho", 7, 1.1, (0.2, -0.5)),)
    ),
    "dust": Weather(
        (_specks("bhn", 20, 0.5, (0.2, 0.04)),), (_specks("45hn", 13, 1.1, (0.1, 0.06)),)
    ),
    "frost": Weather(
        (_specks("34e5", 22, 0.55, (0.1, 0.25)),), (_specks("456", 10, 1.1, (0.12, 0.3)),)
    ),
    "drips": Weather(near=(drips,)),
    "spores": Weather(
        (_specks("etc", 18, 0.5, (-0.08, -0.1)),), (_specks("ttz", 11, 1.1, (0.1, -0.14)),)
    ),
    "data": Weather(near=(bits,)),
}
