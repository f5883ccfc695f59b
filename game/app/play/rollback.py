"""Scrubbing through an attempt while Rollback is held."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.arithmetic import clamped
from game.assets import palette as ink
from game.engine.attempt import Attempt
from game.formats.fields import SECOND, as_time
from game.render import font
from game.ui import style
from game.ui.controls import Controls

FASTEST = 5  # times the speed of play
GAIN = 1.6  # each second that it runs one way
STOP = 0.6  # seconds for which it rests on either side of a restart


class Scrubber:
    """Runs back, slowly at first so that a single tick can be found. Right runs forward.

    From the start, it goes on into the attempt that a restart ended.
    """

    def __init__(self, attempt: Attempt, jumped: Callable[[], object]) -> None:
        """`jumped` hears of a leap to another life or attempt."""
        self._attempt, self._jumped = attempt, jumped
        self._resting = self._at_start = self._running = 0.0
        if attempt.return_to_lost_life():
            jumped()
        elif attempt.abandoned and attempt.barely_begun and not attempt.dead:
            self._undo_restart()
        self._at = float(attempt.world.status.played)
        self._forward = False

    def update(self, controls: Controls, seconds: float) -> None:
        # Right may still be held from the run that went wrong, so only a new press counts.
        forward = "right" in controls.pressed or (self._forward and controls.held("right"))
        seconds = min(seconds, 0.05)
        self._resting -= seconds
        if self._resting > 0:
            return
        self._running = self._running + seconds if forward == self._forward else 0.0
        self._forward = forward
        ticks = min(FASTEST, 1 + GAIN * self._running) * seconds * SECOND
        history = self._attempt.history
        self._at += ticks if forward else -ticks
        self._at = clamped(self._at, history.earliest, history.latest)
        if round(self._at) != self._attempt.world.status.played:
            self._attempt.rewind_to(round(self._at))
        self._at_start = 0.0 if self._at else self._at_start + seconds
        if self._at_start > STOP and self._attempt.abandoned:
            self._undo_restart()

    @property
    def resting(self) -> bool:
        """Where a restart has just been undone."""
        return self._resting > 0

    def draw(self, surface: Surface, controls: Controls) -> None:
        history = self._attempt.history
        box = Rect(0, 0, min(220, surface.width - 24), 19)
        box.midbottom = surface.width // 2, surface.height - 20
        style.plate(surface, box, ink.NIGHT, ink.TEAL, 3)
        arrows = "▶▶" if self._forward else "◀◀"
        font.draw(surface, arrows, (box.left + 7, box.centery), ink.CYAN, anchor="midleft")
        time = as_time(round(self._at))
        font.draw(surface, time, (box.right - 44, box.centery), anchor="midleft")
        level = (self._at - history.earliest) / max(1, history.latest - history.earliest)
        style.meter(surface, Rect(box.left + 24, box.top + 6, box.width - 74, 7), level, ink.CYAN)
        hint = controls.label("right"), "Forward"
        if self.resting:
            hint = controls.label("rollback"), "Restart undone"
        elif self._attempt.abandoned and not self._at:
            hint = controls.label("rollback"), "Hold to undo the restart"
        style.hints(surface, (box.centerx, box.bottom + 9), [hint])

    def _undo_restart(self) -> None:
        self._attempt.undo_restart()
        self._at, self._resting = float(self._attempt.world.status.played), STOP
        self._running = self._at_start = 0.0
        self._jumped()
