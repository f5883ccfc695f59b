"""Work for the picture that can wait a moment, shared out so that no frame gets much of it.

Costs are rough, and in tenths of a millisecond in a browser. They are counted and never timed, so
the same play always gives the same pictures.
"""

from math import inf

ROOM = 9.0  # in a frame, for its load and then its chores
TICK, EVENT, HACK_MODE = 4.0, 2.0, 4.0  # the load: what cannot wait


class Chores:
    """Until `begin_frame`, there is room for all of them. Times are in sixtieths of a second."""

    def __init__(self) -> None:
        self._room, self._length = inf, 1
        self._waited: dict[str, int] = {}

    def begin_frame(self, load: float, length: int) -> None:
        self._room, self._length = ROOM - load, max(length, 1)

    def due(self, chore: str, cost: float, patience: int = 1) -> bool:
        """Whether to do it now: if there is room, or if the next frame would be too late."""
        waited = self._waited.pop(chore, 0) + self._length
        if cost > self._room and waited <= patience:
            self._waited[chore] = waited
            return False
        self._room -= cost
        return True

    def spend(self, cost: float) -> None:
        """For what a chore turned out to take besides."""
        self._room -= cost
