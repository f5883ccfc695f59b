"""A painted grid, back into few rectangles: the inverse of `tilemap.painted`."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from game.formats.fields import Region, Terrain
from game.formats.tilemap import LAYERS, TILE_MASK, Cells, Tile

Mask = NDArray[np.bool_]
Boxes = NDArray[np.int32]  # a row for each: left, top, right, bottom


def regions_of(cells: Cells) -> tuple[Region, ...]:
    """Regions that paint exactly this grid, whatever strokes first drew it."""
    return tuple(Region(terrain, *box) for terrain, boxes in _cut(cells) for box in boxes.tolist())


def region_count(cells: Cells) -> int:
    """How many `regions_of` gives, without making them."""
    return sum(len(boxes) for _, boxes in _cut(cells))


def _cut(cells: Cells) -> list[tuple[Terrain, Boxes]]:
    tiles = cells & np.uint8(TILE_MASK)
    tiles[tiles == Tile.RAMP_LEFT] = Tile.RAMP
    cut = _ground(tiles)
    for tile in Tile:
        if tile not in (Tile.EMPTY, Tile.GROUND):
            cut.append((cast(Terrain, tile.name.lower()), _boxes(tiles == tile.value)))
    return cut + [(layer, _boxes(cells & flag != 0)) for layer, flag in LAYERS.items()]


def _ground(tiles: Cells) -> list[tuple[Terrain, Boxes]]:
    """Built up or carved out, whichever takes fewer. Other tiles are painted over it afterwards."""
    ground, empty = tiles == Tile.GROUND.value, tiles == Tile.EMPTY.value
    built = min(_boxes(ground), _boxes(~empty), key=len)
    carved = min(_boxes(empty), _boxes(~ground), key=len)
    if len(built) <= len(carved) + 1:
        return [("ground", built)]
    height, width = tiles.shape
    return [("ground", np.array([[0, 0, width, height]], np.int32)), ("empty", carved)]


def _boxes(mask: Mask) -> Boxes:
    """Cut along rows or along columns, whichever gives fewer; in order from the left."""
    if not mask.any():
        return np.zeros((0, 4), np.int32)
    boxes = min(_stacked_runs(mask), _stacked_runs(mask.T)[:, [1, 0, 3, 2]], key=len)
    return boxes[np.lexsort((boxes[:, 1], boxes[:, 0]))]


def _stacked_runs(mask: Mask) -> Boxes:
    """Each row's runs, merged with identical runs in the rows below."""
    height, width = mask.shape
    framed = np.zeros((height, width + 2), np.bool_)
    framed[:, 1:-1] = mask
    ys, edges = np.divmod(np.flatnonzero(framed[:, 1:] != framed[:, :-1]), width + 1)
    runs = np.array([ys[::2], edges[::2], edges[1::2]], np.int32)
    y, left, right = runs[:, np.lexsort(runs)]
    continues = (left[1:] == left[:-1]) & (right[1:] == right[:-1]) & (y[1:] == y[:-1] + 1)
    first, last = np.append(True, ~continues), np.append(~continues, True)
    return np.array([left[first], y[first], right[first], y[last] + 1], np.int32).T
