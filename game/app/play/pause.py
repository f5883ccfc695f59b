"""The pause menu."""

from collections.abc import Callable, Sequence

from game.app.app import App
from game.audio.cues import Ui
from game.formats.fields import as_time
from game.ui.menu import Item
from game.ui.sheet import Sheet


class Pause(Sheet):
    name = "paused"
    width = 220

    def __init__(self, app: App, title: str, tick: int, rows: Callable[[], Sequence[Item]]) -> None:
        resume = Item("Resume", self.back, as_time(tick))
        super().__init__(app, title, lambda: [resume, *rows()], aside="PAUSED")

    def enter(self) -> None:
        self.menu.refresh()
        self.menu.announce("Paused.")
        self.context.director.ui(Ui.PAUSE)
        self.context.director.update(paused=True)

    def back(self) -> None:
        self.context.director.ui(Ui.RESUME)
        self.context.pop()
