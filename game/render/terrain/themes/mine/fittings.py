"""What the miners left behind, and what they had not dug out yet."""

from game.render.terrain.canvas import HOLE, Canvas, art
from game.render.terrain.survey import BAY, CORE, DARK, GROUND, LIT, OPEN, PAPER, ROOM, WALL
from game.render.terrain.theme import Fitting
from game.render.terrain.themes.common import cobweb, polar


def crystals(c: Canvas, codes: str, x: int, y: int, size: int) -> None:
    """Blunt prisms fanning upward: nothing harmless is as sharp or as bright as spikes are."""
    lit, face, shade, outline = tuple(codes)
    for lean in (-1, 1, -0.5, 0.5, 0):
        angle, length = -1.57 + lean * 0.8 + c.roll(-1, 1) / 10, size * (1 - abs(lean) * 0.42)
        tip, neck = polar(x, y, length, angle), polar(x, y, length - 3, angle)
        left, right = (polar(*neck, size / 9 + 1, angle + turn) for turn in (-1.57, 1.57))
        c.line(outline, (x - 2, y), left, tip, right, (x + 2, y), width=3)
        c.shape(shade, (x - 2, y), left, tip, right, (x + 2, y))
        c.shape(face, (x - 2, y), left, tip, (x, y))
        c.line(lit, left, tip)


@Fitting((2, 2), OPEN | LIT, 0.1, "floor", glow="cyan")
def bluecrystals(c: Canvas) -> None:
    crystals(c, "ted0", 16, 32, c.vary((22, 16, 26)))


@Fitting((2, 2), WALL | LIT, 0.03, glow="pink")
def rosecrystals(c: Canvas) -> None:
    c.line("0", (1, 29), (9, 24), (18, 26), (30, 21), width=3)
    crystals(c, "kzw0", 21, 25, c.vary((18, 14, 21)))
    crystals(c, "kzw0", 9, 26, 11)


@Fitting((3, 3), ROOM | LIT, 0.12, "floor", glow="cyan")
def toadstools(c: Canvas) -> None:
    for x, top, half in ((22 + c.roll(-2, 2), c.roll(8, 14), 13), (36, 28, 8), (9, 33, 6)):
        c.line("3", (x, top + 4), (x + 2, (top + 48) // 2), (x, 47), width=2 + half // 6)
        c.shape("e", *(polar(x, top + half * 0.7, half, -step * 0.3927) for step in range(9)))
        c.oval("a", x - half, top + half * 7 // 10 - 1, 2 * half + 1, 4)
        c.columns("t." * half, x - half + 1, top + half * 7 // 10, 2)
        c.scatter("ttc", x - half // 2, top - 1, half + 2, half // 2 + 1, half // 2 + 1)


@Fitting((1, 2), WALL | LIT, 0.2, "floor", lift=2, frames=4, ticks=9, variants=1, glow="warm")
def lantern(c: Canvas) -> None:
    c.line("4", (3, 8), (3, 5), (8, 5), (8, 10))
    c.shape("0", (7, 10), (9, 10), (12, 13), (11, 22), (5, 22), (4, 13))
    c.box("h", 6, 14, 5, 7)
    c.oval("mnmn"[c.frame], 7, 15 + c.frame % 3 % 2, 3, 5)


@Fitting((4, 1), WALL | LIT, 0.2, "ceiling", variants=2, glow="warm")
def festoon(c: Canvas) -> None:
    c.cable("0", 0, 63, 2, 7)
    for x, y in ((10, 6), (24, 9), (38, 9), (52, 6)):
        c.rows("3" + c.pick(("fn", "fn", "32")), x, y + 1, 2)


@Fitting((2, 2), ROOM, 0.08, "floor", variants=2)
def ore_cart(c: Canvas) -> None:
    for x in range(8, 25, 4):
        y = 13 + abs(x - 16) // 2
        c.disc("2", x, y, 4)
        c.box(c.vary(("te", "nh"))[x % 8 // 4], x - 1, y - 2, 2, 2)
    c.shape("0", (2, 16), (29, 16), (26, 27), (5, 27))
    c.shape("3", (3, 17), (28, 17), (25, 26), (6, 26))
    c.columns("2......2......2", 8, 17, 10)
    c.scatter("bu", 6, 18, 20, 8, 16)
    for x in (10, 22):
        c.rings(x, 28, ("0", 4), ("4", 3, 1))


@Fitting((3, 3), WALL, 0.1, "floor", variants=2)
def boarded_adit(c: Canvas) -> None:
    c.oval("1", 6, 8, 36, 60)
    c.oval("0", 10, 13, 28, 60)
    for x in (4, 39):
        c.columns("buus0", x, 8, 40)
    c.line("u", (1, 9), (24, 4), (46, 9), width=4)
    for y, lean in ((17, 5), (31, -6), (36, 4)):
        c.line("s", (4, y + 1), (43, y + lean + 1), width=4)
        c.line("u", (4, y), (43, y + lean), width=3)
    if c.variant:
        c.columns("h..h", 22, 24)


@Fitting((5, 4), PAPER | BAY | LIT, 0.2, grid=(8, 3), phase=(2, 0))
def breach(c: Canvas) -> None:
    rim = [polar(0, 0, c.roll(23, 30), step * 0.349) for step in range(18)]
    for code, scale, dy in (("3", 1, 1), ("0", 1, 0), ("1", 0.92, 1), (HOLE, 0.84, 1)):
        c.shape(code, *((40 + round(x * scale * 1.3), 31 + dy + round(y * scale)) for x, y in rim))


@Fitting((3, 3), WALL, 0.015, frames=4, ticks=14, variants=1)
def winding_wheel(c: Canvas) -> None:
    c.line("u", (12, 47), (24, 22), (36, 47), width=3)
    for spoke in range(6):
        c.line("3", (24, 22), polar(24, 22, 18, (spoke + c.frame / 4) * 1.047), width=2)
    c.rings(24, 22, ("0", 21, 4), ("b", 20, 2), ("4", 3))


@Fitting((2, 2), WALL, 0.08, "floor", variants=1)
def tools(c: Canvas) -> None:
    c.line("b", (5, 31), (12, 13))
    c.line("4", (5, 13), (9, 11), (14, 12), (18, 17), width=2)
    c.line("b", (25, 25), (22, 10))
    c.shape("3", (22, 25), (27, 24), (29, 29), (26, 31), (23, 30))


@Fitting((2, 1), WALL, 0.03)
def wall_ore(c: Canvas) -> None:
    for x in range(3, 28, 4):
        y = 4 + x // 5 + c.roll(-2, 2)
        c.bevel(c.vary(("ed0", "hb0", "430")), x, y, c.roll(3, 4), 3)


@Fitting((3, 2), WALL, 0.015, variants=2)
def cave_painting(c: Canvas) -> None:
    c.stamp(c.vary(art("mine", "painting")), 8, 8)


@Fitting((3, 3), OPEN | LIT, 0.07, "ceiling", frames=4, ticks=22)
def glow_worms(c: Canvas) -> None:
    for x in range(3, 46, 4):
        length = c.roll(6, 40 - abs(x - 24))
        c.box("d", x, 0, 1, length)
        for y in range(length, 3, -c.roll(6, 9)):
            c.box(c.twinkle("eettc"), x, y)


@Fitting((2, 4), WALL, 0.06, "floor", variants=1)
def cribbing(c: Canvas) -> None:
    for y in (6, 34):
        c.line("u", (4, y), (27, y + 27), width=3)
        c.line("s", (27, y + 1), (4, y + 28), width=4)
        c.line("u", (27, y), (4, y + 27), width=3)
    for x in (2, 25):
        c.columns("buus0", x, 2 + x // 8, 62)


@Fitting((1, 3), OPEN, 0.04, "ceiling")
def hoist_chain(c: Canvas) -> None:
    end = c.vary((20, 28, 36))
    for y in range(0, end, 4):
        c.outline("3", 6, y, 3, 3)
        c.box("4", 7, y + 2, 1, 3)
    c.line("4", (7, end), (7, end + 3), (10, end + 5), (9, end + 8), (5, end + 8), (4, end + 6))


@Fitting((2, 3), OPEN, 0.12, "ceiling", frames=8, ticks=6)
def stalactites(c: Canvas) -> None:
    for x, half, length in ((7, 5, c.roll(9, 15)), (25, 5, c.roll(8, 17)), (16, 6, 24)):
        shaded = (x + half, 0), (x + 2, length * 2 // 3), (x + 1, length)
        c.shape("u", (x - half, 0), *shaded, (x - 1, length))
        c.line("b", (x - half, 0), (x - 1, length - 1))
        c.line("s", *shaded)
    c.box("t", 16, 25 + (0, 0, 0, 1, 3, 7, 13, 21)[c.frame], 1, 2)


@Fitting((1, 1), OPEN, 0.05, "ceiling", frames=4, ticks=45, variants=1)
def bat(c: Canvas) -> None:
    c.stamp(art("mine", "bat")[c.frame], 3, 0)


old_web = Fitting((2, 1), OPEN | DARK, 0.4, "ceiling", variants=1)(cobweb)


@Fitting((1, 1), GROUND, 0.02)
def nuggets(c: Canvas) -> None:
    for _ in range(3):
        c.bevel("nhs", c.roll(3, 9), c.roll(4, 10), c.roll(3, 4), 3)


@Fitting((3, 2), CORE, 0.008, frames=4, ticks=20)
def geode(c: Canvas) -> None:
    rim = [polar(0, 0, c.roll(11, 14), step * 0.628) for step in range(10)]
    for code, scale in (("0", 1.1), ("b", 1), ("0", 0.86)):
        c.shape(code, *((24 + round(x * scale * 1.4), 16 + round(y * scale)) for x, y in rim))
    codes = c.vary(("ted0", "zws0", "ted0"))
    crystals(c, codes, 19, 25, 14)
    crystals(c, codes, 30, 24, 10)
    c.box("7", c.twinkle(range(15, 32)), c.twinkle(range(14, 22)))


@Fitting((2, 2), CORE, 0.007, variants=1)
def ammonite(c: Canvas) -> None:
    whorl = [polar(14, 15, 14 * 0.955**step, 0.9 - step * 0.35) for step in range(48)]
    c.shape("3", *whorl[:19])
    for outer, inner in zip(whorl, whorl[18:], strict=False):
        c.line("2", outer, inner)
    c.line("4", *((x - 1, y - 1) for x, y in whorl))
    c.line("0", *whorl)


@Fitting((5, 2), CORE, 0.003, variants=1)
def leviathan(c: Canvas) -> None:
    spine = [(20 + 5 * step, 9 + (step - 3) ** 2 // 5) for step in range(12)]
    c.line("3", *spine, width=2)
    for step, (x, y) in enumerate(spine[1:9]):
        c.line("3", (x, y - 3), (x + 2, y + 5), (x, y + 17 - 2 * step), width=2)
        c.line("4", (x, y - 3), (x + 1, y + 3))
    c.shape("4", (2, 13), (10, 6), (19, 6), (21, 14), (14, 16), (3, 16))
    c.line("3", (5, 22), (14, 20), (19, 15), width=2)
    c.disc("0", 14, 10, 2)
    c.columns("4.4.4.4", 4, 17, 2)
