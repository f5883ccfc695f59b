"""Keeps from a screen the rest of the gesture that opened it."""

from collections.abc import Iterable, Iterator
from math import dist

from msgspec.structs import replace

from game.host.events import Button, FocusLost, HostEvent, Pointer
from game.ui.bindings import MENU, device_of

DOUBLE_CLICK, DOUBLE_PRESS = 0.5, 0.25  # seconds
MOUSE_SLOP, FINGER_SLOP = 6, 24  # pixels between the two halves of a double click or tap


class Echoes:
    """An echo is the second half of a double press, or what a press still held goes on to send."""

    def __init__(self) -> None:
        self._latest: Button | Pointer | None = None  # of this frame
        self._opener: Button | Pointer | None = None
        self._age = 0.0
        self._held: set[str | int] = set()  # the codes of buttons, and the ids of pointers
        self._spent: set[str | int] = set()

    def turn(self) -> None:
        """Another screen has come to the top."""
        self._opener, self._age = self._latest, 0.0
        self._spent = set(self._held)

    def without(
        self, events: Iterable[HostEvent], seconds: float, *, playing: bool
    ) -> Iterator[HostEvent]:
        """A frame's events, less the echoes. In play, a key pressed again is always meant."""
        self._age += seconds
        self._latest = None
        for event in events:
            if isinstance(event, Button):
                yield from self._button(event, playing)
            elif isinstance(event, Pointer):
                yield from self._pointer(event)
            else:
                if isinstance(event, FocusLost):
                    self._held.clear()
                yield event

    def _button(self, event: Button, playing: bool) -> Iterator[Button]:
        if not event.down:
            self._held.discard(event.code)
            yield event
            return
        if not event.repeat:
            self._begin(event.code, echo=not playing and self._presses_again(event))
        if event.code not in self._spent:
            self._latest = event
            yield event

    def _pointer(self, event: Pointer) -> Iterator[Pointer]:
        if event.phase == "down":
            self._begin(event.id, echo=self._clicks_again(event))
        spent = event.id in self._spent
        if event.phase in ("up", "cancel"):
            self._held.discard(event.id)
            self._spent.discard(event.id)
            if spent:
                yield replace(event, phase="cancel")
        if not spent:
            self._latest = self._latest if event.phase == "move" else event
            yield event

    def _begin(self, source: str | int, *, echo: bool) -> None:
        self._held.add(source)
        if echo:
            self._spent.add(source)
        else:
            self._spent.discard(source)
            self._opener = None

    def _presses_again(self, event: Button) -> bool:
        if not isinstance(self._opener, Button) or self._opener.code != event.code:
            return False
        if device_of(event.code) == "touch":
            return self._age < DOUBLE_CLICK
        return MENU.get(event.code) == "confirm" and self._age < DOUBLE_PRESS

    def _clicks_again(self, event: Pointer) -> bool:
        opener = self._opener
        if opener is None or self._age >= DOUBLE_CLICK:
            return False
        if isinstance(opener, Button):
            # A touch control hides when a menu opens, and where it was is the host's business.
            return event.touch and device_of(opener.code) == "touch"
        slop = FINGER_SLOP if event.touch else MOUSE_SLOP
        return dist((event.x, event.y), (opener.x, opener.y)) <= slop
