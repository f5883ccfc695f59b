"""Plays a run in a world of its own, to check it and to get its ghost."""

from itertools import islice

from game.sim.build import load
from game.sim.tick import tick
from game.sim.track import Track
from game.sim.world import CLEARED, PLAYING
from game.stage.model import Stage
from game.stage.run import Run


class Replay:
    """Only the outcome counts: a run from other rules or another stage may well still clear."""

    def __init__(self, stage: Stage, run: Run) -> None:
        self.world = load(stage)
        self.track = Track()
        self.track.note(self.world)
        self._inputs = run.inputs()
        self._length = run.ticks

    @property
    def finished(self) -> bool:
        return self.world.status.outcome != PLAYING or self.world.status.tick >= self._length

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
