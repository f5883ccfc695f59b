"""Plays a run in a world of its own, to check it and to get its ghost."""

from collections.abc import Callable
from itertools import islice
from time import perf_counter
from typing import Literal

from game.sim.build import load
from game.sim.tick import tick
from game.sim.track import Track
from game.sim.world import CLEARED, PLAYING
from game.stage.model import Stage
from game.stage.run import RULES_VERSION, Run

SPARE = 0.005  # seconds of a frame that a check takes
OVERRUN = 0.03  # seconds: a turn longer than this makes the game stutter
PATIENCE = 1.0  # seconds of overrunning, less the time saved since, at which a check gives up

Verdict = Literal["checking", "cleared", "failed", "gave up"]


class Replay:
    """Only the outcome counts: a run from other rules or another stage may well still clear."""

    def __init__(self, stage: Stage, run: Run) -> None:
        self.world = load(stage)
        self.track = Track()
        self.track.note(self.world)
        self._inputs = run.inputs()
        self.length = run.ticks

    @property
    def finished(self) -> bool:
        return self.world.status.outcome != PLAYING or self.world.status.tick >= self.length

    @property
    def cleared(self) -> bool:
        return self.world.status.outcome == CLEARED

    def advance(self, ticks: int | None = None) -> None:
        """By so many ticks, which lets a page spread the work over frames, or to the end."""
        for held in islice(self._inputs, ticks):
            if self.finished:
                break
            tick(self.world, held)
            self.track.note(self.world)


def replayed(stage: Stage, run: Run) -> Replay:
    replay = Replay(stage, run)
    replay.advance()
    return replay


class RunCheck:
    """Replays a run a little each frame. Nothing is done, not even loading, before `work`."""

    def __init__(self, stage: Stage, run: Run, clock: Callable[[], float] = perf_counter) -> None:
        self.stage, self.run = stage, run  # once cleared, `run` ends at the exit
        self.verdict: Verdict = "checking"
        self.percent = 0
        self.track: Track | None = None  # the ghost, once cleared
        self._clock = clock
        self._replay: Replay | None = None
        self._overrun = 0.0

    @property
    def trouble(self) -> str:
        """Why it is not clear-checked, in words to follow "The run", or nothing."""
        if self.verdict == "gave up":
            return "is too slow to check on this device"
        if self.verdict != "failed":
            return ""
        newer = self.run.rules > RULES_VERSION
        return "needs a newer release of the game" if newer else "does not clear the level"

    def work(self, seconds: float = SPARE) -> bool:
        """Take one frame's turn. True in the one turn that reaches a verdict."""
        if self.verdict != "checking":
            return False
        if self._replay is None:
            self._replay = Replay(self.stage, self.run)
            return False
        replay, began = self._replay, self._clock()
        replay.advance(1)
        while (spent := self._clock() - began) < seconds and not replay.finished:
            replay.advance(1)
        # One long stall may be the machine's doing, so it counts for only so much.
        self._overrun = max(0.0, self._overrun + min(spent - OVERRUN, PATIENCE / 2))
        self.percent = 100 * replay.world.status.tick // max(1, replay.length)
        if replay.cleared:
            self.verdict, self.track = "cleared", replay.track
            self.run = self.run.cut_to(replay.world.status.tick)
        elif replay.finished:
            self.verdict = "failed"
        elif self._overrun >= PATIENCE:
            self.verdict = "gave up"
        else:
            return False
        self._replay = None
        return True
