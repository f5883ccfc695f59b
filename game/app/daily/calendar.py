"""Today's contract and the streak, and a calendar that opens any day up to today."""

from datetime import date, timedelta
from functools import partial

from pygame import Rect, Surface

from game.app.app import App
from game.app.daily.daily_play import play_day
from game.app.daily.result import cleared_on, day_and_month, days_text, show_result, summary
from game.assets import palette as ink
from game.formats.daily import today
from game.formats.daily.plan import brief_of
from game.host.protocol import Frame
from game.render import font
from game.saves.days import streak
from game.ui.menu import Item
from game.ui.sheet import Sheet

WEEKDAYS = "Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"
PAGE = 4 * len(WEEKDAYS)  # days, which fit a phone on its side with room for fingers


class DatedSheet(Sheet):
    """Its rows are made again at midnight."""

    def __init__(self, app: App, title: str) -> None:
        self.app, self.today = app, today()
        super().__init__(app, title, self.rows)

    def rows(self) -> list[Item]:
        raise NotImplementedError

    def update(self, frame: Frame) -> None:
        if self.today != today():
            self.today = today()
            self.menu.refresh()
        super().update(frame)

    def draw(self, surface: Surface) -> None:
        length = streak(self.app.profile.days.value, self.today)
        self.aside = f"Streak: {days_text(length)}" if length else ""
        super().draw(surface)


class Today(DatedSheet):
    name = "daily"

    def __init__(self, app: App) -> None:
        super().__init__(app, "Daily contract")

    def rows(self) -> list[Item]:
        app, day = self.app, self.today
        brief, cleared = brief_of(day), cleared_on(app, day)
        share = [Item("Share your result", partial(show_result, app, day))] if cleared else []
        note = (
            f"Your best: {summary(cleared)}."
            if cleared
            else "Everyone gets the same building today. There is a new one at midnight."
        )
        return [
            Item(brief.title, partial(play_day, app, day), brief.twist.name, note),
            *share,
            Item("Calendar", partial(app.open, "calendar"), day_and_month(day)),
            Item("Back", self.back),
        ]


class Calendar(DatedSheet):
    """Four weeks to a page. A day that was cleared has a tick, and a bar if it was in time."""

    name = "calendar"
    width, columns = 308, len(WEEKDAYS)

    def __init__(self, app: App) -> None:
        self._pages_back = 0
        super().__init__(app, "")
        self.menu.focus = self._days.index(self.today)

    def rows(self) -> list[Item]:
        first, *_, last = self._days
        self.title = f"{day_and_month(first)} to {day_and_month(last)} {last.year}"
        later = partial(self._turn, -1) if self._pages_back else None
        return [
            *map(self._cell, self._days),
            Item("<", partial(self._turn, 1), note="Earlier days"),
            Item(">", later, note="Later days"),
            Item("Back", self.back),
        ]

    def lead_height(self, width: int) -> int:
        return font.LINE + 2

    def draw_lead(self, surface: Surface, inside: Rect) -> int:
        for column, name in enumerate(WEEKDAYS):
            x = inside.left + inside.width * (2 * column + 1) // (2 * self.columns)
            font.draw(surface, name, (x, inside.top), ink.SILVER, anchor="midtop")
        return inside.top + self.lead_height(inside.width)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        for day, box in zip(self._days, self.menu.boxes, strict=False):
            if cleared := cleared_on(self.app, day):
                colour = ink.LIME if cleared.on_the_day else ink.SILVER
                font.draw(surface, "✓", box.move(-1, 0).topright, colour, anchor="topright")
                if cleared.on_the_day:
                    surface.fill(colour, (box.left + 2, box.bottom - 3, box.width - 5, 2))
            if day == self.today:
                surface.fill(ink.YELLOW, (box.left + 2, box.top + 2, 3, 3))

    @property
    def _days(self) -> list[date]:
        monday_after = self.today + timedelta(len(WEEKDAYS) - self.today.weekday())
        first = monday_after - timedelta(PAGE * (self._pages_back + 1))
        return [first + timedelta(number) for number in range(PAGE)]

    def _cell(self, day: date) -> Item:
        if day > self.today:
            return Item(str(day.day), note=f"{day_and_month(day)} is still to come.")
        brief, cleared = brief_of(day), cleared_on(self.app, day)
        outcome = (
            f"Cleared{' late' * (not cleared.on_the_day)}: {summary(cleared)}" if cleared else ""
        )
        note = f"{day_and_month(day)}, {brief.title}: {brief.twist.name}\n{outcome}"
        return Item(str(day.day), partial(play_day, self.app, day), note=note)

    def _turn(self, pages: int) -> None:
        self._pages_back += pages
        self.menu.refresh()
        self.menu.announce(self.title)
