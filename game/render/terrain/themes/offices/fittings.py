"""Office furniture, things on office walls, and what the builders left between the floors."""

from game.render.terrain.canvas import HOLE, Canvas, art
from game.render.terrain.survey import AIR, BAY, CORE, DARK, GROUND, LIT, OPEN, PAPER, ROOM, WALL
from game.render.terrain.theme import Fitting
from game.render.terrain.themes.common import cobweb, glyph, polar


@Fitting((5, 3), PAPER | BAY | LIT, 0.8, "floor", lift=2, grid=(8, 1), phase=(2, 0), repeats=True)
def panorama(c: Canvas) -> None:
    _window(c, 3)


@Fitting((5, 3), PAPER | BAY | LIT, 0.55, grid=(8, 4), phase=(2, 0), repeats=True)
def clerestory(c: Canvas) -> None:
    _window(c, 5)


def _window(c: Canvas, panes: int) -> None:
    c.bevel("a1e", 0, 1, 80, 46)
    width = 75 // panes
    for x in range(3, 78, width):
        c.box(HOLE, x, 4, width - 2, 40)
        c.rows("s." * c.pick((0, 2, 3, 6, 10)), x, 4, width - 2)
        c.box("b", x + width - 2, 4, 1, 40)
    c.box("1", 2, 35, 76, 1)


@Fitting((3, 2), WALL, 0.22, "floor", variants=4)
def desk(c: Canvas) -> None:
    """It has no screen: a screen means a terminal, and a terminal can be hacked."""
    c.rows("bus", 12, 21, 33)
    c.columns("us", 14, 24, 8)
    c.box("u", 33, 24, 11, 8)
    c.rows("s.b.s.b", 37, 24, 3)
    c.stamp(c.vary(art("offices", "desk_clutter")), 14, 10)
    c.oval("w", 2, 12, 5, 13)
    c.oval("w", 3, 22, 10, 4)
    c.box("z", 3, 14, 1, 5)
    c.box("3", 7, 26, 1, 4)
    c.line("3", (3, 31), (7, 29), (11, 31))


@Fitting((2, 2), WALL, 0.1, "floor", variants=2)
def filing_cabinets(c: Canvas) -> None:
    for x, drawers in ((3, 4), (16, c.vary((3, 2)))):
        for y in range(25, 31 - 7 * drawers, -7):
            c.bevel("321", x, y, 12, 7)
            c.box("4", x + 4, y + 3, 4, 1)
    c.line("5", (19, 29 - 7 * c.vary((3, 2))), (24, 31 - 7 * c.vary((3, 2))), width=2)


@Fitting((1, 2), WALL, 0.06, "floor", variants=1)
def coat_stand(c: Canvas) -> None:
    c.line("b", (4, 31), (7, 28), (7, 5), (7, 28), (11, 31))
    c.line("b", (3, 6), (7, 9), (11, 6))
    c.shape("w", (10, 8), (13, 12), (14, 24), (8, 24), (8, 12))
    c.line("s", (11, 12), (11, 24))
    c.oval("3", 0, 5, 7, 4)


@Fitting((1, 2), ROOM, 0.2, "floor", variants=4)
def pot_plant(c: Canvas) -> None:
    for leaf in range(9):
        x, y = polar(7.5, 17, c.roll(6, 13), -2.5 + leaf * 0.235)
        x = max(2, min(13, x))
        c.line("a", (8, 25), (x, y))
        c.oval("a", x - 2, y - 1, 5, 7)
        c.oval("et"[leaf % 3 == 0], x - 2, y - 2, 4, 6)
    c.shape("b", (4, 24), (11, 24), (10, 31), (5, 31))
    c.line("h", (4, 24), (5, 30))


@Fitting((2, 2), WALL, 0.14, "floor")
def bookcase(c: Canvas) -> None:
    c.oval("u", 2, 0, 28, 10)
    c.bevel("uus", 2, 5, 28, 27)
    for y in (6, 14, 22):
        c.box("0", 4, y, 24, 7)
        for x in range(4, 28, 2):
            height = c.pick((0, 5, 6, 6, 7))
            c.box(c.pick("wbed34"), x, y + 7 - height, 2, height)


@Fitting((3, 1), WALL, 0.16, "floor", variants=2)
def sofa(c: Canvas) -> None:
    for x in (7, 18, 29):
        c.oval("s", x - 1, 0, 14, 14)
        c.oval("w", x, 1, 12, 12)
        c.box("z", x + 3, 2, 3, 1)
    c.rows("swwws", 6, 9, 36)
    for x in (3, 40):
        c.oval("s", x - 1, 4, 7, 11)
        c.oval("w", x, 5, 5, 9)
        c.box("0", x + 2, 14, 2, 2)


@Fitting((1, 2), WALL, 0.08, "floor", frames=6, ticks=10, variants=1)
def water_cooler(c: Canvas) -> None:
    c.bevel("432", 4, 19, 9, 13)
    c.box("1", 6, 22, 5, 4)
    c.oval("a", 3, 7, 11, 13)
    c.oval("e", 4, 8, 9, 11)
    c.box("t", 6, 10, 1, 5)
    c.box("t", 9, 17 - c.frame * 3 // 2)


@Fitting((2, 2), WALL, 0.16, "floor", lift=2, glow="pale")
def portrait(c: Canvas) -> None:
    c.bevel("hbu", 6, 5, 20, 25)
    c.box(c.vary("ws1"), 8, 7, 16, 21)
    c.shape("0", (9, 27), (11, 21), (20, 21), (22, 27))
    c.oval("b", 12, 10, 8, 11)
    c.oval("h", 12, 10, 6, 9)
    c.rows(c.vary(("54", "00", "bh")), 12, 10, 8)
    c.columns("00.00", 13, 14, 2)
    c.rows("54z", 15, 21, 2)


@Fitting((3, 2), WALL, 0.12, "floor", lift=1)
def sales_chart(c: Canvas) -> None:
    c.bevel("432", 4, 3, 40, 25)
    c.box("2", 6, 5, 36, 21)
    if c.variant == 1:
        c.disc("e", 16, 15, 8)
        c.shape("z", (16, 15), (16, 8), (20, 9), (22, 12))
        for y in range(9, 22, 4):
            c.box("4", 28, y, c.roll(6, 12), 1)
        return
    c.line("4", (9, 7), (9, 23), (39, 23))
    slope = c.vary((1, 0, -1))
    sales = ((11 + 4 * i, 15 - slope * (i * 3 // 2 - 5) + c.roll(-2, 2)) for i in range(8))
    c.line("z" if slope < 0 else "t", *sales)


@Fitting((1, 1), WALL, 0.08, "floor", lift=3, frames=8, ticks=60, variants=1)
def wall_clock(c: Canvas) -> None:
    c.disc("a", 9, 9, 7)
    c.rings(8, 8, ("b", 7), ("4", 5))
    c.line("0", (5, 6), (8, 8), polar(8, 8, 4, c.frame * 0.785))


@Fitting((2, 2), WALL, 0.08, "floor", lift=1)
def notices(c: Canvas) -> None:
    c.bevel("bus", 3, 6, 26, 19)
    for x in (5, 12, 20):
        y = c.roll(8, 14)
        c.box(c.pick("44hw"), x, y, 6, 8)
        c.rows("2.2.2", x + 1, y + 2, 4)


@Fitting((1, 3), WALL, 0.05, variants=2)
def banner(c: Canvas) -> None:
    c.shape("a", (3, 4), (14, 4), (14, 44), (9, 39), (3, 44))
    c.shape("w", (2, 3), (13, 3), (13, 42), (8, 37), (2, 42))
    c.box("b", 0, 2, 16, 1)
    for y in (7, 17, 27):
        glyph(c, "h", 4, y)


@Fitting((3, 3), WALL, 0.05, variants=1)
def sunburst(c: Canvas) -> None:
    for ray in range(11):
        angle = -ray * 0.314
        c.line("eb"[ray % 2], polar(23.5, 34, 9, angle), polar(23.5, 34, 22 - ray % 2 * 5, angle))
    c.shape("b", *(polar(23.5, 34, 6, -step * 0.524) for step in range(7)))
    c.line("e", (12, 38), (23, 44), (24, 44), (35, 38))


@Fitting((2, 3), WALL | LIT, 0.3, "ceiling", grid=(2, 1), variants=1, glow="pale", beam=True)
def pendant(c: Canvas) -> None:
    c.box("0", 15, 0, 1, 5)
    c.shape("1", (14, 4), (17, 4), (22, 9), (9, 9))
    c.line("3", (14, 4), (9, 9))
    c.box("n", 13, 10, 6, 1)


@Fitting((3, 1), OPEN, 0.07, "ceiling", frames=4, ticks=5, variants=1)
def ceiling_fan(c: Canvas) -> None:
    c.columns("31", 23, 0, 8)
    reach = (20, 14, 5, 14)[c.frame]
    c.rows("bs", 24 - reach, 9, 2 * reach)
    c.oval("3", 20, 6, 8, 7)


dusty_web = Fitting((1, 1), OPEN | DARK, 0.4, "ceiling", variants=1)(cobweb)


@Fitting((2, 3), AIR, 0.1, "floor", variants=2)
def satellite_dish(c: Canvas) -> None:
    c.line("1", (8, 47), (15, 28), (23, 47), width=2)
    c.line("1", (11, 40), (20, 40))
    c.shape("2", (5, 10), (4, 19), (9, 28), (18, 32), (27, 30))
    c.line("4", (5, 10), (27, 30))
    c.line("1", (7, 12), (24, 11), (24, 27))
    c.disc("3", 24, 11, 2)


@Fitting((1, 5), AIR, 0.08, "floor", frames=2, ticks=50, variants=1)
def radio_mast(c: Canvas) -> None:
    c.line("1", (3, 79), (7, 14), (7, 4), (8, 14), (12, 79))
    c.line("1", *((8 + (-1) ** step * (1 + step // 3), 20 + 5 * step) for step in range(12)))
    c.box("hy"[c.frame], 7, 2, 2, 2)


@Fitting((2, 4), AIR, 0.07, "floor", frames=4, ticks=9, variants=1)
def flag(c: Canvas) -> None:
    c.columns("31", 4, 3, 61)
    for x in range(22):
        ripple = (0, 0, 1, 2, 2, 2, 1, 0)[(x // 2 - 2 * c.frame) % 8] * (x > 2)
        c.rows("dddttdddaaaa" if ripple else "eeetteeedddd", 6 + x, 5 + ripple + x // 8, 1)


@Fitting((2, 1), GROUND, 0.05, "surface", variants=1)
def floor_grille(c: Canvas) -> None:
    c.bevel("541", 4, 8, 24, 7)
    c.rows("1.1", 6, 10, 20)


@Fitting((2, 2), CORE, 0.007, frames=3, ticks=6, variants=1)
def air_handler(c: Canvas) -> None:
    c.bevel("320", 1, 1, 30, 30)
    c.rows("0." * 10, 6, 7, 20)


@Fitting((3, 2), CORE, 0.005, variants=2)
def walled_up_archive(c: Canvas) -> None:
    """Packed solid: a hollow would look like a secret room."""
    c.bevel("002", 2, 2, 43, 28)
    for x in range(4, 44, 10):
        for y in (4, 12, 20):
            c.bevel(c.pick(("us0", "us0", "bus", "210")), x, y, 9, 8)
            c.box("2", x + 3, y + 3, 3, 2)


@Fitting((2, 1), CORE, 0.007, variants=1)
def mouse_hole(c: Canvas) -> None:
    c.oval("0", 4, 2, 24, 24)
    c.oval("3", 11, 10, 9, 6)
    c.disc("4", 19, 10, 2)
    c.line("w", (11, 14), (8, 13), (7, 10))
    c.box("3", 19, 12, 4, 2)
