"""One go at a stage, with all that lives outside the world: deaths, the clock, and history."""

import zlib

from game.sim.build import load
from game.sim.events import Event, Happened
from game.sim.history import History
from game.sim.snapshot import Snapshot, capture, frame_of, restore, snapshot
from game.sim.tick import tick
from game.sim.track import Track
from game.sim.world import CLEARED, DEAD, PLAYING
from game.stage.fields import MAX_RUN_TICKS, Record
from game.stage.model import Stage
from game.stage.run import INVINCIBLE, RULES_VERSION, Input, Run


class SavedAttempt(Record, frozen=True):
    run: Run | None  # None once it has outlasted what a run can hold
    present: Snapshot
    checkpoint: Snapshot
    deaths: int
    elapsed: int
    assisted: bool
    track: bytes


class Attempt:
    """Going back, to a checkpoint or by Rollback, also cuts the inputs back.

    So `run()` is always one unbroken life, whatever happened on the way.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.world = load(stage)
        self.invincible = False  # the assist: only a pit, lava or a flood can end a life
        self._start = capture(self.world)
        self.restart()

    @property
    def dead(self) -> bool:
        return self.world.status.outcome == DEAD

    @property
    def cleared(self) -> bool:
        return self.world.status.outcome == CLEARED

    def restart(self) -> None:
        restore(self.world, self._start)
        self._checkpoints = [self._start]
        self.history = History(self.world)
        self.track = Track()
        self.track.note(self.world)
        self.deaths = 0
        self.elapsed = 0  # ticks played, those lost to deaths and Rollback included
        self.assisted = False
        self._recorded_from_start = True

    def step(self, held: Input, timings: dict[str, float] | None = None) -> list[Event]:
        if self.world.status.outcome != PLAYING:
            return []
        self._drop_later_checkpoints()
        if self.invincible:
            held, self.assisted = Input(held.buttons | INVINCIBLE, held.target), True
        events = tick(self.world, held, timings)
        self.history.record(held)
        self.track.note(self.world)
        self.elapsed += 1
        if self.dead:
            self.deaths += 1
        elif any(event.what is Happened.CHECKPOINT for event in events):
            self._checkpoints.append(capture(self.world))
        return events

    def respawn(self) -> None:
        """Go back to the last checkpoint, or else the start."""
        self._drop_later_checkpoints()
        self.history.jump(self._checkpoints[-1])

    def rewind_to(self, when: int) -> None:
        """Rollback. Until the next `step`, it can go forward again, up to `history.latest`."""
        self.assisted = True
        self.history.seek(when)

    def run(self) -> Run | None:
        """None if it is longer than a run may be."""
        if self.world.status.tick > MAX_RUN_TICKS or not self._recorded_from_start:
            return None
        return Run(RULES_VERSION, self.world.stage_hash, self.history.stretches(), self.assisted)

    def save(self) -> SavedAttempt:
        now = self.world.status.tick
        checkpoint = next(f for f in reversed(self._checkpoints) if f.status.tick <= now)
        states = snapshot(self.world), snapshot(self.world, checkpoint)
        track = zlib.compress(bytes(self.track), 1)
        return SavedAttempt(self.run(), *states, self.deaths, self.elapsed, self.assisted, track)

    def resume(self, saved: SavedAttempt) -> None:
        """Raises `StaleSnapshotError`, and changes nothing, if it no longer fits the stage."""
        present, checkpoint = (frame_of(self.world, s) for s in (saved.present, saved.checkpoint))
        restore(self.world, present)
        self._recorded_from_start = saved.run is not None
        inputs = saved.run.inputs() if saved.run else iter([Input()] * present.status.tick)
        self.history = History(self.world, inputs)
        self._checkpoints = [self._start, checkpoint]
        self.track = Track(zlib.decompress(saved.track))
        self.deaths, self.elapsed, self.assisted = saved.deaths, saved.elapsed, saved.assisted

    def _drop_later_checkpoints(self) -> None:
        while self._checkpoints[-1].status.tick > self.world.status.tick:
            self._checkpoints.pop()
