"""Short notices that slide in at the foot of the screen, and take no input."""

from pygame import Rect, Surface

from game.assets import palette as ink
from game.render import font
from game.ui import style

SLIDE = 0.15  # seconds
READING_SPEED = 18  # characters a second
MOST_LINES = 5


class Toasts:
    def __init__(self) -> None:
        self._queue: list[tuple[str, bool]] = []
        self._age = 0.0

    def add(self, text: str, warning: bool) -> None:
        """News replaces news, but a warning is shown for its full time."""
        if self._queue and not self._queue[0][1]:
            self._age = 0.0
        self._queue = [toast for toast in self._queue if toast[1]]
        if (text, warning) not in self._queue:
            self._queue.append((text, warning))

    def draw(self, surface: Surface, seconds: float) -> None:
        if not self._queue:
            return
        text, warning = self._queue[0]
        self._age += seconds
        left = min(12, 1.2 + len(text) / READING_SPEED) - self._age
        if left <= 0:
            self._queue.pop(0)
            self._age = 0.0
            return
        lines = font.wrap(text, min(340, surface.width - 44))[:MOST_LINES]
        box = Rect(0, 0, max(map(font.width, lines)) + 26, len(lines) * font.LINE + 8)
        risen = min(1.0, self._age / SLIDE, left / SLIDE)
        box.midtop = surface.width // 2, surface.height - round((box.height + 5) * risen)
        accent = ink.AMBER if warning else ink.LIME
        style.plate(surface, box, ink.NIGHT, accent if warning else ink.TEAL, 3)
        font.draw(surface, "!" if warning else ">", (box.left + 8, box.top + 4), accent)
        for number, line in enumerate(lines):
            font.draw(surface, line, (box.left + 18, box.top + 4 + number * font.LINE))
