"""The ways out of a tile. A node is the grid index of the tile that a body's feet are in."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.engine.grid import FLOORS, LINTEL, MARGIN, ONE_WAY, RAMP, RAMP_LEFT, SOLID, TileGrid
from game.formats.fields import Record
from game.formats.tilemap import Tile

WALK, DROP, LEAP, CLIMB, FLY = range(1, 6)
LONGEST_DROP = 12
_LADDER = Tile.LADDER.value  # an enum is slow to read
_RISES = {RAMP: 1, RAMP_LEFT: -1}


class Mobility(Record, frozen=True):
    """What a tile of each kind of connection costs a body, with 0 for one that it cannot take."""

    walk: int = 0
    drop: int = 0
    jump: int = 0
    climb: int = 0
    fly: int = 0
    jump_height: int = 3  # tiles
    jump_length: int = 3
    jump_drop: int = 0  # by which a jump may end lower than it began
    low: bool = False  # fits through vents
    armoured: bool = False  # crosses spikes
    swims: bool = False
    doors: bool = False  # opens the grid's `doorways`

    @property
    def cheapest(self) -> int:
        costs = self.walk, self.drop, self.jump, self.climb, self.fly
        return min((cost for cost in costs if cost), default=0)


class Connection(NamedTuple):
    to: int
    kind: int
    cost: int


class Ways:
    """One kind of body's view of the grid, remembered until the tiles nearby change."""

    def __init__(self, grid: TileGrid, mobility: Mobility) -> None:
        self.grid, self.mobility = grid, mobility
        self._shapes, self._below = grid.shapes, grid.stride
        self._pit = (grid.height + MARGIN) * grid.stride
        self._walls = (SOLID,) if mobility.low else (SOLID, LINTEL)
        self._deadly = (Tile.LAVA,) if mobility.armoured else (Tile.LAVA, Tile.SPIKES)
        self.doorways = grid.doorways if mobility.doors else {}
        self._known: dict[int, dict[int, list[Connection]]] = defaultdict(dict)  # by column
        # Neighbouring nodes ask much the same. Only `leaving` uses these, and keeps them fresh.
        self._passable, self._footing = cache(self.passable), cache(self.footing)
        self._landing = cache(self.landing)
        self._revision = grid.revision

    def passable(self, node: int) -> bool:
        if not 0 <= node < self._pit or (self.grid.wet[node] and not self.mobility.swims):
            return False
        if self._shapes[node] in self._walls:
            return node in self.doorways
        return self.grid.tiles[node] not in self._deadly

    def footing(self, node: int) -> bool:
        shapes, under = self._shapes, node + self._below
        return self.passable(node) and (shapes[under] in FLOORS or shapes[node] in _RISES)

    def landing(self, node: int) -> int | None:
        """Where a fall from here ends, if it ends well."""
        for tile in range(node, node + LONGEST_DROP * self._below, self._below):
            if self.footing(tile):
                return tile
            if not self.passable(tile):
                break
        return None

    def distance(self, a: int, b: int) -> int:
        stride = self._below
        return abs(a // stride - b // stride) + abs(a % stride - b % stride)

    def leaving(self, node: int) -> list[Connection]:
        if self._revision != self.grid.revision:
            self._forget_changes()
        known = self._known[node % self._below]
        if (found := known.get(node)) is None:
            mobility = self.mobility
            costs = 0, mobility.walk, mobility.drop, mobility.jump, mobility.climb, mobility.fly
            found = known[node] = [
                Connection(to, kind, costs[kind] * self.distance(node, to))
                for to, kind in (self._flights(node) if mobility.fly else self._on_foot(node))
                if costs[kind]
            ]
        return found

    def _forget_changes(self) -> None:
        reach = max(self.mobility.jump_length, 1)
        for changed in (self.grid.column_revisions > self._revision).nonzero()[0].tolist():
            for column in range(changed - reach, changed + reach + 1):
                self._known.pop(column, None)
        for answers in self._passable, self._footing, self._landing:
            answers.cache_clear()
        self._revision = self.grid.revision

    def _flights(self, node: int) -> Iterator[tuple[int, int]]:
        for to in (node - 1, node + 1, node - self._below, node + self._below):
            if self._passable(to) and self._shapes[to] not in _RISES:
                yield to, FLY

    def _on_foot(self, node: int) -> Iterator[tuple[int, int]]:
        below, tiles = self._below, self.grid.tiles
        standing = self._footing(node)
        if tiles[node] == _LADDER and self._passable(node - below):
            yield node - below, CLIMB
        if tiles[node + below] == _LADDER or (not standing and self._footing(node + below)):
            yield node + below, CLIMB
        elif self._shapes[node + below] == ONE_WAY and (to := self._landing(node + below)):
            yield to, DROP
        for way in (-1, 1):
            if to := self._stride(node, way):
                yield to, WALK
            elif to := self._landing(node + way):
                yield to, DROP
            if standing and self.mobility.jump:
                yield from self._jumps(node, way, 1 if to and to - node == way else None)
        if standing and self.mobility.jump:
            yield from self._jumps(node, 0, 1)

    def _stride(self, node: int, way: int) -> int | None:
        """The next tile along the ground, up or down a ramp if there is one."""
        to = node + way
        if _RISES.get(self._shapes[node]) == way:
            to -= self._below
        elif _RISES.get(self._shapes[to]) == -way:
            return None  # its tall side
        elif self._passable(to) and _RISES.get(self._shapes[to + self._below]) == -way:
            to += self._below
        return to if self._footing(to) or self.grid.tiles[to] == _LADDER else None

    def _jumps(self, node: int, way: int, longest: int | None) -> Iterator[tuple[int, int]]:
        """Straight up and then across, which a real arc with the same ends always clears."""
        length = longest or self.mobility.jump_length
        for rise in range(self.mobility.jump_height + 1):
            start = node - rise * self._below
            if not self._passable(start):
                return
            for across in range(1, max(length - rise // 2, 1) + 1):
                to = start + way * across
                if self._footing(to):
                    if rise or across > 1:
                        yield to, LEAP
                    break
                if not (self._passable(to) and self._passable(to - self._below)):
                    break
                falls = self.mobility.jump_drop and across > 1 and rise < 2
                lower = self._landing(to) if falls else None
                if lower and lower - to <= (rise + self.mobility.jump_drop) * self._below:
                    yield lower, LEAP
