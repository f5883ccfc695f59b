"""What stands in the streets, hangs on their walls and lies under them."""

from game.render.terrain.canvas import Canvas, art
from game.render.terrain.survey import AIR, CORE, DARK, GROUND, LIT, OPEN, WALL
from game.render.terrain.theme import Fitting
from game.render.terrain.themes.common import fan, glyph, halo


@Fitting((2, 2), WALL | LIT, 0.5, grid=(4, 3), phase=(2, 1), variants=6, glow="warm", repeats=True)
def lit_window(c: Canvas) -> None:
    bright, dim = c.vary((("n", "h"), ("h", "b"), ("n", "h")))
    _window(c, dim)
    c.box(bright, 7, 6, 18, 9)
    c.dither(bright, 7, 15, 18, 4)
    c.stamp(c.vary(art("streets", "tenant")), c.pick((7, 15)), 19)
    for y in range(6, c.roll(8, 18), 2):
        c.box(dim, 7, y, 18, 1)
    c.box("s", 15, 6, 1, 21)
    c.box("s", 7, 14, 18, 1)


@Fitting((2, 2), WALL, 0.5, grid=(4, 3), phase=(2, 1), variants=4, repeats=True)
def dark_window(c: Canvas) -> None:
    _window(c, "a")
    c.line("d", (8, 22), (22, 8), width=3)
    c.line("d", (15, 24), (23, 16))
    c.box("s", 15, 6, 1, 21)
    c.box("s", 7, 14, 18, 1)
    if c.roll(0, 2) == 0:
        for y, lean in ((10, 3), (22, -4)):
            c.line("s", (4, y + 1), (27, y + lean + 1), width=4)
            c.line("b", (4, y), (27, y + lean), width=3)


def _window(c: Canvas, glass: str) -> None:
    c.oval("b", 3, 0, 26, 12)
    for x in range(6, 28, 4):
        c.line("s", (x, 0), (x + (16 - x) // 4, 6))
    c.box("s", 5, 5, 22, 24)
    c.box(glass, 7, 6, 18, 21)
    c.rows("32s", 4, 28, 24)


@Fitting((1, 3), WALL | LIT, 0.12, "floor", lift=2, variants=4, frames=4, ticks=24, glow="pink")
def upright_neon(c: Canvas) -> None:
    c.box("0", 1, 2, 14, 44)
    c.outline("z", 1, 2, 14, 44, 2)
    for index in range(4):
        glyph(c, "z" if index == c.frame and index % 2 else "k", 4, 6 + 10 * index)
    halo(c, "w", "k", "0")


@Fitting((3, 1), WALL | LIT, 0.07, "floor", lift=3, frames=4, ticks=20, glow="cyan")
def neon_lettering(c: Canvas) -> None:
    for index in range(4):
        glyph(c, "e" if index == 3 and c.frame == 1 else "c", 3 + 11 * index, 3, 9)
    halo(c, "e", "c", ".")


@Fitting((2, 2), WALL | LIT, 0.06, "floor", lift=2, frames=2, ticks=40, glow="pink")
def neon_picture(c: Canvas) -> None:
    c.rings(16, 16, ("0", 15), ("w", 15, 1))
    c.stamp(c.vary(art("streets", "neon_picture")), 7, 9)
    halo(c, "w", "k", "0")
    if c.frame:
        c.swap("c", "e")


@Fitting((4, 3), WALL, 0.22, "floor", glow="warm")
def shuttered_shop(c: Canvas) -> None:
    c.bevel("210", 2, 12, 60, 36)
    gap = c.pick((0, 5, 8))
    c.rows("bhn", 6, 45, 52)
    c.box("b", 6, 38, 52, 7)
    for y in range(15, 47 - gap, 3):
        c.rows("321", 6, y, 52)
    _tag(c, c.vary("wd"), 12, 23)
    stripe = c.vary(("zw", "ed", "hb"))
    for index in range(10):
        x, code = 2 + 6 * index, stripe[index % 2]
        top = 8 + index * 48 // 10
        c.shape(code, (top, 2), (top + 4, 2), (x + 5, 12), (x, 12))
        c.oval(code, x, 10, 6, 7)
    c.dither("s", 8, 2, 48, 3)


def _tag(c: Canvas, code: str, left: int, top: int) -> None:
    across = range(left, left + 36, 3)
    points = [(x + c.roll(-3, 3), top + (x // 3 % 2) * 7 + c.roll(0, 5)) for x in across]
    c.line("s", *((x + 1, y + 1) for x, y in points), width=2)
    c.line(code, *points, width=2)
    for x, y in points[1::4]:
        c.box(code, x, y, 1, c.roll(3, 6))


@Fitting((3, 2), WALL, 0.07, "floor")
def graffiti(c: Canvas) -> None:
    _tag(c, c.vary("we3"), 6, 3)


@Fitting((2, 2), WALL, 0.16, "floor", variants=4)
def posters(c: Canvas) -> None:
    for x in (2, 16):
        y, (paper, ink) = c.roll(0, 5), tuple(c.pick(("31", "da", "bs", "ws")))
        c.box("s", x + 1, y + 1, 12, 16)
        c.box(paper, x, y, 12, 16)
        c.disc(ink, x + 6, y + 6, 3)
        c.oval(ink, x + 2, y + 8, 8, 4)
        c.box(ink, x + 2, y + 1, 8, 1)
        c.box(ink, x + 2, y + 13, c.roll(4, 8), 1)
        c.shape("u", (x + 8, y + 15), (x + 11, y + 15), (x + 11, y + 11))


@Fitting(
    (4, 3), WALL | LIT, 0.04, grid=(8, 2), phase=(2, 1), frames=4, ticks=30, variants=1, glow="cyan"
)
def watching_billboard(c: Canvas) -> None:
    c.bevel("320", 1, 4, 62, 38)
    c.box("a", 4, 7, 56, 32)
    c.shape("e", (8, 22), (16, 14), (24, 12), (32, 14), (40, 22), (32, 30), (24, 32), (16, 30))
    x = 24 + (-5, 0, 5, 0)[c.frame]
    c.rings(x, 22, ("t", 8), ("a", 4))
    c.box("c", x - 4, 17, 2, 2)
    for y in (10, 19, 28):
        glyph(c, "t", 47, y)
    for y in range(8, 39, 3):
        c.pixels[y, 4:60][c.pixels[y, 4:60] == ord("e")] = ord("d")


@Fitting((4, 3), WALL | LIT, 0.07, grid=(8, 2), phase=(3, 0), variants=2, glow="pink")
def holiday_billboard(c: Canvas) -> None:
    """Come and live in the sky."""
    c.bevel("320", 1, 4, 62, 38)
    c.box("w", 4, 7, 56, 32)
    c.dither("z", 4, 20, 56, 8, 4)
    c.dither("z", 4, 28, 56, 11, 10)
    x = c.vary((22, 41))
    c.rings(x + 3, 19, ("h", 10), ("n", 8))
    c.shape("s", (x - 15, 26), (x + 15, 26), (x + 6, 32), (x, 37), (x - 7, 31))
    for tower in range(x - 11, x + 10, 4):
        height = c.roll(3, 12)
        c.box("s", tower, 26 - height, 3, height)
    for y in (10, 19, 28):
        glyph(c, "k", c.vary((49, 8)), y)


@Fitting((1, 1), WALL, 0.015, frames=3, ticks=4, variants=1)
def extractor(c: Canvas) -> None:
    c.box("s", 3, 14, 1, 2)
    c.bevel("32s", 1, 1, 14, 13)
    fan(c, "330", 8, 7, 6, 3)


@Fitting((2, 1), WALL, 0.04)
def fallen_plaster(c: Canvas) -> None:
    for _ in range(5):
        c.box("2", c.roll(0, 16), c.roll(0, 2) * 4, c.roll(8, 16), 7)
    c.rim("3", "2", 0, -1)
    c.scatter("s", 4, 3, 24, 10, 6)


@Fitting((4, 2), OPEN | LIT, 0.08, "ceiling", glow="warm")
def paper_lanterns(c: Canvas) -> None:
    c.cable("0", 0, 63, 0, 10)
    for x, y in ((10, 7), (28, 11), (46, 8)):
        shell, flame = c.vary((("h", "n"), ("w", "z")))
        c.oval(shell, x, y + 1, 8, 10)
        c.oval(flame, x + 2, y + 3, 3, 6)
        c.box("0", x + 2, y, 4, 1)
        c.box("0", x + 2, y + 11, 4, 1)
        c.box(shell, x + 4, y + 12, 1, 3)


@Fitting((3, 1), OPEN, 0.16, "ceiling")
def slack_wires(c: Canvas) -> None:
    for code in "203":
        c.cable(code, c.roll(0, 12), c.roll(30, 47), 0, c.roll(5, 14))


@Fitting((2, 5), AIR | LIT, 0.13, "floor", grid=(2, 1), variants=1)
def street_lamp(c: Canvas) -> None:
    beam = Canvas(32, 80)
    beam.shape("e", (19, 9), (25, 9), (31, 46), (31, 79), (6, 79))
    for top, gone in ((9, 8), (22, 12), (42, 14), (62, 15)):
        beam.dither(".", 0, top, 32, 80 - top, gone)
    c.stamp(beam, 0, 0)
    c.columns("420", 4, 12, 68)
    c.columns("43220", 3, 64, 16)
    c.line("3", (4, 12), (6, 6), (11, 3), (20, 3), width=2)
    c.oval("3", 16, 3, 13, 6)
    c.rows("8c", 19, 7, 7)
    c.rows("zwzwwzzwwzw", 7, 24, 5)


@Fitting((3, 5), AIR, 0.05, "floor", variants=2)
def utility_pole(c: Canvas) -> None:
    c.columns("bus0", 22, 2, 78)
    for y, half in ((8, 14), (17, 10)):
        c.line("u", (24 - half, y + 1), (24 + half, y - 1), width=2)
        for x in (26 - half, 21 + half):
            c.rows("t3t", x, y - 4, 2)
        c.cable("0", 26 - half, 21 + half, y, c.roll(9, 16))
    c.columns("2433221", 26, 27, 12)
    c.line("0", (29, 39), (27, 50), (25, 54))
    c.box("4", 21, 58, 5, 7)


@Fitting((3, 4), AIR, 0.07, "floor")
def cherry_tree(c: Canvas) -> None:
    tips = []

    def branch(x: int, y: int, lean: int, size: int) -> None:
        tip = x + lean + c.roll(-2, 2), y - 3 * size - c.roll(0, 7)
        c.line("u", (x, y), tip, width=size)
        tips.append(tip)
        for side in (-5, 5) if size > 1 else ():
            branch(*tip, lean // 3 + side, size - 1)

    branch(24, 63, 0, 4)
    c.rim("b", "u", -1, 0)
    for x, y in tips[2:]:
        if y < 34:
            c.oval("w", x - 6, y - 4, 12, 8)
            c.scatter("zzzk", x - 5, y - 5, 9, 5, 12)


@Fitting((1, 3), AIR, 0.06, "floor")
def road_sign(c: Canvas) -> None:
    c.columns("42", 7, 14, 34)
    c.shape("h", (7, 6), (14, 13), (7, 20), (0, 13))
    c.shape("u", (7, 8), (12, 13), (7, 18), (2, 13))
    glyph(c, "h", 5, 11, 5)
    c.bevel("ed0", 3, 23, 10, 6)


@Fitting((2, 1), OPEN, 0.08, "floor", frames=4, ticks=40)
def bin_bags(c: Canvas) -> None:
    for x, y in ((1, 7), (14, 8), (7, 5)):
        c.oval("0", x - 1, y - 1, 13, 15)
        c.oval("2", x, y, 11, 14)
        c.line("4", (x + 2, y + 5), (x + 3, y + 2), (x + 5, y + 1))
        c.columns("3.3", x + 4, y - 2, 2)
    if c.roll(0, 1):
        c.stamp(art("streets", "cat")[c.frame], 20, 8)


@Fitting((1, 2), OPEN, 0.05, "floor", frames=6, ticks=8, variants=1)
def steam(c: Canvas) -> None:
    for puff in range(5):
        rise = 6 * puff + c.frame
        c.disc("4" if rise < 16 else "3", 8 + (rise // 5 % 3 - 1), 31 - rise, 2 + rise // 8)
    c.dither(".", 0, 0, 16, 32, 8)
    c.dither(".", 0, 0, 16, 10, 13)


@Fitting((1, 1), OPEN | DARK, 0.15, "floor", frames=4, ticks=40, variants=1)
def alley_cat(c: Canvas) -> None:
    c.stamp(art("streets", "cat")[c.frame], 2, 8)


@Fitting((2, 1), GROUND, 0.07, "surface", variants=1)
def storm_drain(c: Canvas) -> None:
    c.bevel("541", 5, 5, 22, 10)
    c.columns("00." * 6, 8, 7, 6)


@Fitting((2, 2), CORE, 0.012, variants=1)
def sewer(c: Canvas) -> None:
    c.disc("0", 16, 16, 15)
    c.disc("3", 15, 15, 13)
    c.rings(16, 16, ("2", 13), ("0", 10))
    c.oval("d", 9, 20, 14, 6)
    c.box("e", 11, 21, 9, 1)
    c.columns("22.." * 4, 9, 7, 18)


@Fitting((4, 2), CORE, 0.004, variants=1)
def buried_car(c: Canvas) -> None:
    c.shape("u", (3, 24), (4, 16), (16, 13), (23, 5), (41, 4), (49, 12), (60, 14), (61, 22))
    c.rim("b", "u", 0, -1)
    c.shape("a", (20, 13), (25, 7), (31, 7), (31, 13))
    c.shape("a", (34, 13), (34, 7), (40, 6), (45, 12))
    c.scatter("sb", 6, 15, 52, 7, 24)
    for x, y in ((15, 24), (49, 22)):
        c.rings(x, y, ("0", 7), ("2", 5, 2))


@Fitting((1, 1), CORE, 0.012, variants=2)
def stopcock(c: Canvas) -> None:
    c.bevel("210", 1, 1, 14, 14)
    c.disc("b", 8, 8, 5, 1)
    c.line("b", (4, 4), (11, 11))
    c.line("b", (11, 4), (4, 11))
    c.box("h", 7, 7, 2, 2)
