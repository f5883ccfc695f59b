"""One go at a stage, with all that lives outside the world: deaths, the clock, and history."""

import zlib
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.engine.build import load
from game.engine.events import Event, Happened
from game.engine.history import History
from game.engine.snapshot import (
    Snapshot,
    StaleSnapshotError,
    WorldState,
    capture,
    restore,
    snapshot,
    state_of,
)
from game.engine.tick import tick
from game.engine.track import Track
from game.engine.world import CLEARED, DEAD, PLAYING, World
from game.formats.fields import MAX_RUN_TICKS, SECOND, Record
from game.formats.model import Stage
from game.formats.run import AWAY, INVINCIBLE, Input, Run
from game.work import Work, finish

SECOND_THOUGHTS = 2 * SECOND  # after a respawn, for which Rollback can still undo the death
MOST_ABANDONED = 4
STEP_BYTES, MOST_STEPS = 8192, 6  # of compressing its inputs, or its track
UNUSABLE = msgspec.DecodeError, StaleSnapshotError, zlib.error  # of a saved attempt


class _LostLife(NamedTuple):
    history: History
    track: Track
    checkpoints: list[WorldState]
    ended: int  # by `elapsed`
    recalling: bool


class SavedAttempt(Record, frozen=True):
    inputs: bytes
    present: Snapshot
    checkpoint: Snapshot
    deaths: int
    elapsed: int
    assisted: bool
    track: bytes
    abandoned: tuple["SavedAttempt", ...] = ()
    second_inputs: bytes = b""
    second_track: bytes = b""


class Attempt:
    """Going back, to a checkpoint or by Rollback, also cuts the inputs back.

    So `run()` is always one unbroken life, whatever happened on the way.
    """

    def __init__(self, stage: Stage, loaded: World | None = None) -> None:
        self.stage = stage
        self.world = loaded or load(stage)
        self.invincible = False  # the assist: only a pit, lava or a flood can end a life
        self.abandoned: tuple[SavedAttempt, ...] = ()  # by restarting, the latest last
        self._start = capture(self.world)
        self._begin()

    @property
    def dead(self) -> bool:
        return self.world.status.outcome == DEAD

    @property
    def cleared(self) -> bool:
        return self.world.status.outcome == CLEARED

    @property
    def players(self) -> int:
        """Two, if a second has played at any time on the way to the world as it is."""
        return 1 + bool(self.history.stretches(1))

    @property
    def barely_begun(self) -> bool:
        return self.elapsed <= SECOND_THOUGHTS or not (self.deaths or self._played)

    def restart(self) -> None:
        """What was played is kept, for `undo_restart`."""
        self.abandoned = self.leavings()
        self._begin()

    def leavings(self) -> tuple[SavedAttempt, ...]:
        """What is worth coming back to, were this attempt abandoned now."""
        if self.cleared:
            return ()
        if not self._played or (self.abandoned and self.barely_begun):
            return self.abandoned
        return _joined(self.abandoned, self.save())

    def undo_restart(self) -> None:
        """Go to the latest of the `abandoned`, at the very tick where it was left.

        This attempt, as far as it ever got, becomes the earliest of them.
        """
        *others, latest = self.abandoned
        self.history.seek(self.history.latest)
        if not self.barely_begun:
            others.insert(0, replace(self.save(), abandoned=()))
        self.resume(replace(latest, abandoned=tuple(others)))

    def keep(self, other: SavedAttempt) -> None:
        """Count another tab's among the `abandoned`. Raises as `resume` does."""
        state_of(self.world, other.present)
        for each in (*other.abandoned, other):
            self.abandoned = _joined(self.abandoned, each)

    def _begin(self) -> None:
        restore(self.world, self._start)
        self._checkpoints = [self._start]
        self.history = History(self.world)
        self.track = Track()
        self.track.note(self.world)
        self.deaths = 0
        self.elapsed = 0  # ticks played, those lost to deaths and Rollback included
        self.assisted = False
        self._lost: _LostLife | None = None
        self._past: Attempt | None = None
        self.recalling = False  # resumed, and Rollback does not reach the start yet

    def step(self, *held: Input, timings: dict[str, float] | None = None) -> list[Event]:
        if self.world.status.outcome != PLAYING:
            return []
        self._drop_later_checkpoints()
        if self.invincible:
            held = tuple(Input(buttons | INVINCIBLE, target) for buttons, target in held)
            self.assisted = True
        events = tick(self.world, *held, timings=timings)
        self.history.record(held)
        self.track.note(self.world)
        self.elapsed += 1
        if self.dead:
            self.deaths, self._lost = self.deaths + 1, None
        elif events and any(event.what is Happened.CHECKPOINT for event in events):
            self._checkpoints.append(capture(self.world))
        return events

    def respawn(self) -> None:
        """Go back to the last checkpoint, or else the start."""
        self._drop_later_checkpoints()
        track = self.track.copy()
        self._lost = _LostLife(
            self.history.copy(), track, self._checkpoints[:], self.elapsed, self.recalling
        )
        self.history.jump(self._checkpoints[-1])

    def return_to_lost_life(self) -> bool:
        """Just after a respawn, go back to the moment of death, for Rollback to start from."""
        lost, self._lost = self._lost, None
        if lost is None or self.elapsed - lost.ended > SECOND_THOUGHTS:
            return False
        self.history, self.track, self._checkpoints, _, self.recalling = lost
        self._past = None  # it may have followed the new life's inputs
        self.rewind_to(self.history.latest)
        return True

    def rewind_to(self, when: int) -> None:
        """Rollback. Until the next `step`, it can go forward again, up to `history.latest`."""
        self.assisted = True
        self.history.seek(when)

    def run(self) -> Run | None:
        """None if it is longer than a run may be."""
        if self.world.status.played > MAX_RUN_TICKS:
            return None
        first, second = map(self.history.stretches, (0, 1))
        return Run(self.stage.version, self.world.stage_hash, first, self.assisted, second)

    def proof(self) -> Run | None:
        """The run, if it clears the stage when replayed, which one that was invincible may not."""
        invincible = any(held.buttons & INVINCIBLE for held in self.history.inputs())
        return self.run() if self.cleared and not invincible else None

    def save(self) -> SavedAttempt:
        return finish(self.saving())

    def saving(self) -> Work[SavedAttempt]:
        """The attempt as it is at the first step. It may be played on during the others."""
        world, history, now = self.world, self.history, self.world.status.played
        checkpoint = next(each for each in reversed(self._checkpoints) if each.status.played <= now)
        state, abandoned = capture(world), self.abandoned
        counts = self.deaths, self.elapsed, self.assisted
        records = {"inputs": history.packed_inputs(), "track": bytes(self.track)}
        if self.players > 1:
            records["second_inputs"] = history.packed_inputs(1)
            records["second_track"] = bytes(self.track.second)
        yield
        present = snapshot(world, state)
        yield
        saved = SavedAttempt(b"", present, snapshot(world, checkpoint), *counts, b"", abandoned)
        for name, record in records.items():
            records[name] = yield from _compressed(record)
        return replace(saved, **records)

    def resume(self, saved: SavedAttempt) -> None:
        """Raises `StaleSnapshotError`, and changes nothing, if it no longer fits the stage."""
        present, checkpoint = (state_of(self.world, s) for s in (saved.present, saved.checkpoint))
        inputs, track = zlib.decompress(saved.inputs), zlib.decompress(saved.track)
        second_inputs, second_track = (
            data and zlib.decompress(data) for data in (saved.second_inputs, saved.second_track)
        )
        restore(self.world, present)
        self.history = History(self.world, inputs, second_inputs)
        self._past, self._lost, self.recalling = None, None, True
        self._checkpoints = [self._start, checkpoint]
        self.track = Track(track, second_track)
        self.abandoned = saved.abandoned
        self.deaths, self.elapsed, self.assisted = saved.deaths, saved.elapsed, saved.assisted

    def recall(self) -> None:
        """Play one more tick of what came before `resume`, in a world of its own.

        Once that has caught up, Rollback reaches the start, and the checkpoints on the way.
        """
        past = self._past = self._past or Attempt(self.stage)
        now, earliest = past.world.status.played, self.history.earliest
        if now < earliest and past.world.status.outcome == PLAYING:
            past.step(*self.history.inputs_at(now))
            return
        self._past, self.recalling = None, False
        if self.history.prepend(past.history):
            past._drop_later_checkpoints()
            later = [state for state in self._checkpoints if state.status.played > earliest]
            self._checkpoints = past._checkpoints + later

    @property
    def _played(self) -> bool:
        """Whether anything was pressed on the way to the world as it is."""
        stretches = self.history.stretches() + self.history.stretches(1)
        return any(buttons & ~AWAY or target for _, buttons, target in stretches)

    def _drop_later_checkpoints(self) -> None:
        while self._checkpoints[-1].status.played > self.world.status.played:
            self._checkpoints.pop()


def _compressed(data: bytes) -> Work[bytes]:
    packer, size, parts = zlib.compressobj(1), max(len(data) // MOST_STEPS, STEP_BYTES), []
    for start in range(0, len(data), size):
        yield
        parts.append(packer.compress(data[start : start + size]))
    return b"".join(parts) + packer.flush()


def _joined(abandoned: tuple[SavedAttempt, ...], latest: SavedAttempt) -> tuple[SavedAttempt, ...]:
    """The shortest makes room."""
    latest = replace(latest, abandoned=())
    kept = [each for each in abandoned if each != latest]
    if len(kept) == MOST_ABANDONED:
        kept.remove(min(kept, key=lambda each: each.elapsed))
    return (*kept, latest)
