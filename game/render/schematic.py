"""The world as a hacker sees it: dimmed to a blueprint, with its walls traced."""

from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.assets.palette import ABYSS, ORANGE, PETROL, TEAL, Colour
from game.engine.scalars import Rows
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, TILE_MASK, Cells, Tile
from game.render.frame import ViewFrame
from game.render.textart import blank, quick

TINT: Colour = (0, 20, 26)
DIMMEST = 164  # alpha
_LAST = TILE - 1
_NW, _NE, _SW, _SE = (0, 0), (_LAST, 0), (0, _LAST), (_LAST, _LAST)
_EDGES = (_NW, _NE), (_SW, _SE), (_NW, _SW), (_NE, _SE)
_SHAPES = {
    Tile.RAMP: [_SW, _NE],
    Tile.RAMP_LEFT: [_NW, _SE],
    Tile.PLATFORM: [_NW, _NE],
    Tile.GLASS: [(4, 11), (11, 4)],
    Tile.LADDER: [(3, 0), (3, _LAST), (3, 8), (12, 8), (12, 0), (12, _LAST)],
    Tile.VENT: [(0, 7), (_LAST, 7)],
    Tile.SPIKES: [_SW, (4, 6), (8, _LAST), (12, 6), _SE],
    Tile.LAVA: [(0, 4), (4, 2), (8, 4), (12, 2), (_LAST, 4)],
}
_IS_GAP = np.array([tile not in (Tile.GROUND, Tile.RAMP, Tile.RAMP_LEFT) for tile in Tile])
_WALL = 16  # plus a bit for each edge that is in the open


class Schematic:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._traced = lru_cache(maxsize=1)(self._trace)

    def draw(self, frame: ViewFrame, strength: float) -> None:
        view = frame.view
        veil, left = _veil(view.width + TILE), -(view.left % TILE)
        veil.set_alpha(round(DIMMEST * strength))
        frame.surface.fblits(
            (veil, (left, y)) for y in range(-(view.top % TILE), view.height, TILE)
        )
        if strength > 0.5:
            edges = (edge // TILE for edge in (*view.topleft, *view.bottomright))
            pictures, xs, ys = self._traced(*edges)
            places = zip((xs - view.left).tolist(), (ys - view.top).tolist(), strict=True)
            frame.surface.fblits(zip(pictures, places, strict=True))

    def _trace(
        self, left: int, top: int, right: int, bottom: int
    ) -> tuple[list[Surface], Rows, Rows]:
        rows, columns = np.arange(top - 1, bottom + 2), np.arange(left - 1, right + 2)
        cells = self._cells.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
        # Overlay passes for ground here too, or a held key would give every secret away.
        tiles = np.where(cells & OVERLAY, Tile.GROUND.value, cells & TILE_MASK)
        gap = _IS_GAP[tiles]
        edges = gap[:-2, 1:-1] + 2 * gap[2:, 1:-1] + 4 * gap[1:-1, :-2] + 8 * gap[1:-1, 2:]
        tiles = tiles[1:-1, 1:-1]
        kinds = np.where(tiles == Tile.GROUND.value, (_WALL + edges) * (edges > 0), tiles)
        ys, xs = kinds.nonzero()
        return [*map(_tile, kinds[ys, xs].tolist())], (xs + left) * TILE, (ys + top) * TILE


@cache
def _tile(kind: int) -> Surface:
    surface = blank(TILE, TILE)
    if kind >= _WALL:
        for bit, edge in enumerate(_EDGES):
            if kind >> bit & 1:
                pygame.draw.line(surface, TEAL, *edge)
    else:
        deadly, width = kind in (Tile.SPIKES, Tile.LAVA), 3 if kind == Tile.LAVA else 1
        pygame.draw.lines(surface, ORANGE if deadly else TEAL, False, _SHAPES[Tile(kind)], width)
    return quick(surface)


@lru_cache(maxsize=1)
def _veil(width: int) -> Surface:
    """Over one row of tiles."""
    surface = Surface((width, TILE))
    surface.fill(TINT)
    surface.fill(ABYSS, (0, 0, width, 1))
    for x in range(0, width, TILE):
        surface.fill(ABYSS, (x, 0, 1, TILE))
        surface.set_at((x, 0), PETROL)
    return surface
