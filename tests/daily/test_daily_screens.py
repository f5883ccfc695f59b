"""The daily contract as a player meets it: the streak, the calendar, and a result to pass on."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from game.app.daily import calendar, daily_play, result
from game.autopilot.daily.stitching import solution_of
from game.formats import daily
from game.formats.daily.plan import brief_of
from game.formats.link import encode_run
from game.formats.run import Run
from game.host.events import Pasted
from game.saves.backup import backed_up, restore
from game.saves.codec import decode
from game.saves.days import WHOLE, streak, with_days
from game.saves.model import SAVE_VERSION, Backup, Best, ClearedDay, ClearedDays, PlayedLink
from game.saves.profile import Profile
from tests.daily.feeding import feed
from tests.support.player import Player
from tests.support.scripted_host import ScriptedHost

DAY = date(2027, 1, 21)
ONE = timedelta(1)


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is today."""
    now = [DAY]
    for module in daily, daily_play, calendar, result:
        monkeypatch.setattr(module, "today", lambda: now[0])
    return now


def cleared(*days, ticks=5000, on_the_day=True):
    link = PlayedLink(0, best=Best(ticks, ghost=b"ghost"), run=Run(2, 0, ((ticks, 0, 0),)))
    return {str(day): ClearedDay(link, "cs", ("clear",), on_the_day) for day in days}


def calendar_of(*added):
    days = ClearedDays(SAVE_VERSION)
    for each in added:
        days = with_days(days, each)
    return days


def test_a_streak_lasts_until_a_whole_day_is_missed():
    days = calendar_of(cleared(DAY - 4 * ONE, DAY - 2 * ONE, DAY - ONE))
    assert [streak(days, DAY + n * ONE) for n in (-1, 0, 1)] == [2, 2, 0]
    assert streak(with_days(days, cleared(DAY - 3 * ONE, on_the_day=False)), DAY) == 2


def test_a_day_keeps_its_best_clear_and_old_days_keep_only_their_times():
    days = calendar_of(cleared(DAY), cleared(DAY, ticks=6000, on_the_day=False))
    assert days.days == cleared(DAY)
    days = with_days(days, cleared(*(DAY + n * ONE for n in range(1, WHOLE + 1))))
    assert days.days[str(DAY)].link == PlayedLink(0, best=Best(5000))
    assert days.days[str(DAY + ONE)].link.run


def test_a_backup_brings_the_calendar_along():
    old, new = (Profile(ScriptedHost().storage, "test") for _ in range(2))
    old.days.change(lambda days: with_days(days, cleared(DAY - ONE)))
    new.days.change(lambda days: with_days(days, cleared(DAY)))
    restore(new, decode(backed_up(old), Backup))
    assert streak(new.days.value, DAY) == 2


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize(("zone", "ahead"), [("AAA-14", 840), ("BBB-5:45", 345), ("CCC+12", -720)])
def test_the_day_turns_over_at_local_midnight(zone, ahead):
    midnight = datetime(2027, 3, 1, tzinfo=UTC).timestamp() - 60 * ahead
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        found = []
        for now in midnight - 1, midnight:
            patch.setattr(time, "time", lambda now=now: now)
            found.append(daily.today())
    time.tzset()
    assert found == [date(2027, 2, 28), date(2027, 3, 1)]


def test_the_menu_follows_midnight_and_the_calendar_opens_past_days(clock):
    player = Player()
    player.choose("Daily contract")
    assert player["focus"] == brief_of(DAY).title
    clock[0] += ONE
    player.step()
    assert player["focus"] == brief_of(DAY + ONE).title
    player.choose("Calendar")
    assert player["focus"] == "22"
    player.point_at("23")
    assert player["screen"] == "calendar"
    player.point_at("<")
    player.point_at("25")
    assert player.fragment == "daily=2026-12-25"
    assert player["title"] == brief_of(date(2026, 12, 25)).title


def test_a_clear_that_runs_past_midnight_counts_and_gives_a_link_to_race(clock, monkeypatch):
    plays = []
    enter = daily_play.DailyPlay.enter
    monkeypatch.setattr(daily_play.DailyPlay, "enter", lambda it: (plays.append(it), enter(it)))
    player = Player("daily")
    plays[0].app.profile.days.change(lambda days: with_days(days, cleared(DAY - ONE)))
    plays[0].app.return_to(plays[0])
    clock[0] += ONE
    feed(plays[0], encode_run(run := solution_of(DAY)))
    player.reach("tally")
    player.choose("Share your result")
    text = player.dialog.items[0].text
    heading, job, squares, score, link = text.splitlines()
    assert (heading, job) == ("Null Route daily, 21 Jan 2027", "Underhill Plaza: Against the clock")
    assert set(squares) == {result.SQUARES[result.CLEAN]}
    assert score.endswith("never seen, all trinkets, par time. Streak: 2 days")
    assert len(link) < 600
    assert "links" not in player.shelf

    friend = Player()
    friend.send(Pasted(text))
    friend.step(2)
    assert friend.fragment == daily.fragment_of(DAY, run) == link.partition("#")[2]
    assert friend["checking"]


def test_an_address_with_no_date_in_it_says_so():
    player = Player("daily=soon")
    assert '"soon" is not a date' in player["message"]


def test_an_unfinished_day_goes_on_after_a_reload(clock):
    player = Player("daily")
    player.step(3)
    player.tap("Escape")
    player.reach("play")
    player.hold("ArrowRight", 30)
    player.step(40, seconds=0.1)
    player.look_away()
    left = player.state.__self__.stack[0].world.status.played
    again = Player("daily", shelf=player.shelf)
    again.step(3)
    assert again.state.__self__.stack[0].world.status.played == left > 0
