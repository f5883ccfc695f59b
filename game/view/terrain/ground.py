"""Ground, ramps and the lids of vents: bright at the surface, sinking into darkness."""

from functools import cache

import numpy as np

from game.assets.palette import CLEAR_CODE
from game.stage.fields import TILE
from game.stage.tilemap import Tile
from game.view.terrain.canvas import HOLE, Canvas, art, looked_up
from game.view.terrain.edges import INSIDE, SHEET, trim
from game.view.terrain.masonry import BORDER, GRAIN, LATTICE, wear
from game.view.terrain.noise import Bytes, Mask
from game.view.terrain.survey import Survey, near
from game.view.terrain.theme import Theme, pattern

_DEEPEST = 10  # points of lattice below the surface at which the light gives out
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))  # the order of the frames in the text art
_ROUNDED = 16  # shapes from this one on are ground, plus a bit for each outer corner


def _reaching(*tiles: Tile) -> Mask:
    return np.array([tile in tiles for tile in range(_ROUNDED)])


# The tiles that cover the neighbour on their left, on their right, above them and below them.
_COVERS = {
    (1, 0): _reaching(Tile.GROUND, Tile.RAMP_LEFT, Tile.VENT),
    (-1, 0): _reaching(Tile.GROUND, Tile.RAMP, Tile.VENT),
    (0, 1): _reaching(Tile.GROUND, Tile.VENT),
    (0, -1): _reaching(Tile.GROUND, Tile.RAMP, Tile.RAMP_LEFT),
}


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


def assembled(table: Mask, kinds: Bytes) -> Mask:
    """The picture made by putting `table[kind]` at each place of a grid."""
    return table.take(kinds, 0).transpose(0, 2, 1, 3).reshape(len(kinds) * table.shape[1], -1)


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
        tiles = survey.tiles[near(survey.tiles, 1)]
        kinds = np.where(self._outer, self._outer + _ROUNDED, tiles)
        self.shape = assembled(shapes(theme.rounding), kinds)

    def fill(self) -> None:
        survey, material = self._survey, self._theme.ground
        places = self._depths() * np.uint8(16) + wear(survey.column, survey.row)
        levels = looked_up(places, _levels(len(material.shades)))
        stones = pattern(material).shaded(material.shades, levels)
        np.copyto(self.sheet.pixels[INSIDE], stones, where=self.shape[INSIDE])

    def finish(self) -> None:
        name = self._theme.name
        self._stamp_corners(self._inner, art(name, "inner_corners"))
        trim(self.sheet, self.shape, self._survey, name, "")
        self._stamp_corners(self._outer, art(name, "outer_corners"))
        self.sheet.swap(HOLE, CLEAR_CODE)

    def _find_corners(self) -> tuple[Bytes, Bytes]:
        """For each tile of the sheet, a bit for each outer corner and one for each inner."""
        tiles = self._survey.tiles
        rows, columns = near(tiles, 1)

        def beside(dx: int, dy: int) -> Bytes:
            return tiles[rows.start + dy : rows.stop + dy, columns.start + dx : columns.stop + dx]

        ground = self._survey.ground[rows, columns]
        covered = {side: covers.take(beside(*side)) for side, covers in _COVERS.items()}
        outer, inner = np.zeros((2, *ground.shape), np.uint8)
        for bit, (dx, dy) in enumerate(_CORNERS):
            across, along, flag = covered[dx, 0], covered[0, dy], np.uint8(1 << bit)
            outer |= (ground > (across | along)) * flag
            gap = ~_COVERS[0, -1].take(beside(dx, dy))
            walled = (beside(dx, 0) == Tile.GROUND.value) & (beside(0, dy) == Tile.GROUND.value)
            inner |= (ground & walled & gap) * flag
        return outer, inner

    def _stamp_corners(self, corners: Bytes, frames: tuple[Canvas, ...]) -> None:
        for place in corners.ravel().nonzero()[0].tolist():
            (y, x), bits = divmod(place, len(corners)), corners.item(place)
            for bit, ((dx, dy), frame) in enumerate(zip(_CORNERS, frames, strict=True)):
                if bits >> bit & 1:
                    left = x * TILE + (dx > 0) * (TILE - frame.width)
                    self.sheet.stamp(frame, left, y * TILE + (dy > 0) * (TILE - frame.height))

    def _depths(self) -> Bytes:
        """How far each point of the lattice is from the open, by peeling a layer at a time."""
        tiles = self._survey.tiles
        coarse = shapes()[:, 1::GRAIN, 1::GRAIN]
        solid = assembled(coarse, tiles[near(tiles, BORDER * GRAIN // TILE)]).ravel()
        depths = solid.astype(np.uint8)
        middle = np.s_[LATTICE:-LATTICE]
        for _ in range(_DEEPEST):
            sides = solid[LATTICE - 1 : -LATTICE - 1] & solid[LATTICE + 1 : 1 - LATTICE]
            solid[middle] &= sides & solid[: -2 * LATTICE] & solid[2 * LATTICE :]
            depths += solid.view(np.uint8)
        return depths.reshape(LATTICE, LATTICE)
