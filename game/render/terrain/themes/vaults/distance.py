"""A cold hall with no floor or roof, in which stacks of servers recede into the haze."""

from game.render.terrain.canvas import Canvas
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes.common import lit_windows, polar


@FarLayer(640, 300, 0.08, tiled=True)
def core(c: Canvas) -> None:
    x, y = 350, 135
    for left, width, cover in ((x - 22, 44, 2), (x - 10, 20, 4), (x - 4, 8, 8)):
        c.dither("t", left, 0, width, c.height, cover)
    c.rings(x, y, ("e", 74), ("t", 74, 1), ("d", 68, 12))
    for tooth in range(24):
        c.line("t", polar(x, y, 59, tooth * 0.262), polar(x, y, 64, tooth * 0.262), width=2)
    for arm in range(6):
        c.line("d", polar(x, y, 26, arm * 1.047), polar(x, y, 58, arm * 1.047), width=6)
    c.rings(x, y, ("d", 32, 6), ("t", 22), ("e", 16, 2), ("a", 9))
    c.box("c", x - 7, y - 7, 3, 3)


@FarLayer(288, 144, 0.03, tiled=True)
def far_stacks(c: Canvas) -> None:
    for x in range(0, c.width, 48):
        c.box("d", x + c.roll(0, 12), 0, c.roll(10, 20), c.height)
    lit_windows(c, "d", "ee", (2, 1), 130)
    c.cable("d", 0, c.width, 30, 22)


def _stack(c: Canvas, x: int, width: int, codes: str, unit: int) -> None:
    """A column of cabinets. `codes` are their lit edge, face, slots and lamps."""
    edge, face, slot, lamp = tuple(codes)
    c.box(face, x + 4, 0, width - 8, c.height)
    for top in range(0, c.height, unit):
        right, bottom = x + width, top + unit - 5
        corners = (x, top + 4), (x + 4, top), (right - 4, top), (right, top + 4)
        c.shape(face, *corners, *((px, top + bottom - py) for px, py in reversed(corners)))
        c.line(edge, (x, bottom - 4), (x, top + 4), (x + 4, top))
        for y in range(top + 5, bottom - 4, 4):
            c.box(slot, x + 9, y, width - 14, 2)
            c.box(c.pick(lamp + slot), x + 4, y, 2, 1)


@FarLayer(420, 160, 0.2, tiled=True)
def middle_stacks(c: Canvas) -> None:
    c.cable("a", 40, 170, 20, 26)
    c.cable("a", 40, 170, 24, 34)
    c.cable("a", 170, 260, 100, 24)
    for x in (20, 150, 250):
        _stack(c, x, 28, "ea1e", 40)


@FarLayer(420, 160, 0.2, tiled=True, blink="##.#.##.")
def middle_lamps(c: Canvas) -> None:
    for x in (20, 150, 250):
        for top in range(0, c.height, 40):
            c.box(c.pick("ttn"), x + 4, top + 5 + 4 * c.roll(0, 6), 2, 1)


@FarLayer(720, 216, 0.38, tiled=True)
def near_stacks(c: Canvas) -> None:
    for sag in (40, 46, 60):
        c.cable("1", 90, 480, 40, sag)
        c.cable("0", 90, 480, 41, sag)
    for x in (40, 470):
        _stack(c, x, 54, "d1ae", 72)


@FarLayer(200, 180, 0.05, drift=(0, -0.9), tiled=True)
def packets(c: Canvas) -> None:
    for _ in range(7):
        c.rows("tteee.e.d.d", c.roll(0, c.width - 1), c.roll(0, c.height - 12), 1)
