"""Levels as cards with pictures, which are painted a little each frame."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.model import sources
from game.editor.model.drafts import Entry
from game.editor.share.card import thumbnail
from game.formats.errors import StageError
from game.formats.model import Stage
from game.render import font, sprites

NARROWEST, HEIGHT = 120, 82  # of a card
CAPTION_INKS = ink.WHITE, ink.SILVER

Pictured = str | Entry | None  # an example, by its name, or a draft


class Cards:
    def __init__(self) -> None:
        self.may_paint = False  # set it each frame, which then reads one level, or paints it
        self._pictures: dict[tuple[object, tuple[int, int]], Surface] = {}
        self._unpainted: dict[object, Stage] = {}

    def draw(self, level: Pictured, words: Sequence[str], surface: Surface, box: Rect) -> None:
        caption = font.LINE * len(words) + 4
        window = Rect(box.left + 3, box.top + 3, box.width - 6, box.height - 3 - caption)
        self.draw_picture(level, surface, window)
        for line, text in enumerate(words):
            at = window.left + 2, window.bottom + 2 + line * font.LINE
            font.draw(surface, font.fit(text, window.width - 2), at, CAPTION_INKS[line])

    def draw_picture(self, level: Pictured, surface: Surface, window: Rect) -> None:
        if (key := (level, window.size)) not in self._pictures and self.may_paint and level:
            self.may_paint = False
            try:
                if level in self._unpainted:
                    self._pictures[key] = thumbnail(self._unpainted.pop(level), window.size)
                else:
                    stage = sources.example(level) if isinstance(level, str) else level.stage()
                    self._unpainted[level] = stage
            except StageError:
                self._pictures[key] = sprites.mark("unknown").frame()
        surface.fill(ink.INK, window)
        if picture := self._pictures.get(key):
            surface.blit(picture, picture.get_rect(center=window.center))
