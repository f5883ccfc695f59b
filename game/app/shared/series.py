"""The levels for two, and Lockdown's missions. Played as shared ones, they have links."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.app.app import App
from game.app.menus.submenu import submenu
from game.app.play.medals import NAMES, best_time
from game.app.play.result import marks_of
from game.app.shared.shared_play import SharedPlay
from game.formats.campaign import LOCKDOWN, SERIES, TOGETHER, Series, level_ids, load_stage
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.reader import Opened
from game.formats.run import fingerprint
from game.saves.model import PlayedLink
from game.ui.menu import Item


def _for_two(stage: Stage, link: PlayedLink) -> tuple[str, str]:
    note = "Made for two. A second player can also join any other level, at any time."
    return best_time(link.together), note


def _mission(stage: Stage, link: PlayedLink) -> tuple[str, str]:
    if not link.marks:
        return "—", "You are the building. Spend its budget to keep the intruders from its loot."
    marks = marks_of(stage)
    missing = ", ".join(NAMES[mark] for mark in marks if mark not in link.marks)
    note = f"Best {best_time(link.best)}. {f'To earn: {missing}.' if missing else 'Every medal.'}"
    return f"{len(link.marks)}/{len(marks)} medals", note


# The value and the note of a level's row.
_RECORDS: dict[Series, Callable[[Stage, PlayedLink], tuple[str, str]]] = {
    TOGETHER: _for_two,
    LOCKDOWN: _mission,
}


def show_levels(app: App, series: Series) -> None:
    folder = f"{app.catalogue.folder}/{series}"
    try:
        stages = [load_stage(level, folder) for level in level_ids(folder)]
    except StageError as error:
        app.notify(f"These levels do not open: {error}", warning=True)
        return
    keys = [*map(fingerprint, stages)]

    def rows(app: App) -> Iterator[Item]:
        links = {link.stage: link for link in app.profile.links.value.links}
        for number, (stage, key) in enumerate(zip(stages, keys, strict=True)):
            play = partial(_play, app, stages[number:])
            yield Item(stage.title, play, *_RECORDS[series](stage, links.get(key, PlayedLink(key))))

    submenu(app, series, SERIES[series], rows)


def _play(app: App, stages: Sequence[Stage]) -> None:
    app.go(SeriesPlay(app, stages))


class SeriesPlay(SharedPlay):
    def __init__(self, app: App, stages: Sequence[Stage]) -> None:
        """The first of them, which leads on to the rest."""
        super().__init__(app, Opened(stages[0]))
        self._rest = stages[1:]

    def tally_rows(self) -> list[Item]:
        onward = [Item("Next level", partial(_play, self.app, self._rest))] if self._rest else []
        return onward + super().tally_rows()
