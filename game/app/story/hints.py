"""Which hint is next, and when the player has been stuck for long enough to be offered it."""

from collections import Counter
from collections.abc import Hashable
from math import dist

from msgspec.structs import replace

from game.engine.columns import NOBODY
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.story import Speech

PATIENCE = 45.0  # seconds without progress
ADVISER = "Mo"


class Hints:
    def __init__(self, world: World) -> None:
        self._world = world
        self._rows = [row for row, thing in enumerate(world.things) if thing.advice]
        self._given = Counter[int]()
        self._done: set[Hashable] = set()
        self._stuck_for = 0.0

    def nearest(self) -> int:
        """The row of the puzzle in hand: one in the hero's room if there is one."""
        world = self._world
        x, y = (pixels // TILE for pixels in world.centre(world.steered))
        here = world.stage.room_at(x, y)

        def remoteness(row: int) -> tuple[bool, float]:
            at = world.things[row].x, world.things[row].y
            return world.stage.room_at(*at) is not here, dist(at, (x, y))

        unsolved = (row for row in self._rows if not world.at.active[row])
        return min(unsolved, key=remoteness, default=NOBODY)

    def given(self, row: int) -> int:
        return self._given[row]

    def take(self, row: int) -> Speech:
        """Once all have been given, the plainest again."""
        advice = self._world.things[row].advice
        self._given[row], self._stuck_for = min(self._given[row] + 1, len(advice)), 0.0
        speech = advice[self._given[row] - 1]
        return speech if speech.speaker else replace(speech, speaker=ADVISER)

    def note(self, deed: Hashable) -> None:
        """Anything is progress the first time that it is done."""
        if deed not in self._done:
            self._done.add(deed)
            self._stuck_for = 0.0

    def due(self, seconds: float) -> int:
        """Count some time played. Returns the row whose hint should be offered now, if any."""
        self._stuck_for += seconds
        if self._stuck_for < PATIENCE:
            return NOBODY
        self._stuck_for, row = 0.0, self.nearest()
        return row if self._given[row] < len(self._world.things[row].advice) else NOBODY
