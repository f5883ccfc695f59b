"""Ground, ramps and the lids of vents: bright at the surface, sinking into darkness."""

from functools import cache, reduce
from operator import xor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.formats.fields import TILE
from game.formats.tilemap import Tile
from game.render.terrain.board import REACH, beside, packed, places, unpacked, window
from game.render.terrain.canvas import Canvas, art, looked_up
from game.render.terrain.edges import INSIDE, SHEET, trim
from game.render.terrain.masonry import BORDER, GRAIN, LATTICE, wear
from game.render.terrain.noise import Bytes, Mask
from game.render.terrain.survey import Survey
from game.render.terrain.theme import Theme

_DEEPEST = 10  # points of lattice below the surface at which the light gives out
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))  # the order of the frames in the text art
_ROUNDED = 16  # shapes from this one on are ground, plus a bit for each outer corner
_SLOPES = Tile.GROUND, Tile.RAMP, Tile.RAMP_LEFT
# The tiles that cover the neighbour on their left, on their right, above them and below them.
_COVERS = {
    (1, 0): (Tile.GROUND, Tile.RAMP_LEFT, Tile.VENT),
    (-1, 0): (Tile.GROUND, Tile.RAMP, Tile.VENT),
    (0, 1): (Tile.GROUND, Tile.VENT),
    (0, -1): _SLOPES,
}
_POINTS = LATTICE * LATTICE
_RIM = (1 << _POINTS) - (1 << _POINTS - LATTICE) | (1 << LATTICE) - 1  # its first and last rows
_MIDDLE = sum((1 << LATTICE - 1) - 2 << y * LATTICE for y in range(1, LATTICE - 1))

Corner = tuple[int, int, int]  # a row and a column of the sheet, and which of `_CORNERS`
Pixel = TypeVar("Pixel", bound=np.generic)


@cache
def shapes(rounding: int = 0) -> Mask:
    """The solid pixels of each kind of tile."""
    x = np.arange(TILE)
    y = x[:, None]
    table = np.zeros((2 * _ROUNDED, TILE, TILE), np.bool_)
    table[Tile.GROUND] = table[_ROUNDED:] = True
    table[Tile.RAMP], table[Tile.RAMP_LEFT] = x + y >= TILE - 1, y >= x
    table[Tile.VENT] = y < TILE // 2
    for bit, (dx, dy) in enumerate(_CORNERS):
        cut = [_ROUNDED + corners for corners in range(16) if corners >> bit & 1]
        table[cut] &= (x + y >= rounding)[::-dy, ::-dx]
    return table


def assembled(table: NDArray[Pixel], kinds: Bytes) -> NDArray[Pixel]:
    """The picture made by putting `table[kind]` at each place of a grid."""
    lines = table.view(f"V{table.strides[1]}")[..., 0]  # each row of a tile is moved as one value
    picture = lines.take(kinds, 0).transpose(0, 2, 1).reshape(len(kinds) * table.shape[1], -1)
    return np.ascontiguousarray(picture).view(table.dtype)


@cache
def _levels(count: int) -> bytes:
    """A stone's shade by its depth and its wear. Deep down, worn patches catch a little light."""
    return bytes(
        min(max((4 * depth + worn // 2) // 7 - 1, 0), count - 1 - (worn > 5) - (worn > 12))
        for depth in range(16)
        for worn in range(16)
    )


class Ground:
    """The solid layer of a chunk. Buried scenery goes onto `sheet` between `fill` and `finish`."""

    def __init__(self, survey: Survey, theme: Theme) -> None:
        self._survey, self._theme = survey, theme
        self.sheet = Canvas(SHEET, SHEET)
        self._outer, self._inner = self._find_corners()
        kinds = survey.near(1).copy()
        for y, x, corner in self._outer:
            kinds[y, x] = max(kinds.item(y, x), _ROUNDED) | 1 << corner
        self.shape = assembled(shapes(theme.rounding), kinds)
        self.exists = 1 in self.shape.tobytes()

    def fill(self) -> None:
        survey, material = self._survey, self._theme.ground
        places = self._depths() * np.uint8(16) + wear(survey.column, survey.row)
        levels = looked_up(places, _levels(len(material.shades)))
        stones = material.pattern().shaded(material.shades, levels)
        np.copyto(self.sheet.pixels[INSIDE], stones, where=self.shape[INSIDE])

    def finish(self) -> None:
        self._stamp_corners(self._inner, "inner_corners")
        trim(self.sheet, self.shape, self._survey, self._theme.name, "")
        self._stamp_corners(self._outer, "outer_corners")

    def _find_corners(self) -> tuple[list[Corner], list[Corner]]:
        """The outer corners, and the inner ones."""
        survey, ground = self._survey, self._survey.ground
        boards = {tile: survey.where(tile) for tile in (*_SLOPES, Tile.VENT)}
        near, slopes = ground & window(1), sum(map(boards.__getitem__, _SLOPES))
        walled = {side: beside(ground, *side) for side in _COVERS}
        covered = {
            side: beside(sum(map(boards.__getitem__, tiles)), *side)
            for side, tiles in _COVERS.items()
        }
        outer: list[Corner] = []
        inner: list[Corner] = []
        for corner, (dx, dy) in enumerate(_CORNERS):
            bare = near & ~(covered[dx, 0] | covered[0, dy])
            nook = near & walled[dx, 0] & walled[0, dy] & ~beside(slopes, dx, dy)
            for found, board in (outer, bare), (inner, nook):
                found += [(y - REACH + 1, x - REACH + 1, corner) for y, x in places(board)]
        return sorted(outer), sorted(inner)

    def _stamp_corners(self, corners: list[Corner], name: str) -> None:
        for y, x, corner in corners:
            (dx, dy), frame = _CORNERS[corner], art(self._theme.name, name)[corner]
            left = x * TILE + (dx > 0) * (TILE - frame.width)
            self.sheet.stamp(frame, left, y * TILE + (dy > 0) * (TILE - frame.height))

    def _depths(self) -> Bytes:
        """How far each point of the lattice is from the open, by peeling a layer at a time."""
        coarse = shapes()[:, 1::GRAIN, 1::GRAIN].copy()
        layers = [packed(assembled(coarse, self._survey.near(BORDER * GRAIN // TILE)))]
        while len(layers) <= _DEEPEST and (last := layers[-1]) & _MIDDLE:
            layers.append(last & (last << 1 & last >> 1 & last << LATTICE & last >> LATTICE | _RIM))
        # Each layer lies within the last, so a binary digit of the depth flips at every so many.
        digits = [reduce(xor, layers[every - 1 :: every], 0) for every in (1, 2, 4, 8)]
        ones, twos, fours, eights = unpacked(_POINTS, *digits).view(np.uint64).reshape(4, -1)
        words = ones | twos << 1 | fours << 2 | eights << 3  # eight points at a time
        depths: Bytes = words.view(np.uint8).reshape(LATTICE, LATTICE)
        return depths
