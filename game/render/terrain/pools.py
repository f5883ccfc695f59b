"""Pools of light: stepped discs, cut by walls, and added to a chunk's light map."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.assets.palette import Colour
from game.engine.sight import OPAQUE, Box, Point
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, TILE_MASK, Cells
from game.render.sightlines import cut_to, disc, merged, square, unblocked
from game.render.terrain.canvas import looked_up
from game.render.terrain.grade import light_of
from game.render.terrain.noise import Bytes

# The level of light in each band, from the centre out. Only a lamp's ends in a hard edge.
Bands = tuple[int, ...]
SOFT: Bands = 3, 2, 1
BRIGHT: Bands = 4, 3, 2, 1
LAMPLIGHT: Bands = 5, 4, 3

_RIM = 5  # pixels of a wall's face that catch the light
# Overlay passes for ground, or a glow would give its secret away.
_STOPS_GLOW = bytes(
    bool(cell & OVERLAY or OPAQUE.ljust(16, b"\0")[cell & TILE_MASK]) for cell in range(256)
)


class Pool(NamedTuple):
    x: int
    y: int
    radius: int
    colour: Colour
    bands: Bands
    walls: tuple[Box, ...]  # measured from its centre

    @property
    def bounds(self) -> Rect:
        x, y, radius = self[:3]
        return Rect(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)


def pool_among(cells: Cells, x: int, y: int, radius: int, colour: Colour, bands: Bands) -> Pool:
    """A glow at a pixel of these cells. It shines out of the tile that it is in."""
    left, top = max(x - radius, 0) // TILE, max(y - radius, 0) // TILE
    near = cells[top : max((y + radius) // TILE + 1, 0), left : max((x + radius) // TILE + 1, 0)]
    stops, at = near.tobytes().translate(_STOPS_GLOW), (x - left * TILE, y - top * TILE)
    return Pool(x, y, radius, colour, bands, _walls(stops, near.shape[1] or 1, at, radius))


@lru_cache(maxsize=256)  # a glow reaches several chunks, and many have the same walls round them
def _walls(stops: bytes, width: int, at: Point, radius: int) -> tuple[Box, ...]:
    lines = [bytearray(stops[first : first + width]) for first in range(0, len(stops), width)]
    return cut_to(merged(lines, 0, 0, (at[0] // TILE, at[1] // TILE)), at, square(radius))


def pour(light: Bytes, area: Rect, pools: Iterable[Pool]) -> None:
    """Into the light map of an area. Where pools meet, the brighter band wins."""
    for pool in pools:
        if both := (bounds := pool.bounds).clip(area):
            part = light[slices(both, area)]
            np.maximum(part, _light_map(*pool[2:])[slices(both, bounds)], out=part)


def slices(part: Rect, whole: Rect) -> tuple[slice, slice]:
    x, y, width, height = part.move(-whole.x, -whole.y)
    return slice(y, y + height), slice(x, x + width)


@lru_cache(maxsize=128)
def _light_map(radius: int, colour: Colour, bands: Bands, walls: tuple[Box, ...]) -> Bytes:
    whole = _disc(radius, colour, bands)
    if not walls:
        return whole
    seen = unblocked(square(radius), walls)
    lit = seen.copy()
    for wall in walls:
        left, top, right, bottom = (edge + radius for edge in wall)
        across, down = slice(left, right), slice(top, bottom)
        if top > radius:
            lit[top : top + _RIM, across] |= seen[top - 1, across]
        elif bottom <= radius:
            lit[max(bottom - _RIM, top) : bottom, across] |= seen[bottom, across]
        if left > radius:
            lit[down, left : left + _RIM] |= seen[down, left - 1, None]
        elif right <= radius:
            lit[down, max(right - _RIM, left) : right] |= seen[down, right, None]
    cut: Bytes = whole * lit.view(np.uint8)
    return cut


@lru_cache(maxsize=48)
def _disc(radius: int, colour: Colour, bands: Bands) -> Bytes:
    levels = 0, *bands, bands[-1]
    return looked_up(disc(radius, len(bands)), bytes(light_of(colour, n) for n in levels))
