"""Bakes the light of things into the terrain, so that a frame in which it stays pays nothing."""

from pygame import Rect

from game.engine.budget import DRAWING_WORK, Budget
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.terrain.chunk import Chunk
from game.render.terrain.pools import LAMPLIGHT, Pool

MOST_POOLS = 32  # in one chunk, lamps first
MOST_BAKED = 64  # chunks that are kept, for lights that blink
AHEAD = TILE  # light that changes further than this out of view is left as it was
_BAKING, _POURING = 1500, 400  # the work of a chunk, and of each pool in it

Pools = tuple[Pool, ...]


class Relighting:
    def __init__(self) -> None:
        self._baked: dict[tuple[Chunk, Pools], Chunk] = {}  # the oldest first
        self.cut()

    def cut(self) -> None:
        """Have the next frame lit whole, with nothing left for later ones."""
        self._chunks: list[Chunk] = []
        self._pools: Pools = ()
        self._wanted: dict[Chunk, Pools] = {}
        self._had: dict[Chunk, Pools] = {}
        self._shown: dict[Chunk, Chunk] = {}
        self._stale: dict[Chunk, Rect] = {}  # where the light that it has is not what is wanted

    def lit(self, frame: ViewFrame, chunks: list[Chunk], pools: Pools) -> list[Chunk]:
        """These chunks in this light. Glows come a chunk at a time, and lamplight all together."""
        jumped = False
        if chunks is not self._chunks or pools is not self._pools:
            jumped = self._shown.keys().isdisjoint(chunks)
            self._compare(chunks, pools)
        if self._stale:
            self._catch_up(frame, all_at_once=jumped)
        return [*self._shown.values()]

    def _compare(self, chunks: list[Chunk], pools: Pools) -> None:
        bounds, self._chunks, self._pools = [pool.bounds for pool in pools], chunks, pools
        self._had = {chunk: self._had.get(chunk, ()) for chunk in chunks}
        self._shown = {chunk: self._shown.get(chunk, chunk) for chunk in chunks}
        self._wanted, self._stale = {}, {}
        for chunk, had in self._had.items():
            wanted = tuple(pools[n] for n in chunk.area.collidelistall(bounds)[:MOST_POOLS])
            if wanted == had:
                continue
            self._wanted[chunk] = wanted
            if baked := self._baked.pop((chunk, wanted), None) if wanted else chunk:
                self._show(chunk, baked)
            elif changed := [pool.bounds for pool in {*had} ^ {*wanted}]:
                self._stale[chunk] = changed[0].unionall(changed).clip(chunk.area)

    def _catch_up(self, frame: ViewFrame, *, all_at_once: bool) -> None:
        near, budget = frame.view.inflate(2 * AHEAD, 2 * AHEAD), Budget(DRAWING_WORK)
        if not (due := [chunk for chunk, area in self._stale.items() if near.colliderect(area)]):
            return
        if not all_at_once:
            lamplit = [chunk for chunk in due if self._lamps_differ(chunk, frame.view)]
            due = lamplit or due[:1]
            # Lamplight cannot wait, or it would be out of step with the shadow.
            if not frame.chores.due("light", 3 * len(due), patience=0 if lamplit else 2):
                return
        for chunk in budget.afford(due, _BAKING):
            budget.spend(_POURING * len(wanted := self._wanted[chunk]))
            self._show(chunk, self._shown[chunk].relit(wanted, self._stale.pop(chunk)))

    def _lamps_differ(self, chunk: Chunk, view: Rect) -> bool:
        changed, seen = {*self._had[chunk]} ^ {*self._wanted[chunk]}, chunk.area.clip(view)
        return any(pool.bands is LAMPLIGHT and seen.colliderect(pool.bounds) for pool in changed)

    def _show(self, chunk: Chunk, baked: Chunk) -> None:
        self._had[chunk] = pools = self._wanted.pop(chunk)
        self._shown[chunk] = self._baked[chunk, pools] = baked
        if len(self._baked) > MOST_BAKED:
            del self._baked[next(iter(self._baked))]
