"""A run that can be played from any tick."""

from time import perf_counter

from msgspec.structs import replace

from game.arithmetic import clamped
from game.engine.attempt import Attempt, SavedAttempt
from game.engine.events import Event
from game.engine.tick import tick
from game.formats.model import Stage
from game.formats.run import Run

SEEKING = 0.012  # seconds of a frame spent on reaching a tick that has never been played


class Playback:
    """What has been played once is in the attempt's history, and is reached again at once."""

    def __init__(self, stage: Stage, run: Run) -> None:
        self._attempt, self._turns = Attempt(stage), [*run.turns()]
        self.world = self._attempt.world
        self.wanted = 0  # ahead of `now` while it seeks

    @property
    def now(self) -> int:
        return self.world.status.played

    @property
    def length(self) -> int:
        return len(self._turns)

    @property
    def ended(self) -> bool:
        return self.now >= self.length

    def step(self) -> list[Event]:
        if self.ended:
            return []
        turn = self._turns[self.now]
        is_new = self.now == self._attempt.history.latest
        events = self._attempt.step(*turn) if is_new else tick(self.world, *turn)
        if self.world.status.outcome:  # a run may hold inputs past the exit
            del self._turns[self.now :]
        self.seek(max(self.wanted, self.now))
        return events

    def seek(self, wanted: int) -> None:
        self.wanted = clamped(wanted, 0, self.length)

    def catch_up(self) -> None:
        """Take one frame's turn at getting to the wanted tick."""
        attempt, deadline = self._attempt, perf_counter() + SEEKING
        if self.wanted < attempt.history.earliest:  # a very long history forgets its start
            attempt.restart()
            attempt.abandoned = ()
        if (known := min(self.wanted, attempt.history.latest)) != self.now:
            attempt.history.seek(known)
        while self.now < self.wanted:
            self.step()
            if perf_counter() > deadline:
                break

    def handover(self) -> SavedAttempt:
        """The attempt up to now. Somebody else played it, so it is assisted."""
        return replace(self._attempt.save(), assisted=True, elapsed=self.now)
