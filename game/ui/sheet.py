"""A menu in a window, over whichever screen opened it."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from game.assets import palette as ink
from game.audio.cues import Ui
from game.host.protocol import Frame, Plain
from game.render import font
from game.ui import style
from game.ui.context import Context
from game.ui.gestures import tapped
from game.ui.menu import Item, Menu, Rows
from game.ui.screen import Screen

MARGIN = 6
TWO_COLUMNS = 450  # pixels of width
NOTE_LINES = 2
NOTES = NOTE_LINES * font.LINE + 2  # pixels


class Sheet(Screen):
    """`text` goes above the rows, and the focused row's note below them."""

    name = "menu"
    overlay = True
    width = 256
    columns = 1  # one becomes two where fingers need the room

    def __init__(
        self, context: Context, title: str, build: Rows, *, text: str = "", aside: str = ""
    ) -> None:
        self.context = context
        self.title, self.text, self.aside = title, text, aside
        self.menu = Menu(context, build)
        self._box = Rect()

    def enter(self) -> None:
        self.menu.refresh()
        self.menu.announce(f"{self.title}. {self.text}")

    def back(self) -> None:
        self.context.director.ui(Ui.BACK)
        self.context.pop()

    def update(self, frame: Frame) -> None:
        taps = filter(None, map(tapped, frame.events))
        outside = self._box and any(not self._box.inflate(16, 16).collidepoint(at) for at in taps)
        if "back" in self.context.controls.nav or outside:
            self.back()
        else:
            self.menu.update(frame)

    def draw(self, surface: Surface) -> None:
        room = surface.get_rect().inflate(-2 * MARGIN, -2 * MARGIN)
        self.menu.columns = self.columns
        width = min(self.width, room.width)
        cramped = self.columns == 1 and self._height(width) > room.height
        if cramped and room.width >= TWO_COLUMNS and self.context.fingers:
            self.menu.columns, width = 2, TWO_COLUMNS
        self._box = Rect(0, 0, width, min(room.height, self._height(width)))
        self._box.center = room.center
        inside = style.panel(surface, self._box, self.title, self.aside)
        top = self.draw_lead(surface, inside)
        rows = Rect(inside.left, top, inside.width, inside.bottom - top - self._notes_height())
        self.menu.draw(surface, rows)
        note = Rect(rows.left + 2, rows.bottom + 4, rows.width - 4, NOTE_LINES * font.LINE)
        font.draw_wrapped(surface, self.menu.focused.note, note, ink.SILVER)

    def lead_height(self, width: int) -> int:
        """Of what goes above the rows."""
        return len(font.wrap(self.text, width - 4)[:12]) * font.LINE + 6 if self.text else 0

    def draw_lead(self, surface: Surface, inside: Rect) -> int:
        """Returns the y at which the rows start."""
        height = self.lead_height(inside.width)
        box = Rect(inside.left + 2, inside.top, inside.width - 4, height)
        font.draw_wrapped(surface, self.text, box, ink.MIST)
        return box.bottom

    def state(self) -> Mapping[str, Plain]:
        return self.menu.state() | {"message": self.text}

    def _notes_height(self) -> int:
        return NOTES if any(item.note for item in self.menu.items) else 0

    def _height(self, width: int) -> int:
        lead = self.lead_height(width - 2 * style.PAD)
        return style.panel_height(lead + self.menu.height() + self._notes_height())


def question(
    context: Context, title: str, text: str, answers: Mapping[str, Callable[[], object] | None]
) -> None:
    """Ask, in a window that any answer closes. Backing out chooses none of them."""

    def choose(then: Callable[[], object] | None) -> None:
        context.pop()
        if then:
            context.patiently(then)

    items = [Item(label, partial(choose, then)) for label, then in answers.items()]
    sheet = Sheet(context, title, lambda: items, text=text)
    sheet.name = "question"
    context.push(sheet)
