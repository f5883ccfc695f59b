"""Work that can wait is done at the end of light frames, so that it adds nothing to heavy ones."""

import gc
from collections.abc import Callable
from time import perf_counter

RISE, FALL = 1.012, 0.994  # of the usual frame, toward each real one. So a third stay above it
# Seconds. A slow phone might miss the screen's refresh if a piece began after the first of these,
# and would have no time to catch up after a heavy frame if several went on past the second.
NEVER_LIGHT, ONE_PIECE = 0.0125, 0.010
SEVERAL = 0.9  # of the usual frame: only one that is still lighter than this gets another piece
MOST_PIECES = 6  # in a frame
REST = 8  # frames until it asks again, if there was no work. In a browser even the clock is slow
LITTER = 500  # new objects: fewer than would set the collector off in the middle of a frame


class SpareTime:
    """Light and heavy are relative, so that this works alike on a slow phone and a fast laptop."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._began, self._usual, self._resting = 0.0, 0.001, 0

    def begin_frame(self) -> None:
        self._resting = max(self._resting - 1, 0)
        if not self._resting:
            self._began = self._clock()

    def use(self, work: Callable[[], bool]) -> None:
        """`work` does one small piece, and says whether there may be more."""
        if self._resting:
            return
        taken = self._clock() - self._began
        self._usual = min(self._usual * (RISE if taken > self._usual else FALL), NEVER_LIGHT)
        limit = self._usual
        for _ in range(MOST_PIECES):
            if taken > limit:
                return
            if not (_tidy() or work()):
                self._resting = REST
                return
            taken, limit = self._clock() - self._began, min(self._usual * SEVERAL, ONE_PIECE)


def _tidy() -> bool:
    if due := gc.get_count()[0] > LITTER:
        gc.collect(0)
    return due
