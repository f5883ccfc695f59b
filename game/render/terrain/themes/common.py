"""Strokes that more than one theme uses."""

from math import cos, pi, sin

import numpy as np

from game.formats.fields import TILE
from game.render.terrain.canvas import Canvas, art, codes_of
from game.render.terrain.noise import bayer, static
from game.render.terrain.survey import ON_FLOOR, OPEN, UNDER_CEILING, Joins
from game.render.terrain.theme import TileRun


def litter(theme: str, name: str, one_in: int, *, hanging: bool = False) -> TileRun:
    """Now and then, something small on the floor or the ceiling of a tile."""

    def draw(c: Canvas, joins: Joins) -> None:
        if c.roll(1, one_in) == 1:
            thing = c.pick(art(theme, name))
            c.stamp(thing, c.roll(0, TILE - thing.width), 0 if hanging else TILE - thing.height)

    return TileRun(draw, OPEN | (UNDER_CEILING if hanging else ON_FLOOR), variants=12)


def pipe(c: Canvas, joins: Joins, codes: str, y: int) -> None:
    """A level pipe, shaded from top to bottom, that turns into the wall where it ends."""
    left, right = 0 if joins.left else 4, TILE if joins.right else TILE - 4
    c.rows(codes, left, y, right - left)
    for x in joins.ends(2, 11) or [6] * (c.roll(0, 2) == 0):
        c.rows(codes[0] + codes[:2] + codes[1:], x, y - 1, 3)
        c.box(codes[-1], x + 3, y, 1, len(codes))


def riser(c: Canvas, joins: Joins, codes: str, x: int) -> None:
    """A `pipe` that stands up."""
    level = Canvas(TILE, TILE, c.roll(0, 99))
    pipe(level, Joins(joins.up, joins.down, False, False), codes, x)
    c.stamp(Canvas.of(level.pixels.T), 0, 0)


def pane(c: Canvas, joins: Joins, lit: str, shaded: str) -> None:
    """Glass, mostly see-through. `lit` and `shaded` are the colours of its rim."""
    c.dither("e", 0, 0, TILE, TILE, 4)
    if c.roll(0, 1):
        c.line("t", (3, 12), (12, 3))
        c.line("c", (6, 12), (11, 7))
    else:
        c.line("t", (4, 8), (8, 4))
    if not joins.right:
        c.columns("t" + shaded, TILE - 2, 0, TILE)
    if not joins.down:
        c.rows("t" + shaded, 0, TILE - 2, TILE)
    if not joins.left:
        c.columns(lit + "t", 0, 0, TILE)
    if not joins.up:
        c.rows(lit + "c", 0, 0, TILE)


def crawlway(c: Canvas, joins: Joins, inside: str, lid: str) -> None:
    """A vent: the lower rows of its lid, a ribbed passage, and a warning at each mouth."""
    c.rows(lid, 0, 8 - len(lid), TILE)
    c.box(inside[0], 0, 8, TILE, 8)
    for x in (3, 11):
        c.box(inside[1], x, 10, 1, 6)
    for x in joins.ends(0, 13):
        c.rows("m0m0mm", x, 2, 3)


def glyph(c: Canvas, code: str, x: int, y: int, size: int = 7) -> None:
    """A character in a script that nobody can read, so that no sign is taken for a hint."""
    last, middle = size - 1, size // 2
    c.box(code, x, y + c.pick((0, 0, 1)), size, 1)
    c.box(code, x + c.pick((1, middle, last - 1)), y, 1, size)
    match c.roll(0, 3):
        case 0:
            c.outline(code, x + 1, y + middle, last - 1, size - middle)
        case 1:
            c.line(code, (x, y + last), (x + middle, y + middle), (x + last, y + last))
        case 2:
            c.line(code, (x, y + middle), (x + last, y + middle), (x + last, y + last))
        case _:
            c.box(code, x, y + last, size, 1)
            c.box(code, x + last, y + middle - 1, 1, 2)


def halo(c: Canvas, code: str, around: str, over: str) -> None:
    """Bleed light from the pixels of one colour onto their neighbours of another."""
    lit = c.where(around)
    beside = np.roll(lit, 1, 0) | np.roll(lit, -1, 0) | np.roll(lit, 1, 1) | np.roll(lit, -1, 1)
    c.fill(code, beside & c.where(over))


def fan(c: Canvas, codes: str, x: int, y: int, radius: int, frames: int) -> None:
    """Four blades turning in a well. `codes` are the rim, the blades and the well."""
    c.disc(codes[2], x, y, radius)
    for blade in range(4):
        angle = (blade + c.frame / frames) * pi / 2
        tips = (polar(x - 0.5, y - 0.5, radius - 1.5, angle + lag) for lag in (0, 0.35, 0.7))
        c.shape(codes[1], (x, y), *tips)
    c.rings(x, y, (codes[0], radius, 1), (codes[0], max(radius // 5, 1)))


def polar(x: float, y: float, radius: float, angle: float) -> tuple[int, int]:
    return round(x + radius * cos(angle)), round(y + radius * sin(angle))


def cobweb(c: Canvas) -> None:
    middle, reach = c.width // 2, c.height - 3
    spokes = [pi * turn / 5 for turn in range(6)]
    for angle in spokes[1:-1]:
        c.line("4", (middle, 0), polar(middle, 0, reach, angle))
    for radius in range(4, reach, 4):
        c.line("3", *(polar(middle, 0, radius, angle) for angle in spokes))


def arc(c: Canvas, code: str, left: int, right: int, y: int, swing: int) -> None:
    """A spark that jumps differently in each frame."""
    bends = [(x, y - c.twinkle(range(swing + 1))) for x in range(left + 2, right - 1, 2)]
    c.line(code, (left, y), *bends, (right, y))


def lit_windows(c: Canvas, wall: str, codes: str, size: tuple[int, int], share: int) -> None:
    """Rows of windows, of which `share` in 256 are lit, inside all that is of colour `wall`."""
    body = c.where(wall)
    inside = body & np.roll(body, 2, 1) & np.roll(body, -2, 1) & np.roll(body, 4, 0)
    across, down = size[0] + 1 + size[0] // 2, size[1] + 2
    columns, rows = c.width // across + 1, c.height // down + 1
    lots = static(columns, rows, c.roll(0, 99)) // 2
    lots += static(columns // 4 + 1, rows, 9).repeat(4, 1)[:, :columns] // 2
    choice = codes_of(codes).take(lots % len(codes)) * (lots < share)
    cells = np.zeros((rows, down, columns, across), np.uint8)
    cells[:, : size[1], :, : size[0]] = choice[:, None, :, None]
    panes = cells.reshape(rows * down, -1)[: c.height, : c.width]
    np.copyto(c.pixels, panes, where=inside & (panes > 0))


def fog(c: Canvas, code: str, top: int, depth: int) -> None:
    """Fade all that is drawn into one colour, from row `top` to `depth` rows below it."""
    thickness = (np.arange(c.height, dtype=np.int32)[:, None] - top) * 8 // depth * 2
    c.fill(code, (thickness > bayer(c.width, c.height)) & ~c.where("."))
