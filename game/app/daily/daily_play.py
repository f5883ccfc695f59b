"""A day's contract, played as a shared level that keeps its records in the calendar."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from game.app.app import App
from game.app.daily.result import CLEAN, DIED, SEEN, cleared_on, days_text, show_result
from game.app.play.autosave import Edit
from game.app.play.result import result_of
from game.app.routes import ToEditor
from game.app.shared.shared_play import SharedPlay
from game.engine.events import Event, Happened
from game.formats.daily import day_in, fragment_of, open_daily, today
from game.formats.daily.plan import brief_of
from game.formats.fields import TILE
from game.formats.run import Run
from game.saves.days import streak, with_days
from game.saves.model import Best, ClearedDay, ClearedDays, Mark, PlayedLink, UnfinishedDay
from game.ui.menu import Item


class Diary:
    """A day's `Log`. It is written once for each clear, by `DailyPlay`, which knows the rest."""

    earlier_run: Run | None = None
    left = b""

    def __init__(self, store: Callable[[Edit], bool]) -> None:
        self.entry, self._store = PlayedLink(0), store

    def record(self, players: int, best: Best, run: Run | None) -> None:
        self.entry = self.entry.with_record(players, best, run)

    def earn(self, marks: tuple[Mark, ...]) -> None:
        """A day keeps those of its best clear instead."""

    def store_attempt(self, edit: Edit) -> bool:
        return self._store(edit)

    def prefer_given_run(self) -> None:
        """A friend's run stays in its link."""


class DailyPlay(SharedPlay):
    def __init__(self, app: App, words: str) -> None:
        """`words` are what follows "daily=" in its address."""
        self._day, self._opened_on = day_in(words), today()
        opened = open_daily(words or str(self._day))
        super().__init__(app, opened)
        self._fragment = fragment_of(self._day, opened.run) if words else "daily"
        self._diary = Diary(self._keep_unfinished)
        self._rooms = dict.fromkeys(self.stage.rooms[1:-1], CLEAN)
        self.banner.show(self.stage.title, brief_of(self._day).twist.name)

    def open_log(self) -> Diary:
        self.app.host.set_fragment(self._fragment)
        if cleared := cleared_on(self.app, self._day):
            self._diary.entry = cleared.link
        left = self.app.profile.days.value.unfinished
        if left and left.day == str(self._day):
            self._diary.left = left.attempt
            self._rooms |= zip(self._rooms, left.rooms, strict=False)
        return self._diary

    def restart(self) -> None:
        super().restart()
        self._rooms = dict.fromkeys(self._rooms, CLEAN)

    def notice(self, event: Event) -> None:
        super().notice(event)
        x, y = self.world.centre(self.world.hero)
        room = self.stage.room_at(x // TILE, y // TILE)
        if event.what is Happened.CLEAR and not self.app.host.embedded:
            self._write_down()
        elif room and self._rooms.get(room, DIED) != DIED and event.what in _SLIPS:
            self._rooms[room] = _SLIPS[event.what]

    def pause_rows(self) -> Sequence[Item]:
        app = self.app
        if app.host.embedded:
            return super().pause_rows()
        share = partial(show_result, app, self._day)
        return [
            *([Item("Share your result", share)] if cleared_on(app, self._day) else []),
            Item("Remix", partial(app.open, ToEditor(self.stage))),
            Item("Other days", partial(app.open, "calendar")),
            Item("Quit to title", partial(app.open, "title")),
        ]

    def tally_rows(self) -> list[Item]:
        again, first, *rest = super().tally_rows()
        if self.app.host.embedded or not (length := streak(self.app.profile.days.value, today())):
            return [first, again, *rest]
        return [first._replace(value=f"Streak: {days_text(length)}"), again, *rest]

    def _keep_unfinished(self, edit: Edit) -> bool:
        day, rooms = str(self._day), "".join(self._rooms.values())

        def change(days: ClearedDays) -> ClearedDays:
            left = days.unfinished
            attempt = edit(left.attempt if left and left.day == day else b"")
            another = left if left and left.day != day else None
            kept = UnfinishedDay(day, attempt, rooms) if attempt else another
            return replace(days, unfinished=kept)

        return self.app.profile.days.change(change)

    def _write_down(self) -> None:
        """A heist that was begun before midnight still counts after it."""
        marks, in_time = result_of(self.attempt).marks, self._day in (self._opened_on, today())
        day = ClearedDay(self._diary.entry, "".join(self._rooms.values()), marks, in_time)
        self.app.profile.days.change(lambda days: with_days(days, {str(self._day): day}))


_SLIPS = {Happened.ALERT: SEEN, Happened.DEATH: DIED}


def play_day(app: App, day: date) -> None:
    app.go(DailyPlay(app, "" if day == today() else str(day)))
