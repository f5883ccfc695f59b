"""Taps and vertical drags, for anything that scrolls."""

from pygame import Rect, Surface

from game.arithmetic import clamped
from game.assets.palette import COAL, TEAL
from game.host.events import HostEvent, Pointer, Wheel

DRAG_SLOP = 6  # pixels that a finger may wander and still have tapped
WHEEL_STEP = 22


class Scroller:
    """An offset into content taller than its box, moved by wheel, drag or `reveal`."""

    def __init__(self) -> None:
        self.offset = 0.0
        self.limit = 0
        self.dragged = False  # since the pointer last went down, so its release is no tap
        self._box = Rect()
        self._grip: tuple[int, float] | None = None

    def fit(self, box: Rect, content: int) -> int:
        """Returns the y at which the content starts."""
        self._box, self.limit = box, max(0, content - box.height)
        self.move(0)
        return box.top - round(self.offset)

    def move(self, pixels: float) -> None:
        self.offset = clamped(self.offset + pixels, 0, self.limit)

    def reveal(self, top: int, bottom: int) -> None:
        """Scroll as little as shows this part of the content."""
        self.move(min(top, max(self.offset, bottom - self._box.height)) - self.offset)

    def handle(self, event: HostEvent) -> None:
        if isinstance(event, Wheel) and self._box.collidepoint(event.x, event.y):
            self.move(event.down * WHEEL_STEP)
        elif isinstance(event, Pointer) and event.phase == "down":
            self.dragged = False
            inside = self._box.collidepoint(event.x, event.y)
            self._grip = (event.y, self.offset) if inside and self.limit else None
        elif isinstance(event, Pointer) and event.phase != "move":
            self._grip = None
        elif isinstance(event, Pointer) and self._grip:
            y, offset = self._grip
            self.dragged |= abs(event.y - y) > DRAG_SLOP
            if self.dragged:
                self.move(offset + y - event.y - self.offset)

    def draw(self, surface: Surface) -> None:
        """A bar just right of the box, if there is more than it shows."""
        if self.limit:
            box = self._box
            length = max(8, box.height * box.height // (box.height + self.limit))
            top = box.top + round((box.height - length) * self.offset / self.limit)
            surface.fill(COAL, (box.right + 2, box.top, 2, box.height))
            surface.fill(TEAL, (box.right + 2, top, 2, length))


def tapped(event: HostEvent) -> tuple[int, int] | None:
    """Where the left button or a finger went down, if this event is that."""
    if isinstance(event, Pointer) and event.phase == "down" and event.button == 0:
        return event.x, event.y
    return None
