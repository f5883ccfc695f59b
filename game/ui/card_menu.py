"""A menu that begins with a grid of pictures, and ends in one line of buttons."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.assets import palette as ink
from game.render import font
from game.ui import style
from game.ui.context import Context
from game.ui.menu import GAP, Menu, Rows

CAPTION = font.LINE + 2

Pictures = Callable[[int, tuple[int, int]], Surface | None]  # by a card's number, at a size


class CardMenu(Menu):
    def __init__(self, context: Context, build: Rows, cards: int, pictures: Pictures) -> None:
        """The first items are the `cards`. A card's value goes in a corner of its picture."""
        super().__init__(context, build)
        self.card_height = 0
        self._cards, self._pictures = cards, pictures

    def layout(self, width: int) -> list[Rect]:
        boxes, top = [], 0
        for line in self._lines():
            of_cards = line.start < self._cards
            across = (width + GAP) // (self.columns if of_cards else len(line))
            pitch = self.card_height if of_cards else style.row_height(self._context.fingers)
            boxes += [Rect(n * across, top, across - GAP, pitch - GAP) for n in range(len(line))]
            top += pitch
        return boxes

    def beyond(self, down: int) -> int:
        lines = self._lines()
        number = next(n for n, line in enumerate(lines) if self.focus in line)
        line = lines[(number + down) % len(lines)]
        return line[min(self.focus - lines[number].start, len(line) - 1)]

    def draw_item(self, surface: Surface, index: int, lit: bool) -> None:
        if index >= self._cards:
            super().draw_item(surface, index, lit)
            return
        item, box = self.items[index], self.boxes[index]
        colour = style.button(surface, box, lit=lit)
        window = Rect(box.left + 2, box.top + 2, box.width - 4, box.height - 2 - CAPTION)
        surface.fill(ink.INK, window)
        if picture := self._pictures(index, window.size):
            surface.blit(picture, window)
        corner = window.right - 2, window.top + 1
        font.draw(surface, item.value, corner, ink.LIME, anchor="topright", outline=True)
        caption = box.centerx, window.bottom + CAPTION // 2
        font.draw(surface, font.fit(item.label, window.width), caption, colour, anchor="center")

    def _lines(self) -> list[range]:
        cards, columns = range(self._cards), self.columns
        return [
            *(cards[n : n + columns] for n in cards[::columns]),
            range(self._cards, len(self.items)),
        ]
