"""Scrubbing through an attempt while Rollback is held."""

from pygame import Rect, Surface

from game.arithmetic import clamped
from game.assets import palette as ink
from game.sim.attempt import Attempt
from game.stage.fields import SECOND, as_time
from game.ui import style
from game.ui.controls import Controls
from game.view import font

FASTEST = 5  # times the speed of play
GAIN = 1.6  # each second that it runs one way


class Scrubber:
    """Runs back, slowly at first so that a single tick can be found. Right runs forward."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._at = float(attempt.world.status.tick)
        self._forward = False
        self._running = 0.0

    def update(self, controls: Controls, seconds: float) -> None:
        # Right may still be held from the run that went wrong, so only a new press counts.
        forward = "right" in controls.pressed or (self._forward and controls.held("right"))
        seconds = min(seconds, 0.05)
        self._running = self._running + seconds if forward == self._forward else 0.0
        self._forward = forward
        ticks = min(FASTEST, 1 + GAIN * self._running) * seconds * SECOND
        history = self._attempt.history
        self._at += ticks if forward else -ticks
        self._at = clamped(self._at, history.earliest, history.latest)
        if round(self._at) != self._attempt.world.status.tick:
            self._attempt.rewind_to(round(self._at))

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
        style.hints(surface, (box.centerx, box.bottom + 9), [(controls.label("right"), "Forward")])
