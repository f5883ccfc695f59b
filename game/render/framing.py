"""What is worth showing: the hero's room and wherever he could jump to, rather than solid fill."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

import numpy as np
from msgspec import Struct

from game.arithmetic import clamped
from game.formats.fields import TILE
from game.formats.model import Room, Stage
from game.formats.tilemap import FLOORS, OVERLAY, TILE_MASK, Cells, Tile

# In tiles:
JUMP_ACROSS, JUMP_UP = 8, 6  # how far the view is kept open around him, unless a wall is nearer
BRINK = 3  # nearer than this to a drop, the camera looks for its bottom
DEEPEST = 10  # a drop that goes further cannot be shown from its brink
THICK = 4  # so much fill ends a room
# In pixels:
BORDER = 40  # of the fill around a room, which stays in view
FOOTING = 24  # of what he could land on

SPARSE = 5  # a row is fill unless one tile in so many is open: a shaft does not make it a room
_GROUND, _LADDER = Tile.GROUND.value, Tile.LADDER.value
_STOPS_A_FALL = {*FLOORS, Tile.RAMP, Tile.RAMP_LEFT, Tile.SPIKES, Tile.LAVA}

Span = tuple[float, float]


class Limits(Struct, frozen=True):
    """Between which places the camera's corner should come to rest."""

    across: Span = -inf, inf
    down: Span = -inf, inf
    drop: float = -inf  # the top of a view that shows the bottom of the drop beside him
    room: Room | None = None


class Framing:
    def __init__(self, stage: Stage, cells: Cells) -> None:
        self._stage = stage
        # Overlay passes for ground, or the camera would point to every secret.
        self._tiles = np.where(cells & OVERLAY, np.uint8(Tile.GROUND), cells & np.uint8(TILE_MASK))
        self._open = self._tiles != Tile.GROUND.value
        self._at = self._tiles.data
        self._limits = lru_cache(maxsize=256)(self._work_out)
        self._landing = lru_cache(maxsize=256)(self._find_landing)

    def limits(self, x: int, feet: int, floor: int, size: tuple[int, int]) -> Limits:
        """`floor` is the height that he jumped from, so that a jump itself changes little."""
        column, last = clamped(x // TILE, 0, self._stage.width - 1), self._stage.height - 1
        row = clamped((feet - 1) // TILE, 0, last)
        return self._limits(column, row, clamped((floor - 1) // TILE, 0, last), size)

    def _work_out(self, x: int, y: int, floor: int, size: tuple[int, int]) -> Limits:
        width, height = size
        if room := self._stage.room_at(x, y):
            across: Span = room.left * TILE, room.right * TILE
            down: Span = room.top * TILE, room.bottom * TILE
        else:
            across, down = self._cavity(x, y, width // TILE, height // TILE)
        columns = [x, *self._along(x, y, -1), *self._along(x, y, 1)]
        landings = {column: self._landing(column, y) for column in columns}
        reach_across = (min(columns) - 2) * TILE, (max(columns) + 3) * TILE
        ceiling = max(self._ceiling(x, y), min(y, floor) - JUMP_UP)
        reach_down = (ceiling - 1) * TILE, max(landings.values()) * TILE + FOOTING
        nearby = max(row for column, row in landings.items() if abs(column - x) <= BRINK)
        drop = nearby * TILE + FOOTING - height
        return Limits(
            _corners(across, reach_across, width), _corners(down, reach_down, height), drop, room
        )

    def _cavity(self, x: int, y: int, columns: int, rows: int) -> tuple[Span, Span]:
        """The open space around a tile, as far as a screen of this size could show it."""
        left, top = max(0, x - columns * 2 // 3), max(0, y - rows)
        window = self._open[top : y + rows, left : x + columns * 2 // 3]
        in_rows = window.sum(1) * SPARSE >= window.shape[1]
        return _extent(window.any(0).tolist(), left, x), _extent(in_rows.tolist(), top, y)

    def _along(self, x: int, y: int, way: int) -> Iterator[int]:
        for column in range(x + way, x + way * (JUMP_ACROSS + 1), way):
            if not 0 <= column < self._stage.width or self._at[y, column] == _GROUND:
                return
            yield column

    def _find_landing(self, x: int, y: int) -> int:
        """The row that a fall ends on. Of a drop too deep to show, enough to tell that it is."""
        rows = range(y + 1, min(y + 2 + DEEPEST, self._stage.height))
        return next((row for row in rows if self._holds_him(x, row)), y + 1 + BRINK)

    def _holds_him(self, x: int, y: int) -> bool:
        """The top of a ladder does, so the view does not dip as he runs over one."""
        tile = self._at[y, x]
        return tile in _STOPS_A_FALL or tile == _LADDER != self._at[y - 1, x]

    def _ceiling(self, x: int, y: int) -> int:
        rows = range(y - 1, max(y - JUMP_UP, 0) - 1, -1)
        return next((row for row in rows if self._at[row, x] == _GROUND), y - JUMP_UP)


def _extent(is_open: Sequence[bool], first: int, start: int) -> Span:
    """In pixels, from the thick fill before a tile to that after. `is_open` begins at `first`."""
    line, fill = bytes(is_open), bytes(THICK)
    before, after = line.rfind(fill, 0, start - first), line.find(fill, start - first + 1)
    low = (first + before + THICK) * TILE - BORDER if before >= 0 else -inf
    return low, (first + after) * TILE + BORDER if after >= 0 else inf


def _corners(bounds: Span, reach: Span, length: int) -> Span:
    """A view stays in its bounds, or centred on them, but may always show what is in reach."""
    low, high = bounds[0], bounds[1] - length
    if low > high:
        low = high = (low + high) // 2
    return min(low, reach[0]), max(high, reach[1] - length)
