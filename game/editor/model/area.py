"""Rectangles of tiles."""

from typing import NamedTuple

from game.arithmetic import clamped
from game.formats.thing import Thing
from game.formats.tilemap import TILE_MASK, WALLS, Cells

Spot = tuple[int, int]
Place = tuple[float, float]  # in tiles


class Area(NamedTuple):
    """`right` and `bottom` are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def spanning(one: Spot, other: Spot) -> "Area":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return Area(left, top, right + 1, bottom + 1)

    @staticmethod
    def under(thing: Thing) -> "Area":
        width, height = thing.footprint
        return Area(thing.x, thing.y + 1 - height, thing.x + width, thing.y + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def nearest(self, x: int, y: int) -> Spot:
        return clamped(x, self.left, self.right - 1), clamped(y, self.top, self.bottom - 1)

    def moved(self, across: int, down: int) -> "Area":
        return Area(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def grown(self, tiles: int) -> "Area":
        return Area(self.left - tiles, self.top - tiles, self.right + tiles, self.bottom + tiles)

    def joined(self, other: "Area | None") -> "Area":
        other = other or self
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, bounds: "Area") -> "Area":
        """The part inside `bounds`, which may have no tiles."""
        left, right = (clamped(x, bounds.left, bounds.right) for x in (self.left, self.right))
        top, bottom = (clamped(y, bounds.top, bounds.bottom) for y in (self.top, self.bottom))
        return Area(left, top, right, bottom)


def is_wall(cells: Cells, x: int, y: int) -> bool:
    height, width = cells.shape
    return 0 <= x < width and 0 <= y < height and cells.item(y, x) & TILE_MASK in WALLS
