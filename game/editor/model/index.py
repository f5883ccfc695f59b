"""A level's things, found by place, by id or by wire without a search through them all."""

from bisect import bisect_left
from collections import defaultdict

import msgspec
import numpy as np

from game.editor.model.area import Area
from game.editor.model.traits import traits_of
from game.formats.fields import MAX_HEIGHT, MAX_WIDTH
from game.formats.thing import Thing

# Tiles along the side of a bucket. A thing goes by its corner into the least size that it fits.
BUCKETS = 8, 72, MAX_WIDTH

Bucket = tuple[int, int, int]  # its side, column and row


class Index:
    def __init__(self) -> None:
        self.named: dict[str, int] = {}
        self.drivers: defaultdict[str, set[int]] = defaultdict(set)  # those that are wired to an id
        self.riders: defaultdict[str, set[int]] = defaultdict(set)  # those mounted on an id
        self.counts = np.zeros((MAX_HEIGHT, MAX_WIDTH), np.int16)  # of things on each tile
        self._counts = memoryview(self.counts.data)  # which Python indexes faster
        self.bytes = 0  # of them all, as JSON
        self._buckets: defaultdict[Bucket, dict[int, Area]] = defaultdict(dict)  # key to reach
        self._bucket_of: dict[int, Bucket] = {}

    def change(self, key: int, old: Thing | None, new: Thing | None) -> None:
        if old:
            if self.named.get(old.id) == key:
                del self.named[old.id]
            del self._buckets[self._bucket_of.pop(key)][key]
            self._count(old, -1)
        if new:
            if new.id:
                self.named[new.id] = key
            left, top, right, bottom = reach = traits_of(new).reach(new)
            side = BUCKETS[bisect_left(BUCKETS, max(right - left, bottom - top))]
            bucket = self._bucket_of[key] = side, left // side, top // side
            self._buckets[bucket][key] = reach
            self._count(new, 1)
        if old and old.mount:
            self.riders[old.mount].discard(key)
        if new and new.mount:
            self.riders[new.mount].add(key)
        before, after = old.links if old else (), new.links if new else ()
        if before != after:
            for link in before:
                self.drivers[link].discard(key)
            for link in after:
                self.drivers[link].add(key)

    def near(self, area: Area) -> list[int]:
        """Every thing that reaches into the area, oldest first."""
        left, top, right, bottom = area
        return sorted(
            key
            for side in BUCKETS
            for row in range(top // side - 1, (bottom - 1) // side + 1)
            for column in range(left // side - 1, (right - 1) // side + 1)
            for key, (x, y, to_x, to_y) in self._buckets.get((side, column, row), {}).items()
            if x < right and left < to_x and y < bottom and top < to_y
        )

    def _count(self, thing: Thing, change: int) -> None:
        self._counts[thing.y, thing.x] += change
        self.bytes += change * (len(msgspec.json.encode(thing)) + 1)
