"""A card that drops in under the HUD during play, and leaves by itself."""

from pygame import Rect, Surface

from game.assets import palette as ink
from game.render import font
from game.ui import style

TOP = 22
SLIDE = 0.2  # seconds


class Banner:
    def __init__(self) -> None:
        self._lines = ("", "")
        self._badge: Surface | None = None
        self._age = self._seconds = 0.0
        self.box = Rect()  # where it was last drawn

    def show(
        self, heading: str, detail: str, badge: Surface | None = None, seconds: float = 3.0
    ) -> None:
        self._lines, self._badge = (heading, detail), badge
        self._age, self._seconds = 0.0, seconds

    def update(self, seconds: float) -> None:
        self._age += min(seconds, 0.1)

    def draw(self, surface: Surface, *, calm: bool = False) -> None:
        shown = min(1.0, self._age / SLIDE, (self._seconds - self._age) / SLIDE)
        if shown <= 0:
            self.box = Rect()
            return
        shown = 1.0 if calm else shown
        indent = 22 if self._badge else 9
        room = min(260, surface.width - 16) - indent - 9
        lines = [font.fit(line, room) for line in self._lines if line]
        width = max(map(font.width, lines), default=0) + indent + 9
        box = Rect(round((width + 4) * shown) - width, TOP, width, len(lines) * font.LINE + 8)
        self.box = box
        style.plate(surface, box, ink.NIGHT, ink.TEAL, 3)
        if self._badge:
            surface.blit(self._badge, self._badge.get_rect(center=(box.left + 12, box.centery)))
        for number, line in enumerate(lines):
            at = box.left + indent, box.top + 4 + number * font.LINE
            font.draw(surface, line, at, ink.SILVER if number else ink.WHITE)
