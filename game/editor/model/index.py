"""A level's things, found by place, by id or by link without a search through them all."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
import numpy as np

from game.editor.model.area import Area
from game.stage.fields import HEADINGS, MAX_HEIGHT, MAX_WIDTH
from game.stage.things import Fan, Laser, Thing

BUCKET = 8  # tiles along a side


class Index:
    def __init__(self) -> None:
        self.named: dict[str, int] = {}
        self.drivers: defaultdict[str, set[int]] = defaultdict(set)  # those that link to an id
        self.counts = np.zeros((MAX_HEIGHT, MAX_WIDTH), np.int16)  # of things on each tile
        self.bytes = 0  # of them all, as JSON
        self._buckets: defaultdict[tuple[int, int], set[int]] = defaultdict(set)

    def add(self, key: int, thing: Thing) -> None:
        if thing.id:
            self.named[thing.id] = key
        for keys in self._sets(thing):
            keys.add(key)
        self._count(thing, 1)

    def discard(self, key: int, thing: Thing) -> None:
        if self.named.get(thing.id) == key:
            del self.named[thing.id]
        for keys in self._sets(thing):
            keys.discard(key)
        self._count(thing, -1)

    def near(self, area: Area) -> list[int]:
        """Every thing that reaches into the area, and some close to it, oldest first."""
        found: set[int] = set()
        return sorted(found.union(*(self._buckets.get(at, ()) for at in _buckets(area))))

    def _sets(self, thing: Thing) -> Iterator[set[int]]:
        yield from (self._buckets[at] for at in _buckets(_reach(thing)))
        yield from (self.drivers[link] for link in thing.links)

    def _count(self, thing: Thing, change: int) -> None:
        self.counts[thing.y, thing.x] += change
        self.bytes += change * (len(msgspec.json.encode(thing)) + 1)


def _reach(thing: Thing) -> Area:
    if isinstance(thing, Laser | Fan):
        across, down = HEADINGS[thing.direction]
        end = thing.x + across * thing.length, thing.y + down * thing.length
        return Area.spanning((thing.x, thing.y), end)
    return Area.under(thing)


def _buckets(area: Area) -> Iterator[tuple[int, int]]:
    for y in range(area.top // BUCKET, (area.bottom - 1) // BUCKET + 1):
        for x in range(area.left // BUCKET, (area.right - 1) // BUCKET + 1):
            yield x, y
