"""Work that can wait is done at the end of light frames, so that it adds nothing to heavy ones."""

from collections.abc import Callable
from time import perf_counter

LEEWAY = 1.15  # times the usual frame, until which more work is begun
MEMORY = 30  # frames, over which the usual is judged
MOST_PIECES = 4  # in a frame


class SpareTime:
    """Light and heavy are relative, so that this works alike on a slow phone and a fast laptop."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._began = self._usual = 0.0

    def begin_frame(self) -> None:
        self._began = self._clock()

    def use(self, work: Callable[[], bool]) -> None:
        """`work` does one small piece, and says whether there may be more."""
        taken = self._clock() - self._began
        self._usual += (min(taken, 2 * self._usual or taken) - self._usual) / MEMORY
        for _ in range(MOST_PIECES):
            if self._clock() - self._began > LEEWAY * self._usual or not work():
                return
