"""Work for the picture that can wait a frame or two, shared out so that no frame gets much of it.

Costs are rough, and in tenths of a millisecond in a browser. They are counted and never timed, so
the same play always gives the same pictures.
"""

from collections.abc import Hashable
from math import inf

ROOM = 9.0  # in a frame, for what follows and for chores
TICK, EVENT, HACK_MODE = 4.0, 2.0, 4.0


class Chores:
    """Until `begin_frame`, there is room for all of them."""

    def __init__(self) -> None:
        self._room = inf
        self._waited: dict[Hashable, int] = {}  # frames

    def begin_frame(self, load: float) -> None:
        """`load` is the cost of what could not wait."""
        self._room = ROOM - load

    def due(self, chore: Hashable, cost: float, patience: int = 1) -> bool:
        """Whether to do it now: if there is room, or it has waited for `patience` frames."""
        waited = self._waited.pop(chore, 0)
        if cost > self._room and waited < patience:
            self._waited[chore] = waited + 1
            return False
        self._room -= cost
        return True

    def spend(self, cost: float) -> None:
        """For what a chore turned out to take besides."""
        self._room -= cost
