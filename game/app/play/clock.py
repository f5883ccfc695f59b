"""Turns frames of any length into ticks of a sixtieth of a second."""

from math import ceil

from game.arithmetic import clamped
from game.formats.fields import SECOND

MOST_TICKS = 5  # in a frame; the rest of a stall is skipped
SLACK = 0.25  # of a tick: a frame's timestamp can be this late without costing a second tick
LOCK = 0.0012  # of a tick each frame, which is enough to keep in step with a 59.94 Hz screen


class Clock:
    """Runs each tick as its time begins, not as it ends, so a press shows in the next frame."""

    def __init__(self) -> None:
        self._owed = 0.0
        self._in_step = False  # the screen has about a frame for each tick

    @property
    def blend(self) -> float:
        """How far to draw from the last tick but one, at 0, to the last, at 1."""
        if self._in_step and self._owed > -SLACK:
            return 1.0
        return clamped(1 + self._owed, 0.0, 1.0)

    def advance(self, seconds: float, hurry: bool = False) -> int:
        """The ticks to run now. `hurry` borrows one from the next frames rather than run none."""
        step = min(seconds * SECOND, MOST_TICKS)
        self._owed += step
        self._in_step = abs(step - 1) < 0.1
        ticks = max(ceil(self._owed - SLACK), int(hurry and self._owed > -1), 0)
        self._owed -= ticks
        if self._in_step:
            self._owed -= clamped(self._owed, -LOCK, LOCK)
        return ticks

    def reset(self) -> None:
        self._owed = 0.0
