"""The Intel found so far: a list, and a page for each document."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect, Surface

from game.app.app import App
from game.assets import palette as ink
from game.audio.cues import Ui
from game.host.protocol import Frame, Plain
from game.render import font
from game.saves.intel import heading_and_body
from game.ui import style
from game.ui.gestures import Scroller
from game.ui.menu import Item, Menu
from game.ui.screen import Screen
from game.ui.sheet import Sheet

Entry = tuple[str, str | None]  # where it is, and its text if it has been found


class Dossier(Sheet):
    name = "dossier"
    width = 330

    def __init__(self, app: App, entries: Sequence[Entry], latest: str = "") -> None:
        """It opens at the `latest` document, if there is one."""
        self.app, self._entries = app, entries
        self._found = [(place, text) for place, text in self._entries if text is not None]
        self._percent = 100 * len(self._found) // max(1, len(self._entries))
        count = f"{len(self._found)} of {len(self._entries)}"
        super().__init__(app, "Dossier", self._rows, text=f"{self._percent}%.", aside=count)
        held = {text: row for row, (_, text) in enumerate(entries, 1) if text is not None}
        self.menu.focus = held.get(latest, min(held.values(), default=0))

    def lead_height(self, width: int) -> int:
        return 24

    def draw_lead(self, surface: Surface, inside: Rect) -> int:
        at = inside.left + 2, inside.top - 2
        figure = font.draw(surface, f"{self._percent}%", at, ink.LIME, scale=2)
        bar = Rect(figure.right + 8, inside.top + 3, inside.right - figure.right - 10, 11)
        style.meter(surface, bar, self._percent / 100)
        return inside.top + self.lead_height(inside.width)

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), "dossier": self._percent}

    def _rows(self) -> list[Item]:
        rows, pages = [Item("Back", self.back)], iter(range(len(self._found)))
        for place, text in self._entries:
            if text is None:
                rows.append(Item("Not found yet", None, place))
            else:
                heading, _ = heading_and_body(text)
                rows.append(Item(heading, partial(self._read, next(pages)), place))
        return rows

    def _read(self, page: int) -> None:
        self.app.push(Reader(self.app, self._found, page))


class Reader(Screen):
    """Up and down scroll, and left and right choose among the buttons."""

    name = "intel"
    overlay = True

    def __init__(self, app: App, documents: Sequence[tuple[str, str]], page: int) -> None:
        self._app, self._documents, self._page = app, documents, page
        self._scroller = Scroller()
        self._menu = Menu(app, self._buttons, columns=3)
        self._menu.focus = 1

    def enter(self) -> None:
        self._app.host.announce(self._documents[self._page][1])

    def update(self, frame: Frame) -> None:
        nav = self._app.controls.nav
        for event in frame.events:
            self._scroller.handle(event)
        self._scroller.move((nav.count("down") - nav.count("up")) * 2 * font.LINE)
        if "back" in nav:
            self._app.director.ui(Ui.BACK)
            self._app.pop()
        else:
            self._menu.update(frame)

    def draw(self, surface: Surface) -> None:
        place, text = self._documents[self._page]
        heading, body = heading_and_body(text)
        width = min(350, surface.width - 12)
        headings, lines = (font.wrap(part, width - 2 * style.PAD - 21) for part in (heading, body))
        length = (len(headings) + len(lines)) * font.LINE + 22
        # Short pages are all one size, so that the buttons stay under the finger.
        height = style.panel_height(max(length, 170) + 5 + self._menu.height())
        box = Rect(0, 0, width, min(height, surface.height - 12))
        box.center = surface.get_rect().center
        count = f"{self._page + 1}/{len(self._documents)}"
        inside = style.panel(surface, box, f"Intel {place}".strip(), count)
        buttons = inside.move_to(height=self._menu.height(), bottom=inside.bottom)
        paper = Rect(inside.topleft, (inside.width - 3, buttons.top - inside.top - 5))
        style.plate(surface, paper, ink.ABYSS, ink.DEEP, 4)
        page = paper.inflate(-18, -10)
        y = self._scroller.fit(paper, length) + 6
        with style.clipped(surface, page):
            for block, colour in ((headings, ink.AMBER), (lines, ink.MIST)):
                for line in block:
                    if page.top - font.LINE < y < page.bottom:
                        font.draw(surface, line, (page.left, y), colour)
                    y += font.LINE
                if block is headings:
                    surface.fill(ink.PETROL, (page.left, y + 3, page.width, 1))
                    y += 9
        self._scroller.draw(surface)
        self._menu.draw(surface, buttons)

    def state(self) -> Mapping[str, Plain]:
        return self._menu.state() | {"message": self._documents[self._page][1]}

    def _buttons(self) -> list[Item]:
        def turn(label: str, page: int) -> Item:
            exists = 0 <= page < len(self._documents)
            return Item(label, partial(self._turn_to, page) if exists else None)

        back = Item("Back", self._app.pop)
        return [turn("Previous", self._page - 1), back, turn("Next", self._page + 1)]

    def _turn_to(self, page: int) -> None:
        self._page, self._scroller.offset = page, 0
        self._app.director.ui(Ui.PAGE)
        self.enter()
