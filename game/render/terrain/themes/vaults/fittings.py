"""The machines that keep the firm's secrets, and the plumbing that keeps them cold."""

from math import cos

from game.render.terrain.canvas import HOLE, Canvas
from game.render.terrain.survey import AIR, BAY, CORE, DARK, GROUND, LIT, OPEN, PAPER, WALL
from game.render.terrain.theme import Fitting
from game.render.terrain.themes.common import glyph, polar


def _rack(c: Canvas, x: int, top: int, width: int, lights: str = "aaddeet") -> None:
    """Its shoulders slope and its top is unlit, so that it is no ledge."""
    right = x + width - 1
    shoulder = (x, top + 4), (x + 4, top)
    c.shape("1", (x, 99), *shoulder, (right - 4, top), (right, top + 4), (right, 99))
    c.line("2", (x, c.height), *shoulder)
    c.box("0", right, top + 4, 1, c.height)
    y = top + 5
    while y < c.height - 6:
        height = c.pick((3, 3, 3, 5))
        c.box("0", x + 2, y, width - 4, height + 1)
        c.box("2", x + 2, y, width - 4, height)
        c.box("1", x + 8, y + 1, width - 11, height - 2)
        c.box(c.twinkle(lights), x + 3, y + 1)
        c.box(c.twinkle("11ade"), x + 5, y + 1)
        y += height + 1


@Fitting((3, 3), WALL, 0.1, "floor", frames=4, repeats=True)
def rack_row(c: Canvas) -> None:
    for x in (0, 16, 32):
        _rack(c, x, c.pick((0, 0, 6)), 16)


@Fitting((1, 2), WALL, 0.04, "floor", frames=4, repeats=True)
def short_rack(c: Canvas) -> None:
    _rack(c, 0, 5, 16, "aadet")


@Fitting((3, 2), WALL, 0.05, grid=(4, 3), phase=(1, 0), frames=4, ticks=20, repeats=True)
def patch_panel(c: Canvas) -> None:
    c.bevel("211", 1, 1, 46, 28)
    for y in (4, 11, 18):
        c.box("2", 3, y, 42, 5)
        for x in range(5, 44, 4):
            c.box("0", x, y + 2, 2, 2)
            c.box(c.twinkle("11aade"), x, y, 2, 1)


@Fitting((2, 4), WALL | LIT, 0.2, "floor", frames=6, ticks=10, glow="cyan")
def specimen_tank(c: Canvas) -> None:
    c.columns("0320....0320", 10, 0, 8)
    c.columns("0deeteeeeeeeeeeeedddda0", 4, 12, 42)
    bob = (0, 0, 1, 1, 1, 0)[c.frame]
    if c.variant == 0:
        c.disc("a", 15, 23 + bob, 3)
        c.oval("a", 11, 26 + bob, 9, 13)
        c.columns("aa.aa", 13, 37 + bob, 10)
    elif c.variant == 1:
        c.oval("w", 9, 25 + bob, 13, 10)
        c.line("z", (11, 29 + bob), (13, 27 + bob), (15, 30 + bob), (18, 27 + bob))
        c.line("a", (16, 35), (14, 42), (16, 53))
    for x in (10, 15, 20):
        c.box("t", x, 51 - (c.roll(0, 35) + 6 * c.frame) % 36, 1, 2)
    c.oval("2", 3, 6, 26, 10)
    c.line("3", (4, 10), (9, 7), (14, 6))
    c.shape("2", (4, 53), (27, 53), (30, 63), (1, 63))
    c.columns("0.0.0.0.0.0", 10, 57, 4)


@Fitting((2, 3), WALL, 0.05, "floor", frames=3, ticks=7, variants=1)
def tape_drive(c: Canvas) -> None:
    c.bevel("210", 2, 6, 28, 42)
    c.box("0", 4, 9, 24, 19)
    for x in (10, 22):
        c.disc("2", x, 16, 5)
        for hole in range(3):
            c.disc("1", *polar(x, 16, 2.7, 2.09 * hole + 0.7 * c.frame), 1)
    c.rows("1.1.1.1.1", 6, 34, 20)


@Fitting((5, 3), PAPER | BAY | LIT, 0.3, grid=(8, 4), phase=(2, 1), variants=1)
def gallery_window(c: Canvas) -> None:
    for code, inset in (("0", 0), ("3", 1), ("1", 3), (HOLE, 5)):
        left, right, top, bottom, cut = inset, 79 - inset, 2 + inset, 45 - inset, 12 - inset
        upper = (left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)
        c.shape(code, *upper, *((x, top + bottom - y) for x, y in reversed(upper)))
    for x in (26, 51):
        c.columns("320", x, 5, 38)


@Fitting((3, 3), WALL, 0.04, "floor", variants=1)
def strongroom_wheel(c: Canvas) -> None:
    c.disc("0", 24, 25, 23)
    c.disc("3", 23, 24, 21)
    c.rings(24, 25, ("2", 20), ("1", 15, 2))
    for spoke in range(8):
        c.line("3", (24, 25), polar(24, 25, 10, spoke * 0.785 + 0.3))
        c.disc("1", *polar(24, 25, 18, spoke * 0.785), 1)
    c.disc("3", 24, 25, 8, 1)


@Fitting((2, 1), WALL, 0.05, "floor", lift=3)
def stencil(c: Canvas) -> None:
    c.box("1", 0, 1, 32, 13)
    for x in (3, 13):
        glyph(c, "3", x, 3, 8)
    c.columns("b.bb.b", 24, 3, 8)


@Fitting((3, 3), WALL | LIT, 0.015, frames=6, ticks=10, variants=1, glow="cyan")
def hologram(c: Canvas) -> None:
    """Not pink, which here is the colour of coolant and of bumpers."""
    c.disc("a", 24, 21, 18)
    for meridian in range(3):
        half = round(abs(18 * cos((meridian + c.frame / 6) * 1.047)))
        c.oval("d", 24 - half, 3, 2 * half + 1, 36, 1)
    for y, half in ((12, 15), (21, 18), (30, 15)):
        c.box("d", 24 - half, y, 2 * half, 1)
    c.disc("e", 24, 21, 18, 1)
    c.shape("3", (18, 42), (29, 42), (26, 46), (21, 46))
    c.box("c", 22, 42, 4, 1)


@Fitting((2, 1), WALL, 0.03, variants=1)
def louvres(c: Canvas) -> None:
    c.bevel("211", 3, 2, 26, 12)
    c.rows("0.0.0.0", 6, 5, 20)


@Fitting((3, 3), WALL | LIT, 0.25, "ceiling", variants=1, glow="cyan", beam=True)
def cold_light(c: Canvas) -> None:
    c.shape("2", (14, 0), (33, 0), (30, 4), (17, 4))
    c.box("t", 18, 5, 12, 1)


@Fitting((1, 2), OPEN | DARK, 0.3, "ceiling", frames=8, ticks=7, variants=1)
def frayed_lead(c: Canvas) -> None:
    c.line("3", (5, 0), (6, 9), (9, 15), (8, 20))
    if c.frame < 3:
        c.columns("t.c.t"[c.frame // 2 :], 6, 21 + 3 * c.frame)


@Fitting((2, 4), AIR, 0.1, "floor", frames=6, ticks=9, variants=1)
def heat_stack(c: Canvas) -> None:
    c.columns("032221110", 11, 6, 58)
    c.disc("2", 16, 7, 6)
    for fin in range(6):
        half, y = 6 + fin, 17 + 6 * fin
        c.oval("0", 15 - half, y + 1, 2 * half + 2, 4)
        c.oval("e" if fin == 5 - c.frame else "3", 15 - half, y, 2 * half + 2, 3)
    c.shape("2", (10, 55), (21, 55), (26, 63), (5, 63))


@Fitting((2, 2), AIR, 0.1, "floor", variants=2)
def gas_bottles(c: Canvas) -> None:
    for x in (4, 12, 20):
        top = c.roll(8, 16)
        c.disc("3", x + 4, top + 1, 4)
        c.columns("34322110", x, top + 1, 32)
        c.columns("ettee" if c.variant else "bhbbu", x + 1, top + 6, 2)
        c.box("4", x + 3, top - 5, 2, 3)


@Fitting((2, 1), GROUND, 0.06, "surface", variants=1)
def floor_radiator(c: Canvas) -> None:
    c.bevel("410", 4, 7, 24, 8)
    c.columns("e.t.t.c.c.t.t.e.e", 7, 9, 4)


@Fitting((3, 3), CORE, 0.007, frames=4, ticks=14, variants=2)
def processor(c: Canvas) -> None:
    for step in range(14, 36, 4):
        near, far = c.roll(0, 7), c.roll(40, 47)
        c.box("d", near, step, far - near, 1)
        c.box("d", step, near, 1, far - near)
        for x, y in ((near, step), (far, step), (step, near), (step, far)):
            c.box(c.twinkle("ddet"), x - 1, y - 1, 2, 2)
    c.bevel("310", 11, 11, 26, 26)
    c.bevel("0ad", 17, 17, 14, 14)
    glyph(c, "e", 20, 20)


@Fitting((2, 2), CORE, 0.008, frames=4, ticks=16, variants=1)
def reactor_port(c: Canvas) -> None:
    for code, radius in (("0", 15), ("2", 13), ("1", 11), ("a", 8)):
        c.shape(code, *(polar(15.5, 15.5, radius, 0.52 + 1.047 * corner) for corner in range(6)))
    c.disc("d", 16, 16, (2, 3, 4, 3)[c.frame])


@Fitting((2, 1), CORE, 0.015, variants=1)
def capacitors(c: Canvas) -> None:
    c.box("0", 1, 1, 30, 14)
    for x in range(3, 28, 7):
        c.columns("23221", x, 3, 10)
        c.box("b", x, 5, 5, 1)
