"""Every part, on its shelf."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.canvas import figures
from game.editor.model import parts
from game.editor.model.parts import Part
from game.editor.panels.panel import PAD, Panel, grid
from game.editor.tools.toolbox import Toolbox
from game.render import font
from game.ui import style
from game.ui.keypad import Keycap

NARROWEST, HEIGHT = 62, 43  # of a part's key
UPRIGHT_ROWS = 5  # and a glimpse of the next, to show that it scrolls
ICON = 26
LABELLED_TAB = 72  # pixels: a narrower tab has only its picture


class Drawer(Panel):
    name = "parts"

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox.bench, "All parts")
        self._toolbox = toolbox
        self._shelves = parts.shelves(self.bench.level.header.version)
        holding = (name for name, shelf in self._shelves.items() if self.bench.part in shelf)
        self.page = next(holding, [*self._shelves][1])

    def place(self, screen: Rect) -> Rect:
        """Beside its button: hanging from the top bar, or within a thumb's reach of the foot."""
        box = super().place(screen)
        if style.upright(screen):
            height = min(box.height, self.height_for(UPRIGHT_ROWS * HEIGHT + HEIGHT // 3))
            return Rect(0, 0, box.width, height).move_to(midbottom=box.midbottom)
        rows = -(-len(self._shelves[self.page]) // ((box.width - 2 * PAD) // NARROWEST))
        return box.move_to(height=min(box.height, self.height_for(rows * HEIGHT)))

    def head(self, row: Rect) -> Iterator[Keycap]:
        width = (row.width - 4) // len(self._shelves)
        for number, (name, shelf) in enumerate(self._shelves.items()):
            box = Rect(row.left + number * width, row.top, width, row.height)
            icon, label = self._icon(shelf[0], row.height - 6), name * (width >= LABELLED_TAB)
            yield Keycap(name, box, partial(self.turn_to, name), icon, label, lit=name == self.page)

    def body(self, width: int) -> Iterator[Keycap]:
        boxes = grid(width, NARROWEST, HEIGHT)
        for part in self._shelves[self.page]:
            name, take = parts.name_of(part), partial(self._take, part)
            tip, face = f"{name}\n{parts.help_for(part)}", partial(self._draw_part, part, name)
            yield Keycap(name, next(boxes), take, tip=tip, lit=part == self.bench.part, face=face)

    def _icon(self, part: Part, size: int) -> Surface:
        return figures.part_icon(part, self.bench.level.header.theme, size)

    def _draw_part(self, part: Part, name: str, surface: Surface, box: Rect) -> None:
        icon = self._icon(part, ICON)
        surface.blit(icon, icon.get_rect(center=(box.centerx, box.top + 2 + ICON // 2)))
        label = font.fit(name, box.width - 3)
        font.draw(surface, label, (box.centerx, box.bottom - 1), ink.MIST, anchor="midbottom")

    def _take(self, part: Part) -> None:
        self.close()
        self._toolbox.take(part)
