"""A menu that opens over another."""

from collections.abc import Callable, Iterable

from game.app.app import App
from game.ui.menu import Item
from game.ui.sheet import Sheet


def submenu(
    app: App,
    name: str,
    title: str,
    rows: Callable[[App], Iterable[Item]],
    focus: int = 0,
    text: str = "",
) -> None:
    """Its last row is Back."""
    back = Item("Back", lambda: sheet.back())
    sheet: Sheet = Sheet(app, title, lambda: [*rows(app), back], text=text)
    sheet.name, sheet.menu.focus = name, focus
    app.push(sheet)
