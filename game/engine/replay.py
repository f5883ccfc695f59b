"""Plays a run in a world of its own, to check it and to get its ghost."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Literal

from game import rulesets
from game.engine.build import load, load_in_steps
from game.engine.tick import tick
from game.engine.track import Track
from game.engine.world import CLEARED, PLAYING, World
from game.formats.model import Stage
from game.formats.run import Run

SPARE = 0.005  # seconds of a frame that a check takes
OVERRUN = 0.03  # seconds: a turn longer than this makes the game stutter
PATIENCE = 1.0  # seconds of overrunning, less the time saved since, at which a check gives up

Verdict = Literal["checking", "cleared", "failed", "gave up"]


class Replay:
    """Only the outcome counts: a run from other rules or another stage may well still clear."""

    def __init__(self, world: World) -> None:
        self.world, self.track = world, Track()
        self.track.note(world)

    @property
    def cleared(self) -> bool:
        return self.world.status.outcome == CLEARED

    def play(self, run: Run) -> Iterator[int]:
        """Yields the number of each tick, which lets a page spread the work over frames."""
        for turn in run.turns():
            if self.world.status.outcome != PLAYING:
                break
            tick(self.world, *turn)
            self.track.note(self.world)
            yield self.world.status.played


def replayed(stage: Stage, run: Run) -> Replay:
    replay = Replay(load(stage))
    list(replay.play(run))
    return replay


class RunCheck:
    """Replays a run a little each frame. Nothing is done, not even loading, before `work`."""

    def __init__(self, stage: Stage, run: Run, clock: Callable[[], float] = perf_counter) -> None:
        self.stage, self.run = stage, run  # once cleared, `run` ends at the exit
        self.verdict: Verdict = "checking"
        self.percent = 0
        self.track: Track | None = None  # the ghost, once cleared
        self.overran = False  # in this frame, which then has no time for other heavy work
        self._clock = clock
        self._steps: Iterator[Verdict] = self._check()
        self._overrun = 0.0

    @property
    def trouble(self) -> str:
        """Why it is not clear-checked, in words to follow "The run", or nothing."""
        if self.verdict == "gave up":
            return "is too slow to check on this device"
        if self.verdict != "failed":
            return ""
        newer = self.run.rules > rulesets.NEWEST
        return "needs a newer release of the game" if newer else "does not clear the level"

    def work(self, seconds: float = SPARE) -> bool:
        """Take one frame's turn. True in the one turn that reaches a verdict."""
        if self.verdict != "checking" or self.overran:  # the game gets the next frame to itself
            self.overran = False
            return False
        began = self._clock()
        for verdict in self._steps:
            self.verdict = verdict
            if (spent := self._clock() - began) >= seconds or verdict != "checking":
                break
        self.overran = spent > OVERRUN
        # One long stall may be the machine's doing, so it counts for only so much.
        self._overrun = max(0.0, self._overrun + min(spent - OVERRUN, PATIENCE / 2))
        if self.verdict == "checking":
            if self._overrun < PATIENCE:
                return False
            self.verdict = "gave up"
        self._steps = iter(())  # lets go of its world
        return True

    def _check(self) -> Iterator[Verdict]:
        """Yields after each step of loading, and each tick."""
        for world in load_in_steps(self.stage):  # noqa: B007  (the last one is ready)
            yield "checking"
        replay, length = Replay(world), self.run.ticks
        for played in replay.play(self.run):
            self.percent = 100 * played // length
            yield "checking"
        if replay.cleared:
            self.track, self.run = replay.track, self.run.cut_to(world.status.played)
        yield "cleared" if replay.cleared else "failed"
