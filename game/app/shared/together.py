"""The levels that are made for two. They are played as shared ones, so each has a link."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.app.app import App
from game.app.menus.submenu import submenu
from game.app.play.medals import best_time
from game.app.shared.shared_play import SharedPlay
from game.formats.campaign import TOGETHER, level_ids, load_stage
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.reader import Opened
from game.formats.run import fingerprint
from game.ui.menu import Item

NOTE = "Made for two. A second player can also join any other level, at any time."


def show_levels(app: App) -> None:
    folder = f"{app.catalogue.folder}/{TOGETHER}"
    try:
        stages = [load_stage(level, folder) for level in level_ids(folder)]
    except StageError as error:
        app.notify(f"These levels do not open: {error}", warning=True)
        return
    keys = [*map(fingerprint, stages)]

    def rows(app: App) -> Iterator[Item]:
        bests = {link.stage: link.together for link in app.profile.links.value.links}
        for number, (stage, key) in enumerate(zip(stages, keys, strict=True)):
            play = partial(_play, app, stages[number:])
            yield Item(stage.title, play, best_time(bests.get(key)), NOTE)

    submenu(app, "together", "Two players", rows)


def _play(app: App, stages: Sequence[Stage]) -> None:
    app.go(TogetherPlay(app, stages))


class TogetherPlay(SharedPlay):
    def __init__(self, app: App, stages: Sequence[Stage]) -> None:
        """The first of them, which leads on to the rest."""
        super().__init__(app, Opened(stages[0]))
        self._rest = stages[1:]

    def tally_rows(self) -> list[Item]:
        onward = [Item("Next level", partial(_play, self.app, self._rest))] if self._rest else []
        return onward + super().tally_rows()
