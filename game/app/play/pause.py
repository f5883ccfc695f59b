"""The pause menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.app import routes
from game.audio.cues import Ui
from game.formats.fields import as_time
from game.ui.menu import Item
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.app.app import App
    from game.app.play.play import Play


class Pause(Sheet):
    name = "paused"
    width = 220

    def __init__(self, app: App, play: Play) -> None:
        self._app, self._play = app, play
        super().__init__(app, play.stage.title, self._rows, aside="PAUSED")

    def enter(self) -> None:
        self.menu.refresh()
        self.menu.announce("Paused.")
        self._app.director.ui(Ui.PAUSE)
        self._app.director.update(paused=True)

    def back(self) -> None:
        self._app.director.ui(Ui.RESUME)
        self._app.pop()

    def _rows(self) -> list[Item]:
        app, play = self._app, self._play
        rows = [
            Item("Resume", self.back, as_time(play.world.status.tick)),
            Item("Restart", self._restart),
        ]
        if play.documents():
            rows.append(Item("Dossier", self._read))
        return [*rows, Item("Options", partial(routes.options, app)), *play.pause_rows()]

    def _restart(self) -> None:
        self._app.pop()
        self._play.restart()

    def _read(self) -> None:
        from game.app.story.dossier import Dossier

        self._app.push(Dossier(self._app, self._play.documents(), self._play.latest_intel))
