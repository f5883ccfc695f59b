"""Terrain in flat colours: the stage as it is stored, for maps and for comparison."""

from functools import cache

import numpy as np
from pygame import Surface

from game.formats.fields import TILE
from game.formats.tilemap import BACKDROP, OVERLAY, SHADOW, TILE_MASK, WATER, Cells, Tile
from game.render.terrain.canvas import Canvas
from game.render.terrain.ground import assembled, shapes
from game.render.terrain.noise import Bytes

_COLOURS = {
    Tile.GROUND: "5", Tile.RAMP: "5", Tile.RAMP_LEFT: "5", Tile.VENT: "6", Tile.GLASS: "t",
    Tile.PLATFORM: "n", Tile.LADDER: "h", Tile.SPIKES: "8", Tile.LAVA: "o",
}  # fmt: skip


def plain_picture(cells: Cells, tile_pixels: int = TILE) -> Surface:
    """Some cells at any size of tile. Where there is nothing, it is see-through."""
    return Canvas.of(assembled(_tiles(tile_pixels), cells)).surface()


@cache
def _tiles(size: int) -> Bytes:
    """A picture for each value that a cell can have."""
    forms = shapes()[: TILE_MASK + 1].copy()
    forms[[Tile.GLASS, Tile.LAVA]] = True
    forms[Tile.PLATFORM, : TILE // 4] = True
    forms[Tile.LADDER, :, 4:-4] = True
    forms[Tile.SPIKES, TILE // 2 :] = True
    samples = np.arange(size) * TILE // size
    forms = forms[:, samples[:, None], samples]
    for tile in _COLOURS:
        forms[tile, -1] |= not forms[tile].any()  # too small for its shape, but never unseen
    table = np.zeros((2 * WATER, size, size), np.uint8)
    for cell, picture in enumerate(table):
        layer = "4" if cell & OVERLAY else "0" if cell & SHADOW else "2" if cell & BACKDROP else "."
        picture[...] = ord("e" if cell & WATER else layer)
    for tile, code in _COLOURS.items():
        table[tile :: TILE_MASK + 1, forms[tile]] = ord(code)
    return table
