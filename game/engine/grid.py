"""The tiles as bodies meet them, with doors and blocks written in.

Every question about collision is one lookup: how many free pixels lie below, or above, this one?
A pixel's *address* is the index of its tile, and then four bits each for its column and its row.
"""

import numpy as np

from game.engine.scalars import Ints, Mask, Rows, scalar
from game.engine.units import SUB_BITS, TILE_BITS
from game.formats import tilemap
from game.formats.fields import TILE
from game.formats.tilemap import Cells, Tile

Places = Rows | slice  # of tiles

OPEN, SOLID, ONE_WAY, RAMP, RAMP_LEFT, LINTEL = SHAPES = range(6)
FLOORS, RAMPS = (SOLID, ONE_WAY, LINTEL), (RAMP, RAMP_LEFT)  # stood on top of, and stood in
MARGIN = 4  # tiles around the stage: walls at the sides, sky above, the pit below
IN_TILE = TILE - 1
_TILE_BITS, _POSITION_BITS = scalar(TILE_BITS), scalar(TILE_BITS + SUB_BITS)
# Addresses are of the type that numpy indexes with, which saves a conversion at every lookup.
_TO_COLUMN, _TO_TILE = np.array(TILE_BITS, np.intp), np.array(2 * TILE_BITS, np.intp)

_SHAPE_OF = np.zeros(len(Tile), np.uint8)
_SHAPE_OF[[Tile.GROUND, Tile.GLASS]] = SOLID
_SHAPE_OF[[Tile.PLATFORM, Tile.RAMP, Tile.RAMP_LEFT, Tile.VENT]] = ONE_WAY, RAMP, RAMP_LEFT, LINTEL
_GROUND, _LADDER, _ONE_WAY = (np.array(n, np.uint8) for n in (Tile.GROUND, Tile.LADDER, ONE_WAY))
# Where a pair of shapes starts in a table of gaps.
_SECOND_OF_PAIR = np.arange(len(SHAPES), dtype=np.intp) * (TILE * TILE)
_FIRST_OF_PAIR = _SECOND_OF_PAIR * len(SHAPES)


def _gap_table(*, downward: bool, one_way: bool) -> Ints:
    """Free pixels from each pixel of a tile, indexed [its shape, the next tile's shape, x, y]."""
    x, y = np.ogrid[:TILE, :TILE]
    filled = np.zeros((len(SHAPES), TILE, TILE), bool)
    filled[SOLID] = True
    filled[RAMP], filled[RAMP_LEFT], filled[LINTEL] = y >= IN_TILE - x, y >= x, y < TILE // 2
    filled[ONE_WAY] = one_way and y == 0
    if not downward:
        filled = filled[..., ::-1]
    both = np.concatenate(np.broadcast_arrays(filled[:, None], filled[None, :]), axis=-1)
    both[ONE_WAY, :, :, 0] = False  # a one-way floor only stops what comes from above it
    depth = np.arange(2 * TILE)
    first = np.minimum.accumulate(np.where(both, depth, 4 * TILE)[..., ::-1], axis=-1)[..., ::-1]
    gaps = (first - depth)[..., :TILE]
    return (gaps if downward else gaps[..., ::-1]).astype(np.int32).ravel()


_BELOW_SOLID = _gap_table(downward=True, one_way=False)
LANDING = _BELOW_SOLID.size  # add this to a lookup to make one-way floors count
_BELOW = np.concatenate([_BELOW_SOLID, _gap_table(downward=True, one_way=True)])
_ABOVE = _gap_table(downward=False, one_way=False)
_BELOW_AT = _BELOW.data


class TileGrid:
    """Flat arrays, a value per tile, that include the margin. `index` finds a tile in them."""

    def __init__(self, cells: Cells) -> None:
        self.height, self.width = len(cells), len(cells[0])
        self.stride = self.width + 2 * MARGIN
        self.origin = MARGIN * self.stride + MARGIN
        self._stride, self._origin = scalar(self.stride), scalar(self.origin)
        # A tile bears on the pairs above and below it, and on whether a ladder ends under it.
        self._affected = np.arange(-1, 3, dtype=np.intp)[:, None] * self._stride
        self.doorways: dict[int, int] = {}  # tiles that open for guards, and the row of each
        self.revision = 0  # counts changes, for caches of what follows from the tiles
        self.column_revisions = np.zeros(self.stride, np.int32)  # the last to change each

        terrain = np.pad(cells & tilemap.TILE_MASK, MARGIN)
        # A wall that reaches the top of the stage goes on up, so that nobody jumps over it.
        terrain[:MARGIN] = np.where(_SHAPE_OF[terrain[MARGIN]] == SOLID, terrain[MARGIN], 0)
        terrain[:2] = terrain[:, :MARGIN] = terrain[:, -MARGIN:] = Tile.GROUND
        self._terrain = terrain
        self.flat_wet = np.pad(cells & tilemap.WATER != 0, MARGIN).ravel()
        self.wet, self.has_water = self.flat_wet.data, bool(self.flat_wet.any())
        deadly = (terrain == Tile.SPIKES.value) | (terrain == Tile.LAVA.value)
        deadly[-MARGIN:] = True  # the pit
        # By `corner_tiles`, these rule out most bodies in a few calls.
        self.near_harm = self._within_reach(deadly.ravel())
        self.near_water = self._within_reach(self.flat_wet)
        self._places = np.arange(terrain.size, dtype=np.intp).reshape(terrain.shape)
        self._addresses = self._places.ravel() << _TO_TILE
        self._blockers = np.zeros(terrain.shape, np.int16)
        self._shapes = np.zeros(terrain.size, np.uint8)
        # A tile's entry, plus the address of a pixel in it, is that pixel's place in a gap table.
        self._down, self._up = -self._addresses, -self._addresses
        y = np.roll(np.arange(len(terrain) * TILE, dtype=np.int32) - MARGIN * TILE, -MARGIN * TILE)
        self._left_edge = self.indices(y * 0, y) << _TO_TILE | y & IN_TILE  # addresses, by `y`
        self._tiles = terrain.copy()
        self.flat_tiles = self._tiles.ravel()
        self.tiles = self.flat_tiles.data  # a `Tile` each; doors and blocks read as ground
        self.shapes, self._down_at = self._shapes.data, self._down.data
        self._derive_all()

    def index(self, x: int, y: int) -> int:
        """Of the tile that holds this pixel."""
        return (y >> TILE_BITS) * self.stride + (x >> TILE_BITS) + self.origin

    def node(self, x: int, y: int) -> int:
        """`index`, for a position in tiles."""
        return y * self.stride + x + self.origin

    def is_wall(self, x: int, y: int) -> bool:
        """Of a position in tiles. The depths of the pit count as one."""
        return y > self.height or self.shapes[self.node(x, y)] == SOLID

    def indices(self, x: Ints, y: Ints) -> Ints:
        return (x >> _TILE_BITS) + ((y >> _TILE_BITS) * self._stride + self._origin)

    def corner_tiles(self, x: Ints, y: Ints) -> Ints:
        """`indices`, for positions in 256ths of a pixel."""
        return (x >> _POSITION_BITS) + ((y >> _POSITION_BITS) * self._stride + self._origin)

    def corner(self, index: int) -> tuple[int, int]:
        """The top left pixel of a tile."""
        row, column = divmod(index, self.stride)
        return (column - MARGIN) * TILE, (row - MARGIN) * TILE

    def gap_below(self, left: Ints, span: Ints, y: Ints, mode: Rows | None = None) -> Ints:
        """Free pixels from `y` down, in the tighter of two pixel columns that are `span` apart.

        Exact up to a tile.
        """
        return self._gap(_BELOW, self._down, left, span, y, mode)

    def gap_above(self, left: Ints, span: Ints, y: Ints) -> Ints:
        return self._gap(_ABOVE, self._up, left, span, y, None)

    def _gap(
        self, table: Ints, pairs: Rows, left: Ints, span: Ints, y: Ints, mode: Rows | None
    ) -> Ints:
        def gap_at(address: Rows) -> Ints:
            lookup = pairs[address >> _TO_TILE]  # in WebAssembly, `take` is three times slower
            lookup += address
            if mode is not None:
                lookup += mode
            gaps: Ints = table[lookup]
            return gaps

        address = self._left_edge[y] + (left << _TO_COLUMN)
        tighter: Ints = np.minimum(gap_at(address), gap_at(address + (span << _TO_COLUMN)))
        return tighter

    def room_below(self, x: int, y: int, mode: int = 0) -> int:
        """`gap_below` for one pixel."""
        tile = self.index(x, y) % len(self.tiles)
        address = (tile * TILE + (x & IN_TILE)) * TILE + (y & IN_TILE)
        return _BELOW_AT[self._down_at[tile] + address + mode]

    def fits(self, left: int, top: int, width: int, height: int) -> bool:
        return min(self.room_below(left, top), self.room_below(left + width - 1, top)) >= height

    def holds(self, left: int, top: int, width: int, height: int) -> bool:
        """`fits`, for a box that may be anywhere. Outside the stage, nothing does."""
        inside = 0 <= left < self.width * TILE and 0 <= top < self.height * TILE
        return inside and self.fits(left, top, width, height)

    def block(self, box: tuple[int, int, int, int], change: int) -> int:
        """Add (1) or take away (-1) a solid box, in pixels along tile edges. Returns the work."""
        left, top, right, bottom = [max((edge >> TILE_BITS) + MARGIN, 1) for edge in box]
        area = slice(top, bottom), slice(left, right)
        self._blockers[area] += change
        tiles = np.where(self._blockers[area], _GROUND, self._terrain[area])
        changed = self._places[area][tiles != self._tiles[area]]
        if changed.size:
            self._tiles[area] = tiles
            places = (changed + self._affected).ravel()
            self._derive(places - self._stride, places, places + self._stride)
            self.column_revisions[left:right] = self.revision
        return int(tiles.size // 300 + (changed.size and 20 + changed.size // 6))

    def block_only(self, boxes: Ints) -> None:
        """Make these boxes, and no others, solid: for when too many change to take one by one."""
        left, top, right, bottom = np.maximum((boxes >> _TILE_BITS) + MARGIN, 1)
        height, width = len(self._blockers), self.stride
        right, corners = np.minimum(right, width), np.zeros((height + 1, width + 1), np.int16)
        for y, x, count in (top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1):
            np.add.at(corners, (y, x), count)
        self._blockers[:] = corners.cumsum(0, np.int16).cumsum(1, np.int16)[:-1, :-1]
        self._tiles[:] = np.where(self._blockers, _GROUND, self._terrain)
        self._derive_all()

    def pour(self, x: int, y: int, width: int) -> None:
        """Put some tiles of a row under water for good."""
        first, end = self.node(x, y), self.node(min(x + width, self.width), y)
        self.flat_wet[first:end] = True
        for up in 0, self.stride:
            self.near_water[first - up - 1 : end - up] = True
        self.has_water = True

    def dig(self, x: int, y: int) -> None:
        """Empty the terrain at this pixel for good."""
        self._terrain.flat[self.index(x, y)] = Tile.EMPTY
        self.block((x, y, x + TILE, y + TILE), 0)

    def _within_reach(self, tiles: Mask) -> Mask:
        """Those in which a body that is partly in one of these can have its top left corner."""
        beside = tiles | np.roll(tiles, -1)
        return beside | np.roll(beside, -self.stride)

    def _derive_all(self) -> None:
        row = self.stride
        self._derive(slice(-2 * row), slice(row, -row), slice(2 * row, None))
        self.column_revisions.fill(self.revision)

    def _derive(self, above: Places, places: Places, below: Places) -> None:
        tiles, shapes = self.flat_tiles[places], self._shapes
        ladder_top = (tiles == _LADDER) & (self.flat_tiles[above] != _LADDER)
        shapes[places] = own = np.where(ladder_top, _ONE_WAY, _SHAPE_OF[tiles])
        pairs = _FIRST_OF_PAIR[own] - self._addresses[places]
        self._down[places] = pairs + _SECOND_OF_PAIR[shapes[below]]
        self._up[places] = pairs + _SECOND_OF_PAIR[shapes[above]]
        self.revision += 1
