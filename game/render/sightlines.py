"""Which pixels can be seen from a point: `engine.sight`'s rule, for a whole area at once.

Places are measured from the eye. Pixel centres are even numbers of half pixels and the corners of
walls are odd ones, so every test is exact.
"""

import re
from functools import lru_cache
from itertools import groupby

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.assets.palette import Colour
from game.engine.grid import MARGIN, TileGrid
from game.engine.sight import OPAQUE, Box, Point
from game.formats.fields import TILE

Mask = NDArray[np.bool_]  # indexed [y, x]
Shades = NDArray[np.uint8]  # 0 for none

_RUN = re.compile(b"\x01+")
_IS_OPAQUE = OPAQUE.ljust(256, b"\0")


class Walls:
    """A grid's opaque tiles, as few rectangles."""

    def __init__(self, grid: TileGrid) -> None:
        self._grid, self._revisions = grid, grid.column_revisions.data
        self._merged = lru_cache(maxsize=256)(self._merge)
        self._cut = lru_cache(maxsize=256)(self._cut_out)

    def around(self, eye: Point, area: Box) -> tuple[Box, ...]:
        """Those in an area that holds the eye, cut to it. Both are measured from the eye."""
        return self._cut(eye, area, self._grid.revision)

    def _cut_out(self, eye: Point, area: Box, _revision: int) -> tuple[Box, ...]:
        (x, y), (left, top, right, bottom) = eye, area
        first = (x + left) // TILE, (y + top) // TILE
        tiles = *first, -(-(x + right) // TILE), -(-(y + bottom) // TILE)
        # A door that opens elsewhere changes nothing here.
        columns = self._revisions[max(tiles[0] + MARGIN, 0) : max(tiles[2] + MARGIN, 0)]
        revision = max(columns, default=0)
        return cut_to(self._merged(tiles, (x // TILE, y // TILE), revision), eye, area)

    def _merge(self, tiles: Box, own: Point, _revision: int) -> list[Box]:
        grid = self._grid
        left, right = max(tiles[0], -MARGIN), min(tiles[2], grid.width + MARGIN)
        rows = range(max(tiles[1], -MARGIN), min(tiles[3], grid.height + MARGIN))
        starts = range(grid.node(left, rows.start), grid.node(left, rows.stop), grid.stride)
        lines = [bytearray(grid.tiles[n : n + right - left]).translate(_IS_OPAQUE) for n in starts]
        return merged(lines, left, rows.start, own)


def merged(lines: list[bytearray], left: int, first: int, own: Point) -> list[Box]:
    """Rows of tiles, 1 for a wall, as few boxes. An eye sees out of its `own` tile."""
    if 0 <= own[1] - first < len(lines) and 0 <= own[0] - left < len(lines[0]):
        lines[own[1] - first][own[0] - left] = 0
    boxes: list[Box] = []
    above: dict[Point, int] = {}  # the runs of the last row, and which box each ends
    bottom = first * TILE
    for line, alike in groupby(lines):
        runs, level = {}, bottom
        bottom += TILE * len([*alike])
        for run in _RUN.finditer(line):
            start, end = span = run.span()
            runs[span] = n = above.get(span, len(boxes))
            top = boxes[n][1] if span in above else level
            boxes[n : n + 1] = [((left + start) * TILE, top, (left + end) * TILE, bottom)]
        above = runs
    return boxes


def cut_to(boxes: list[Box], eye: Point, area: Box) -> tuple[Box, ...]:
    """Boxes of the stage, measured from the eye and cut to an area around it."""
    (x, y), (left, top, right, bottom) = eye, area
    return tuple(
        (max(a - x, left), max(b - y, top), min(c - x, right), min(d - y, bottom))
        for a, b, c, d in boxes
    )


def square(radius: int) -> Box:
    return -radius, -radius, radius + 1, radius + 1


def axes(area: Box) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """A row of the area's x and a column of its y, which broadcast to the whole of it."""
    left, top, right, bottom = area
    return np.arange(left, right, dtype=np.int32), np.arange(top, bottom, dtype=np.int32)[:, None]


@lru_cache(maxsize=64)
def unblocked(area: Box, blockers: tuple[Box, ...]) -> Mask:
    """The pixels of an area to which the line from the eye touches none of the blockers."""
    xs, ys = axes(area)
    seen = np.ones((len(ys), len(xs)), np.bool_)
    for left, top, right, bottom in blockers:
        # Only what lies beyond a blocker's near sides can be behind it.
        columns = _beyond(left, right, area[0])
        rows = _beyond(top, bottom, area[1])
        behind = seen[rows, columns]
        edges = _silhouette(2 * left - 1, 2 * top - 1, 2 * right - 1, 2 * bottom - 1)
        spans_rows = rows != slice(None) and left <= area[0] and right >= area[2]
        spans_columns = columns != slice(None) and top <= area[1] and bottom >= area[3]
        if edges is None or spans_rows or spans_columns:
            behind[...] = False
        else:
            (ax, ay), (bx, by) = edges
            x, y = xs[columns], ys[rows]
            behind &= (ax * y < ay * x) | (bx * y > by * x)
    return seen


def _beyond(low: int, high: int, origin: int) -> slice:
    if low > 0:
        return slice(low - origin, None)
    return slice(0, max(high - origin, 0)) if high <= 0 else slice(None)


def _silhouette(left: int, top: int, right: int, bottom: int) -> tuple[Point, Point] | None:
    """The first and last corners of a box, going clockwise round the eye. None if it is inside."""
    if left < 0 < right and top < 0 < bottom:
        return None
    first = last = left, top
    for x, y in (right, top), (right, bottom), (left, bottom):
        if first[0] * y < first[1] * x:
            first = x, y
        if last[0] * y > last[1] * x:
            last = x, y
    return first, last


@lru_cache(maxsize=16)
def disc(radius: int, steps: int) -> Shades:
    """From 1 at the centre to `steps` at the radius, and one more on the very rim."""
    xs, ys = axes((0, 0, radius + 1, radius + 1))  # a quarter, to be mirrored
    squared = xs * xs + ys * ys
    distance = np.sqrt(squared) + ((xs + ys) & 1) * 2
    shades = np.minimum(distance * steps / radius + 1, steps).astype(np.uint8)
    shades[squared > (radius - 1) ** 2] = steps + 1
    shades[squared > radius * radius] = 0
    half = np.concatenate((shades[:, :0:-1], shades), axis=1)
    return np.concatenate((half[:0:-1], half))


def translucent(shades: Shades, colours: list[Colour], alpha: int) -> Surface:
    surface = pygame.image.frombytes(shades.tobytes(), shades.shape[::-1], "P")
    surface.set_palette([(0, 0, 0), *colours])
    surface.set_colorkey(0)
    surface.set_alpha(alpha)
    return surface


def as_rect(box: Box) -> Rect:
    return Rect(box[0], box[1], box[2] - box[0], box[3] - box[1])
