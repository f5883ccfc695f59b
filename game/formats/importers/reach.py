"""Where the hero can surely get to, tile by tile. The autopilot knows more, but is slow."""

from collections.abc import Iterator

import numpy as np

from game.formats.model import Stage
from game.formats.thing import Thing
from game.formats.tilemap import TILE_MASK, Tile, painted

Spot = tuple[int, int]

OPEN, PLATFORM, LADDER, VENT, SOLID, DEADLY = range(6)
TERRAINS = {
    Tile.EMPTY: OPEN, Tile.PLATFORM: PLATFORM, Tile.LADDER: LADDER, Tile.VENT: VENT,
    Tile.SPIKES: DEADLY, Tile.LAVA: DEADLY,
}  # fmt: skip
# Columns that a jump carries at each height in tiles, with a free row above and without one.
STRIDES = {1: (3, 2), 2: (4, 2), 3: (5, 2)}
MARGIN = 6  # tiles around the map, so that no move needs a check of its bounds
MOST_VISITS = 12_000  # in all searches together: a page opens NullAwesome stages too


class Reach:
    def __init__(self, stage: Stage) -> None:
        tiles = painted(stage.width, stage.height, stage.regions) & TILE_MASK
        kinds = np.array([TERRAINS.get(tile, SOLID) for tile in Tile], np.uint8)[tiles]
        self._doors = {thing.id: thing for thing in stage.things if thing.passage == "door"}
        self._height = stage.height + 2 * MARGIN
        self._openers = {self._index(t.x, t.y): t for t in stage.things if t.passage == "opener"}
        self._doorways = {self._index(t.x, t.y) for t in stage.things if t.passage == "doorway"}
        for thing in stage.things:
            under = kinds[thing.y, thing.x : thing.x + thing.footprint[0]]
            if thing.passage == "block":
                under[:] = SOLID
            elif thing.passage == "deck":
                under[under == OPEN] = PLATFORM
        above = np.tile(np.where(kinds[0] == SOLID, SOLID, OPEN).astype(np.uint8), (MARGIN, 1))
        pit = np.full((MARGIN, stage.width), DEADLY, np.uint8)
        grid = np.pad(np.vstack([above, kinds, pit]), ((0, 0), (MARGIN, MARGIN)))
        grid[:, :MARGIN] = grid[:, -MARGIN:] = SOLID
        self._open_grid = grid.T.tobytes()  # by columns, so that a fall is one search
        for door in stage.things:
            if door.passage == "door":
                x, y, (width, height) = door.x + MARGIN, door.y + MARGIN + 1, door.footprint
                grid[max(y - height, 0) : y, x : x + width] = SOLID
        self._shut_grid = grid.T.tobytes()
        self._grid = bytearray(self._shut_grid)
        self._visits = 0
        standing = (grid[:-1] == OPEN) & (grid[1:] != OPEN) & (grid[1:] != DEADLY)
        xs, ys = np.nonzero(standing[MARGIN:][::-1].T)
        columns, rows = (xs - MARGIN).tolist(), (len(standing) - MARGIN - 1 - ys).tolist()
        # To stand: from left to right, and the lowest first.
        self.places: list[Spot] = list(zip(columns, rows, strict=True))

    @property
    def is_spent(self) -> bool:
        return self._visits >= MOST_VISITS

    def from_spot(self, start: Spot) -> set[Spot]:
        """Places to stand. An opener that is reached opens the doors that it is wired to."""
        self._grid = bytearray(self._shut_grid)
        at = self._index(*start)
        seen: set[int] = set()
        # He can steer as he falls from a start in the air.
        pending = [*self._strides(at, 2 * (self._grid[at + 1] == OPEN)), self._landing(at)]
        while pending and not (self.is_spent and seen):
            at = pending.pop()
            deadly = self._grid[at + 1] == DEADLY
            if at in seen or at in self._doorways or deadly or self._grid[at] >= SOLID:
                continue
            seen.add(at)
            self._visits += 1
            if (opener := self._openers.get(at)) and opener.hackable and not opener.needs_key:
                for door in filter(None, map(self._doors.get, opener.links)):
                    beside = [near for near in self._open(door) if near in seen]
                    pending += [one for near in beside for one in self._moves(near)]
            pending += self._moves(at)
        on_floor = (at for at in seen if self._grid[at] == OPEN)
        spots = ((at // self._height - MARGIN, at % self._height - MARGIN) for at in on_floor)
        return {(x, y) for x, y in spots if y >= 0}

    def _index(self, x: int, y: int) -> int:
        return (x + MARGIN) * self._height + y + MARGIN

    def _open(self, door: Thing) -> list[int]:
        """Returns the tiles at both sides of it."""
        width, height = door.footprint
        rows = range(max(door.y + 1 - height, 0), door.y + 1)
        for x in range(door.x, door.x + width):
            column = slice(self._index(x, rows[0]), self._index(x, door.y) + 1)
            self._grid[column] = self._open_grid[column]
        self._visits += width
        return [self._index(x, y) for x in (door.x - 1, door.x + width) for y in rows]

    def _moves(self, at: int) -> Iterator[int]:
        """Those to the right come last, and so are tried first."""
        grid = self._grid
        if grid[at + 1] in (PLATFORM, LADDER):
            yield self._landing(at + 1)
        for beside in (at - self._height, at + self._height):
            if grid[beside] == VENT and grid[beside + 1] == SOLID:
                yield beside
        yield from self._strides(at, 1)
        for rise, (long, short) in STRIDES.items():
            if grid[at] == VENT or grid[at - rise] > LADDER or (at - rise) % self._height < 2:
                break
            yield self._landing(at - rise)
            yield from self._strides(at - rise, short, long)

    def _strides(self, at: int, short: int, long: int = 0) -> Iterator[int]:
        """Where he lands after each step sideways through the air."""
        grid = self._grid
        for step in (-self._height, self._height):
            here, has_room = at, True
            for count in range(1, max(short, long) + 1):
                here += step
                has_room = has_room and grid[here - 1] <= LADDER
                if grid[here] > LADDER or (count > short and not has_room):
                    break
                yield self._landing(here)
                if OPEN < grid[here + 1] < DEADLY:
                    break

    def _landing(self, at: int) -> int:
        """The last tile of a fall. A ladder is caught at once."""
        if self._grid[at] == LADDER:
            return at
        below = self._grid[at + 1 : at + self._height]
        return at + len(below) - len(below.lstrip(b"\0"))
