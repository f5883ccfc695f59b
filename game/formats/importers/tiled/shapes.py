"""Where an object lies, and the tiles that it covers."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.importers.tiled.model import Art, Map, Object
from game.formats.importers.tiled.sheets import FlatLayer

ELLIPSE_CORNERS = 16

Corner = tuple[float, float]
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Shape(NamedTuple):
    corners: list[Corner]  # in tiles
    closed: bool

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def box(self) -> Box:
        """The nearest whole tiles, and at least one."""
        left, top, right, bottom = self.bounds
        (x, end_x), (y, end_y) = _span(left, right), _span(top, bottom)
        spare = not self.closed  # a line along an edge takes the tiles beyond it
        return x - spare, y - spare, end_x + spare, end_y + spare

    @property
    def is_point(self) -> bool:
        return len(set(self.corners)) == 1

    def covered(self, window: Box) -> NDArray[np.bool_]:
        """The window's tiles whose centres are inside it; for a line or sliver, those along it."""
        left, top, right, bottom = window
        mask = np.zeros((bottom - top, right - left), np.bool_)
        corners = [(x - left, y - top) for x, y in self.corners]
        edges = list(pairwise([*corners, corners[0]] if self.closed else corners))
        if self.closed:
            xs, ys = np.arange(right - left) + 0.5, np.arange(bottom - top) + 0.5
            for (x, y), (end_x, end_y) in edges:
                rows = (y > ys) != (end_y > ys)
                if rows.any():
                    crossings = x + (ys[rows] - y) * (end_x - x) / (end_y - y)
                    mask[rows] ^= xs < crossings[:, None]
        if not mask.any():
            for start, end in edges or [(corners[0], corners[0])]:
                _trace(mask, start, end)
        return mask


def shape_of(item: Object, art: Art, sheet: FlatLayer, tiled: Map) -> Shape:
    turn = math.radians(item.rotation)  # clockwise, about the object's position
    cos, sin = math.cos(turn), math.sin(turn)
    corners, left, top = [], sheet.x + item.x, sheet.y + item.y
    for x, y in _outline(item, art):
        across, down = left + x * cos - y * sin, top + x * sin + y * cos
        corners.append((round(across / tiled.tilewidth, 6), round(down / tiled.tileheight, 6)))
    return Shape(corners, closed=not item.polyline)


def _outline(item: Object, art: Art) -> list[Corner]:
    """In pixels from the object's position."""
    if points := item.polygon or item.polyline:
        return [(point.x, point.y) for point in points]
    left, top, width, height = 0.0, 0.0, item.width, item.height
    if item.ellipse:
        turns = (math.tau * step / ELLIPSE_CORNERS for step in range(ELLIPSE_CORNERS))
        return [(width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns]
    if item.gid:
        width, height = width or art.width, height or art.height
        anchor = art.tileset.objectalignment.replace("unspecified", "bottomleft")
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        left = (art.tileset.tileoffset.x / art.width - across) * width
        top = (art.tileset.tileoffset.y / art.height - down) * height
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _span(low: float, high: float) -> tuple[int, int]:
    """What is too thin to hold a tile's centre takes the tile that its own centre is in."""
    first, end = math.ceil(low - 0.5), math.ceil(high - 0.5)
    if first < end:
        return first, end
    middle = math.floor((low + high) / 2 + 0.25 * (low == high))  # a line by an edge is on it
    return middle, middle + 1


def _trace(mask: NDArray[np.bool_], start: Corner, end: Corner) -> None:
    """A tile for each step along the line. A level line is the top of its tiles."""
    if abs(end[1] - start[1]) > abs(end[0] - start[0]):
        _trace(mask.T, (start[1], start[0]), (end[1], end[0]))
        return
    (x, y), (end_x, end_y) = sorted((start, end))
    first, stop = _span(x, end_x)
    height, width = mask.shape
    columns = np.arange(max(first, 0), min(stop, width))
    rows = np.floor(np.interp(columns + 0.5, [x, end_x], [y, end_y]) + 0.25).astype(np.int64)
    inside = (rows >= 0) & (rows <= height)
    mask[np.minimum(rows[inside], height - 1), columns[inside]] = True
