"""What a date chooses, and that it can be cleared."""

from datetime import date
from itertools import pairwise

import pytest

from game.autopilot.daily.recording import ready, tapes_of
from game.autopilot.daily.stitching import Walk
from game.cli import main
from game.formats.daily import fragment_of
from game.formats.daily.building import stage_of
from game.formats.daily.dice import Dice
from game.formats.daily.plan import brief_of, edition, plan_of
from game.formats.daily.rooms import Placed, tapes
from game.formats.errors import StageError
from game.formats.model import first_overlap
from game.formats.opening import identify
from game.formats.reader import RUN_LOST
from game.formats.run import Run
from tests.daily.days import FIRST, PINNED, ROOMS, days, pin, solve

RUN = Run(2, 7, ((40, 2, 0), (1, 0, 3), (90, 18, 0)))


def test_a_released_day_never_changes():
    lines = PINNED.read_text().splitlines()
    pinned = [date.fromisoformat(line.split()[0]) for line in lines]
    assert [*map(pin, pinned)] == lines
    assert {room.key for day in pinned for room in plan_of(day).rooms} == set(ROOMS)


def test_the_dice_are_splitmix64():
    assert Dice(0, "").below(2**64) == 0xE220A8397B1DCDAF


def test_no_building_comes_twice_and_no_day_is_like_the_one_before():
    span = days(3 * 365)
    insides = [tuple(room.key for room in plan_of(day).rooms[1:-1]) for day in span]
    assert len({frozenset(rooms) for rooms in insides}) == len(span)
    assert all(len(set(rooms)) == len(rooms) for rooms in insides)
    for one, other in pairwise(map(brief_of, span)):
        assert one.site != other.site
        assert one.twist != other.twist
    assert len(ROOMS) >= 40
    assert set(tapes()) == set(ROOMS)


@pytest.mark.parametrize("day", Dice(20, "sample").shuffled(days(1000))[:2], ids=str)
def test_a_day_is_solved_within_its_par_and_its_twist(day):
    assert 45 * 60 < solve(day).ticks < 100 * 60


@pytest.mark.parametrize("day", days(5), ids=str)
def test_rooms_are_wired_to_each_other_and_the_twist_is_a_rule(day):
    stage = stage_of(day)
    assert first_overlap(stage.rooms) is None
    room_of = {thing.id: stage.room_at(thing.x, thing.y) for thing in stage.things}
    joined = {
        (here, room_of[name])
        for thing in stage.things
        for name in thing.links
        if (here := stage.room_at(thing.x, thing.y)) != room_of[name]
    }
    assert len(joined) >= 3
    rules = {
        "budget": stage.hack_budget > 0,
        "unseen": stage.goal == "unseen",
        "clock": stage.goal == "time" and stage.time_limit > stage.par,
        "no_rollback": not stage.rollback,
        "no_checkpoints": all(thing.tag != "checkpoint" for thing in stage.things),
    }
    assert [rule for rule, holds in rules.items() if holds] == [brief_of(day).twist.rule]


def test_the_vault_stays_shut_without_its_breakers():
    stage, rooms = stage_of(FIRST), plan_of(FIRST).rooms
    (vault,) = (room for room in rooms if room.key in edition().rooms["vaults"])
    walk = Walk(stage)
    assert [walk.world.at.solid[walk.rows[name]] for name in vault.ids_of("sz")] == [1, 1]


def test_a_tape_is_what_its_route_records_and_no_other_will_do():
    assert tapes_of("atrium") == tapes()["atrium"]
    room = Placed("atrium", 8, 0, mirrored=False)
    assert not ready(room).crosses(room, tapes()["time-lock"][0][:1])


def test_a_day_is_a_level_on_the_command_line(capsys):
    assert main(["verify", "daily:2027-03-01"]) == 0
    assert "daily:2027-03-01: cleared" in capsys.readouterr().out
    assert main(["check", "daily:2027-02-30"]) == 1
    assert '"2027-02-30" is not a date' in capsys.readouterr().err


@pytest.mark.parametrize(
    "mangle",
    [
        lambda url: f"Race me: {url} if you dare",
        lambda url: f"> {url[:50]}\n> {url[50:]}.",
        lambda url: url.replace("=", "%3D"),
    ],
)
def test_a_result_link_survives_a_chat(mangle):
    found = identify(mangle(f"https://example.org/#{fragment_of(FIRST, RUN)}"))
    assert found.level() == (stage_of(FIRST), RUN, ())


def test_a_damaged_run_costs_only_the_ghost():
    assert identify(f"#{fragment_of(FIRST, RUN)[:-4]}").level() == (
        stage_of(FIRST),
        None,
        (RUN_LOST,),
    )


@pytest.mark.parametrize(
    "words", ["tomorrow", "2027-13-01", "0000-01-01", "2027-03-011", "2027-3-1"]
)
def test_what_is_no_date_is_refused(words):
    with pytest.raises(StageError, match="is not a date"):
        identify(f"#daily={words}").level()


def test_a_hashtag_is_no_link():
    assert identify("my favourite #daily").kind == "text"
