"""Shared levels: a box to paste a link into, and those played before."""

from functools import partial

from game.app.app import App
from game.formats.fields import as_time
from game.host.dialog import Action, Dialog, OpenFile, TextField
from game.ui.menu import Item
from game.ui.sheet import Sheet


class Links(Sheet):
    name = "links"

    def __init__(self, app: App) -> None:
        self.app = app
        super().__init__(app, "Shared levels", self._rows)

    def _rows(self) -> list[Item]:
        help_ = "You can also paste a link, or drop a stage file, anywhere in the game."
        rows = [Item("Open a link, code or file", self._ask, note=help_)]
        for link in (link for link in self.app.profile.links.value.links if link.code):
            best = as_time(link.best.ticks) + "*" * link.best.assisted if link.best else "—"
            note = f"By {link.author}" if link.author else ""
            play = partial(self._play, link.code)
            rows.append(Item(link.title, play, best, note))
        return [*rows, Item("Back", self.back)]

    def _play(self, text: str) -> None:
        self.app.open(self.app.catalogue.identify(text))

    def _ask(self) -> None:
        items = (TextField("code", "Link or code", multiline=True), OpenFile("Open a stage file"))
        actions = (Action("play", "Play"), Action("", "Cancel"))
        self.app.ask(
            Dialog("paste", "Play a shared level", items, actions),
            lambda answer: self._play(answer.values["code"]),
        )
