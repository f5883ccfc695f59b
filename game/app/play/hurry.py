"""Waiting, speeded up while a button is held. The ticks are the same ones, so it is no assist."""

from pygame import Rect, Surface

from game.assets import palette as ink
from game.host.events import Pointer
from game.host.protocol import Frame
from game.render import font
from game.ui import style
from game.ui.controls import Controls
from game.ui.keypad import FINGER_PITCH, Keycap, Keypad, draw_key

SPEED = 3
IDLE = 2.0  # seconds of standing still, after which the button shows
TOP = 20


class Hurry:
    def __init__(self) -> None:
        self.active = False
        self.keypad = Keypad()
        self._idle = 0.0
        self._key = "", ""  # a device, and what to press on it

    def update(self, frame: Frame, held: bool, still: bool) -> Frame:
        """Returns the frame without the touches that were its button's."""
        events = [e for e in frame.events if not (isinstance(e, Pointer) and self.keypad.point(e))]
        self._idle = self._idle + min(frame.seconds, 0.1) if still else 0.0
        self.active = still and (held or bool(self.keypad.held))
        return frame._replace(events=events) if frame.events else frame

    def stop(self) -> None:
        self.active, self._idle, self.keypad.keys = False, 0.0, []
        self.keypad.let_go()

    def draw(self, surface: Surface, controls: Controls) -> None:
        self.keypad.keys = []
        if not (self.active or self._idle > IDLE):
            self._key = "", ""
            return
        if self._key[0] != controls.device:  # a browser is slow to name a key
            self._key = controls.device, controls.label("hurry")
        label, right = f">> x{SPEED}" if self.active else "Faster", surface.width - 3
        if controls.device == "touch":
            box = Rect(0, TOP, 46, FINGER_PITCH).move_to(right=right)
            self.keypad.keys = [Keycap("hurry", box, object, label=label, lit=self.active)]
            draw_key(surface, self.keypad.keys[0])
        elif (key := self._key[1]) != "—":
            colour = ink.LIME if self.active else ink.SILVER
            word = font.draw(surface, label, (right, TOP), colour, anchor="topright", outline=True)
            style.key_cap(surface, key, colour, topright=(word.left - 2, TOP))
