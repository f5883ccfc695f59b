"""Stores an unfinished attempt as it is played, and takes it up again."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from game.app.app import App
from game.engine.attempt import UNUSABLE, Attempt, SavedAttempt

EVERY = 10.0  # seconds of play; pausing, looking away and checkpoints save too

# From the attempt that is stored at that moment, to the one that takes its place. Empty is none.
Edit = Callable[[bytes], bytes]


def saved_attempt(stored: bytes) -> SavedAttempt:
    """Raises one of `UNUSABLE`."""
    return msgspec.msgpack.decode(stored, type=SavedAttempt)


class Autosave:
    def __init__(self, app: App, attempt: Attempt, store: Callable[[Edit], bool]) -> None:
        """`store` says whether the result will be there on the next visit."""
        self._app, self._attempt, self._store = app, attempt, store
        self._known: set[int] = set()  # the attempts that this tab read or wrote
        self._saved = self._moment()
        self.unsaved_for = 0.0
        self._saving: Iterator[None] = iter(())
        self._touched = False  # an attempt that nobody has played is not worth resuming

    def resume(self, stored: bytes) -> bool:
        if not stored:
            return False
        self._known.add(hash(stored))
        try:
            self._attempt.resume(saved_attempt(stored))
        except UNUSABLE:
            self._app.notify("This level has changed since you left it, so it starts over.")
            self.discard()
            return False
        self._saved, self._touched = self._moment(), True
        return True

    def update(self, seconds: float) -> None:
        world = self._attempt.world
        if not self._touched:
            pressed = set(self._app.controls.pressed) - {"pause"}
            moved = world.buttons.any() or world.status.hacks
            self._touched = bool(pressed or moved or world.building)
        self.unsaved_for += seconds
        if self.unsaved_for > EVERY:
            self.save_soon()
        next(self._saving, None)

    def save_soon(self) -> None:
        """Over the next few frames, so that none is long."""
        self.unsaved_for, self._saving = 0.0, self._save_in_steps()

    def save_if_played(self) -> None:
        self.unsaved_for = 0.0
        if self._worth_saving:
            self.save()

    def save(self) -> bool:
        self._saving = iter(())
        return self._write(self._attempt.save(), self._moment())

    def _save_in_steps(self) -> Iterator[None]:
        yield
        if self._worth_saving:
            moment = self._moment()
            saved = yield from self._attempt.saving()
            yield
            if saved.abandoned != self._attempt.abandoned:  # another attempt has taken its place
                self.save_if_played()
            elif self._worth_saving:
                self._write(saved, moment)

    @property
    def _worth_saving(self) -> bool:
        return self._touched and self._saved != self._moment() and not self._attempt.cleared

    def _write(self, saved: SavedAttempt, moment: tuple[int, int]) -> bool:
        self._saved = moment

        def edit(stored: bytes) -> bytes:
            self._keep_unknown(stored)
            data = msgspec.msgpack.encode(replace(saved, abandoned=self._attempt.abandoned))
            self._known.add(hash(data))
            return data

        return self._store(edit)

    def start_over(self) -> None:
        """Nothing more is saved until somebody plays."""
        self._touched, self._saving = False, iter(())

    def discard(self) -> None:
        self.start_over()
        self._store(lambda _: b"")

    def _moment(self) -> tuple[int, int]:
        return self._attempt.world.status.played, self._attempt.elapsed

    def _keep_unknown(self, stored: bytes) -> None:
        if stored and hash(stored) not in self._known:
            self._known.add(hash(stored))
            with suppress(*UNUSABLE):
                self._attempt.keep(saved_attempt(stored))
                self._app.notify("Another tab's attempt is kept. Hold Rollback to reach it.")
