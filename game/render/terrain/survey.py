"""The tiles around a chunk, and what kind of place each one is."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.arithmetic import clamped
from game.formats.fields import TILE
from game.formats.tilemap import BACKDROP, OVERLAY, SHADOW, TILE_MASK, Cells, Tile
from game.render.terrain.board import CHUNK, EVERYWHERE, REACH, SPAN, Board, beside, box, spread
from game.render.terrain.canvas import looked_up
from game.render.terrain.noise import Mask

CHUNK_PIXELS = CHUNK * TILE
PILLAR_EVERY = 8  # tiles

# Zones: flags that fittings and runs ask of the tiles they cover.
OPEN = 1 << 0  # nothing here, indoors or out
SKY = 1 << 1  # no backdrop and no ground
PAPER = 1 << 2  # backdrop that can be seen
BAY = 1 << 3  # between two pillars
GROUND = 1 << 4
CORE = 1 << 5  # ground with ground on all eight sides
ON_FLOOR = 1 << 6
UNDER_CEILING = 1 << 7
LIT = 1 << 8
DARK = 1 << 9
WALL = OPEN | PAPER | BAY
AIR = OPEN | SKY
ROOM = OPEN | BAY

# What a cell of the first or the last row becomes beyond it.
_BEYOND = bytes(
    cell if cell & TILE_MASK in (Tile.GROUND, Tile.LAVA) else cell & (BACKDROP | OVERLAY)
    for cell in range(256)
)


class Joins(NamedTuple):
    """The sides on which a tile carries on into another of its kind."""

    left: bool
    right: bool
    up: bool
    down: bool

    def ends(self, left: int, right: int) -> list[int]:
        """Of two places, those on a side where it does not carry on."""
        return [left] * (not self.left) + [right] * (not self.right)


def cells_around(cells: Cells, column: int, row: int) -> Cells:
    """A chunk and `REACH` tiles all round. The sides are walls; top and bottom go on for ever."""
    height, width = cells.shape
    left, top = column * CHUNK - REACH, row * CHUNK - REACH
    if 0 <= left <= width - SPAN and 0 <= top <= height - SPAN:
        return cells[top : top + SPAN, left : left + SPAN].copy()
    first, last = (clamped(x, 0, width) for x in (left, left + SPAN))
    ys = np.arange(top, top + SPAN)
    strip = cells[:, first:last].take(ys, 0, mode="clip")
    if top < 0 or top + SPAN > height:
        strip = np.where(((ys < 0) | (ys >= height))[:, None], looked_up(strip, _BEYOND), strip)
    around = np.full((SPAN, SPAN), Tile.GROUND.value, np.uint8)
    around[:, first - left : last - left] = strip
    return around


def grown(mask: Mask) -> Mask:
    """A mask and its eight neighbours."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    tall = wide.copy()
    tall[1:] |= wide[:-1]
    tall[:-1] |= wide[1:]
    return tall


def magnified(mask: Mask) -> Mask:
    return mask.repeat(TILE, 1).repeat(TILE, 0)


@cache
def _digits(bits: int, value: int) -> bytes:
    """Translates a cell to "1" if those of its bits make the value, and else to "0"."""
    return bytes(b"01"[cell & bits == value] for cell in range(256))


@cache
def _pillars(first: int) -> Board:
    return sum(box(x, 0, x + 1, SPAN) for x in range(first, SPAN, PILLAR_EVERY))


class Survey:
    """`SPAN` tiles a side, centred on the chunk whose first tile is (`left`, `top`)."""

    def __init__(self, around: Cells, column: int, row: int) -> None:
        self.column, self.row = column, row
        self.left, self.top = column * CHUNK, row * CHUNK
        self.cells = around
        self.tiles: Cells = around & np.uint8(TILE_MASK)
        self._backward, self._kinds = around.tobytes()[::-1], self.tiles.tobytes()
        self.ground = ground = self.where(Tile.GROUND)
        self.backdrop = backdrop = self._board(BACKDROP, BACKDROP)
        dark = self._board(SHADOW, SHADOW)
        self._zones = {
            OPEN: self.where(Tile.EMPTY),
            SKY: EVERYWHERE ^ (backdrop | ground),
            PAPER: backdrop & ~ground,
            BAY: EVERYWHERE ^ (backdrop & _pillars((REACH - self.left) % PILLAR_EVERY)),
            GROUND: ground,
            CORE: EVERYWHERE ^ spread(EVERYWHERE ^ ground),
            ON_FLOOR: beside(ground, 0, 1),
            UNDER_CEILING: beside(ground, 0, -1),
            LIT: EVERYWHERE ^ dark,
            DARK: dark,
            0: EVERYWHERE,
        }

    def near(self, margin: int) -> Cells:
        """The chunk's tiles, and so many all round."""
        return self.tiles[REACH - margin : margin - REACH, REACH - margin : margin - REACH]

    def where(self, tile: Tile) -> Board:
        return self._board(TILE_MASK, tile) if tile in self._kinds else 0

    def zone(self, flags: int) -> Board:
        """The tiles that have all of these flags."""
        if flags not in self._zones:
            lowest = flags & -flags
            self._zones[flags] = self._zones[lowest] & self.zone(flags ^ lowest)
        return self._zones[flags]

    def _board(self, bits: int, value: int) -> Board:
        return int(self._backward.translate(_digits(bits, value)), 2)
