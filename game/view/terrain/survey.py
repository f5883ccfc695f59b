"""The tiles around a chunk, and what kind of place each one is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.stage.fields import TILE
from game.stage.tilemap import BACKDROP, OVERLAY, SHADOW, TILE_BITS, Cells, Tile
from game.view.terrain.noise import Mask

CHUNK = 8  # tiles along a side
CHUNK_PIXELS = CHUNK * TILE
REACH = 2 * CHUNK  # no tile has a say in the look of one further away than this
SPAN = CHUNK + 2 * REACH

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


class Joins(NamedTuple):
    """The sides on which a tile carries on into another of its kind."""

    left: bool
    right: bool
    up: bool
    down: bool


def cells_around(cells: Cells, column: int, row: int) -> Cells:
    """A chunk and `REACH` tiles all round. The sides are walls; top and bottom go on for ever."""
    height, width = cells.shape
    xs = np.arange(column * CHUNK - REACH, (column + 1) * CHUNK + REACH)
    ys = np.arange(row * CHUNK - REACH, (row + 1) * CHUNK + REACH)
    around = cells.take(ys, 0, mode="clip").take(xs, 1, mode="clip")
    if ys[0] < 0 or ys[-1] >= height:
        tiles = around & TILE_BITS
        endless = (tiles == Tile.GROUND.value) | (tiles == Tile.LAVA.value)
        around[((ys < 0) | (ys >= height))[:, None] & ~endless] &= BACKDROP | OVERLAY
    if xs[0] < 0 or xs[-1] >= width:
        around[:, (xs < 0) | (xs >= width)] = Tile.GROUND.value
    return around


def near(grid: NDArray[np.generic], margin: int) -> tuple[slice, slice]:
    """The part of a grid centred on a chunk that is within `margin` tiles of the chunk."""
    start = (len(grid) - CHUNK) // 2 - margin
    return (slice(start, start + CHUNK + 2 * margin),) * 2


def grown(mask: Mask) -> Mask:
    """A mask and its eight neighbours."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    tall = wide.copy()
    tall[1:] |= wide[:-1]
    tall[:-1] |= wide[1:]
    return tall


def magnified(mask: Mask, factor: int = TILE) -> Mask:
    return mask.repeat(factor, 1).repeat(factor, 0)


def _zones_of(cell: int) -> int:
    tile = cell & TILE_BITS
    place = GROUND if tile == Tile.GROUND else PAPER if cell & BACKDROP else SKY
    return place | (OPEN if tile == Tile.EMPTY else 0) | (DARK if cell & SHADOW else LIT) | BAY


_ZONES = np.array([_zones_of(cell) for cell in range(2 * OVERLAY)], np.uint16)


class Survey:
    """Grids of `SPAN` tiles a side, centred on the chunk whose first tile is (`left`, `top`)."""

    def __init__(self, around: Cells, column: int, row: int, bay: int) -> None:
        self.column, self.row = column, row
        self.left, self.top = column * CHUNK, row * CHUNK
        self.tiles: Cells = around & np.uint8(TILE_BITS)
        self.ground: Mask = self.tiles == Tile.GROUND.value
        self.backdrop: Mask = (around & BACKDROP) != 0
        self.zones: NDArray[np.uint16] = _ZONES.take(around)
        self.zones |= ~grown(~self.ground) * np.uint16(CORE)
        self.zones[:-1] |= self.ground[1:] * np.uint16(ON_FLOOR)
        self.zones[1:] |= self.ground[:-1] * np.uint16(UNDER_CEILING)
        pillars = np.s_[:, (REACH - self.left) % bay :: bay]
        self.zones[pillars] ^= self.backdrop[pillars] * np.uint16(BAY)
        self.nearby: list[list[int]] = self.zones[near(self.zones, 1)].tolist()
