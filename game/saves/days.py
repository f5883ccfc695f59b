"""The daily contracts that have been cleared, and the streak that they make."""

from collections.abc import Mapping
from datetime import date, timedelta

from msgspec.structs import replace

from game.saves.model import ClearedDay, ClearedDays

WHOLE = 7  # days that keep their runs and ghosts; the rest keep their times


def with_days(cleared: ClearedDays, added: Mapping[str, ClearedDay]) -> ClearedDays:
    """Each is added to what is known of that day, and becomes the latest played."""
    days = dict(cleared.days)
    for key, day in added.items():
        days[key] = _merged(days.pop(key, day), day)
    for old in [*days][:-WHOLE]:
        days[old] = _times_only(days[old])
    return replace(cleared, days=days)


def with_all_of(cleared: ClearedDays, other: ClearedDays) -> ClearedDays:
    """The other's unfinished day comes along, unless there is one already."""
    unfinished = cleared.unfinished or other.unfinished
    return replace(with_days(cleared, other.days), unfinished=unfinished)


def streak(cleared: ClearedDays, today: date) -> int:
    """Days in a row, each cleared on its date. Today's does not break it until midnight."""

    def counts(back: int) -> bool:
        day = cleared.days.get(str(today - timedelta(back)))
        return bool(day and day.on_the_day)

    first = back = 0 if counts(0) else 1
    while counts(back):
        back += 1
    return back - first


def _merged(known: ClearedDay, new: ClearedDay) -> ClearedDay:
    link = new.link.with_better_of(known.link)
    better = known if link.best and link.best == known.link.best else new
    return replace(better, link=link, on_the_day=known.on_the_day or new.on_the_day)


def _times_only(day: ClearedDay) -> ClearedDay:
    link = day.link
    for players in 1, 2:
        best = link.record(players)[0]
        link = link.with_record(players, best and replace(best, ghost=b"", second_ghost=b""), None)
    return replace(day, link=link)
