"""The chunks that have been built, and the order in which to build more."""

from collections.abc import Iterable

from pygame import Rect

from game.formats.tilemap import Cells
from game.render.terrain.chunk import Chunk, build_chunk, prepare
from game.render.terrain.survey import CHUNK_PIXELS
from game.render.terrain.theming import Theming
from game.work import Work, finish

Key = tuple[int, int]  # a chunk's column and row

CAPACITY = 256  # chunks, each of about 100 KB
ABREAST = 4  # chunks that are built together: those along one side of a view


def span_of(area: Rect, size: int = CHUNK_PIXELS) -> tuple[int, int, int, int]:
    """The first and the last chunk that an area touches, if one measures `size` in its units."""
    x, y, width, height = area
    return x // size, y // size, (x + width - 1) // size, (y + height - 1) // size


def keys_in(area: Rect, size: int = CHUNK_PIXELS) -> list[Key]:
    left, top, right, bottom = span_of(area, size)
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]


class ChunkStore:
    """A cache that forgets what was wanted longest ago, and can build a step at a time."""

    def __init__(self, cells: Cells, theming: Theming) -> None:
        self._cells, self._theming = cells, theming
        for theme in theming.themes:
            prepare(cells, theme)
        self._chunks: dict[Key, Chunk] = {}
        self._stale: set[Key] = set()
        self._jobs: dict[Key, Work[Chunk]] = {}  # the one that has waited longest first
        self.kept: set[Key] = set()  # these are never forgotten
        self.revision = 0  # counts the chunks that have been built anew

    def has_room_for(self, kept: int) -> bool:
        """Whether so many chunks can be kept for good, besides those around a camera."""
        return kept <= CAPACITY * 3 // 4

    def get(self, key: Key) -> Chunk:
        """A chunk, built now if it must be. It may be stale."""
        return self._chunks.get(key) or self.refresh(key)

    def ready(self, key: Key) -> bool:
        return key in self._chunks and key not in self._stale

    def refresh(self, key: Key) -> Chunk:
        """A chunk that is up to date."""
        if not self.ready(key):
            self._keep(key, finish(self._work_on(key)))
        return self._chunks[key]

    def step(self, wanted: list[Key]) -> bool:
        """Do a little of the work on the last of these. False if all of them are built.

        The last few take turns, because a step is quicker when the like has just been done.
        """
        while wanted and self.ready(wanted[-1]):
            wanted.pop()
        if not wanted:
            return False
        job = self._work_on(key := wanted.pop())
        try:
            next(job)
        except StopIteration as done:
            self._keep(key, done.value)
        else:
            wanted.insert(1 - ABREAST, key)
            self._jobs[key] = job
            if len(self._jobs) > 3 * ABREAST:  # the camera has gone elsewhere
                del self._jobs[next(iter(self._jobs))]
        return True

    def touch(self, keys: Iterable[Key]) -> None:
        """Make these the last to be forgotten."""
        for key in keys:
            if key in self._chunks:
                self._chunks[key] = self._chunks.pop(key)

    def expire(self, keys: Iterable[Key]) -> None:
        """Mark chunks for rebuilding. Until then, `get` gives them as they were."""
        self._stale.update(key for key in keys if key in self._chunks)
        self._jobs.clear()

    def _work_on(self, key: Key) -> Work[Chunk]:
        return self._jobs.pop(key, None) or build_chunk(self._cells, self._theming, *key)

    def _keep(self, key: Key, chunk: Chunk) -> None:
        self.revision += key in self._stale
        spare = (old for old in self._chunks if old not in self.kept)
        for old in (key, next(spare, key)) if len(self._chunks) >= CAPACITY else (key,):
            self._chunks.pop(old, None)
            self._stale.discard(old)
        self._chunks[key] = chunk
