"""Each measure of a level's design answers for the right reason."""

import pytest

from game.autopilot.audit import Audit
from game.autopilot.red_bot import RedBot
from game.autopilot.route import Route, Step
from game.autopilot.search import fly_route
from game.autopilot.survey import LevelSurvey, totals
from game.formats.fields import Region
from game.formats.story import Listing, Way
from game.things.anchors.spec import Anchor
from game.things.beams.spec import Lamp
from game.things.doors.spec import Door
from game.things.enemies.spec import Crawler
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger
from game.things.noise.spec import Speaker
from game.things.pickups.spec import Key
from game.things.scenery.spec import Sign
from tests.scenarios.harness import Scenario
from tests.support.arena import stage_of

HALL = "\n".join([*["." * 16] * 5, ".@............X.", *["#" * 16] * 8])
CLIFF = "\n".join(
    ["." * 16, "...@............", *["#####..........."] * 6, "#####.........X.", "#" * 16]
)
LADDER = [Region("ladder", 5, 2, 6, 9)]
GATED = Terminal(3, 5, "desk", ("gate",)), Door(12, 5, "gate", height=6)
OPEN_IT = Step(hack="desk")


def survey(stage, listing=None, **routes):
    runs = {
        name.removeprefix("main"): fly_route(stage, Route(steps, on_foot=True), late=False).run
        for name, steps in routes.items()
    }
    return LevelSurvey(Audit(stage, runs), listing or Listing("a"))


def test_waiting_is_measured_and_the_totals_name_the_level():
    level = survey(stage_of(HALL, *GATED, Sign(2, 5)), main=(OPEN_IT, Step(wait=120)))
    assert not level.waiting().holds and level.main.idle >= 120
    found = dict(totals([level], quick=True))
    assert [name for name, verdict in found.items() if verdict.holds] == ["signs"]
    assert (found["every level"].detail, found["signs"].detail[0]) == ("waiting: a", "1")


@pytest.mark.parametrize(("links", "lone"), [((), 1), (("gate",), 0)])
def test_a_second_target_is_a_choice_unless_it_is_a_decoy(links, lone):
    stage = stage_of(HALL, *GATED, Terminal(5, 5, links=links))
    assert len(survey(stage, main=(OPEN_IT,)).lone_hacks) == lone


def test_the_bot_clears_a_plain_door_but_not_one_with_a_hack_that_must_be_left():
    assert RedBot(stage_of(HALL, *GATED)).clears()
    wires = Gate(5, 1, "not", ("and",), logic="not"), Gate(6, 1, "and", ("gate",))
    desks = Terminal(2, 5, links=("not",)), Terminal(10, 5, links=("and",))
    screen = Region("ground", 6, 2, 7, 5)  # so that the wrong one is met first
    assert not RedBot(stage_of(HALL, *desks, *wires, GATED[1], regions=[screen])).clears()


@pytest.mark.parametrize(
    ("way_out", "stranded"),
    [
        ((), True),
        ((Region("ladder", 6, 6, 7, 12),), False),
        ((Region("lava", 6, 11, 7, 12),), False),
    ],
)
def test_a_pit_is_a_dead_end_unless_he_can_climb_out_or_die(way_out, stranded):
    stage = stage_of(HALL, *GATED, regions=(Region("empty", 6, 6, 9, 12), *way_out))
    verdict = survey(stage, main=(OPEN_IT,)).no_dead_end
    assert (verdict.holds, "stranded at 8,11" in verdict.detail) == (not stranded, stranded)


def test_a_drop_that_can_be_taken_without_its_key_is_a_dead_end():
    things = Key(0, 1, colour="cyan"), Door(12, 8, "gate", height=9, needs_key="cyan")
    level = survey(stage_of(CLIFF, *things), main=(Step(collect="key"), Step(hack="gate")))
    assert "with no hack, he can be stranded" in level.no_dead_end.detail


SLOW_LATCH = Terminal(0, 5, links=("slow",)), Gate(0, 1, "slow", ("office",), logic="delay")


@pytest.mark.parametrize("inside", [(), SLOW_LATCH])
def test_an_office_that_he_can_shut_on_himself_is_a_dead_end_unless_it_opens_from_inside(inside):
    things = Terminal(4, 5, "knob", ("office",)), Door(1, 5, "office", height=6), *inside
    stage = stage_of(HALL.replace(".@.", "..@"), *things, *GATED)
    level = survey(stage, main=(Step(hack="knob"), Step(go=(0, 5)), OPEN_IT))
    assert ("stranded at 0,5" in level.no_dead_end.detail) == (not inside)


@pytest.mark.parametrize(("ladders", "stranded"), [((), True), (LADDER, False)])
def test_a_cell_spent_above_a_drop_is_a_dead_end(ladders, stranded):
    """The solution has no cell in hand down there either, once it has filled the lock."""
    sockets = Socket(0, 1, "spare", cell=True), Socket(9, 8, "lock", ("gate",))
    stage = stage_of(CLIFF, *sockets, Door(12, 8, "gate", height=9), regions=ladders)
    level = survey(stage, main=(Step(hack="spare"), Step(go=(8, 8)), Step(hack="lock")))
    assert level.no_dead_end.holds != stranded


@pytest.mark.parametrize(("column", "stranded"), [(7, True), (9, False)])
def test_a_bulkhead_locks_him_out_if_he_can_set_it_off_from_the_doorway(column, stranded):
    alarm = Trigger(column, 5, links=("relay",), height=6), Gate(5, 1, "relay", ("bulkhead",))
    doors = Door(6, 5, "bulkhead", height=6, open=True), GATED[1]
    stage = stage_of(HALL, Terminal(10, 5, "desk", ("gate",)), *alarm, *doors)
    assert ("stranded at 5,5" in survey(stage, main=(OPEN_IT,)).no_dead_end.detail) == stranded


@pytest.mark.parametrize(("end", "stranded"), [(2, False), (0, True)])
def test_a_crawler_parked_out_of_his_sight_is_a_dead_end(end, stranded):
    duct = Region("empty", end, 7, 11, 8), Region("glass", 2, 6, 11, 7)
    things = Crawler(4, 7, "bug", patrol=(), inert=True), Plate(10, 7, links=("gate",)), GATED[1]
    wall = Region("ground", 0, 0, 3, 6), Region("ground", 0, 6, 4, 7)
    stage = stage_of(
        HALL.replace(".@...", "....@"), *things, regions=(*duct, *wall[: 1 + stranded])
    )
    level = survey(stage, main=(Step(hack="bug"), Step(go=(10, 7)), Step(hack="bug")))
    assert ("after parking bug at 0,7" in level.no_dead_end.detail) == stranded
    assert level.no_dead_end.holds != stranded


@pytest.mark.parametrize(("third", "holds"), [("phone", True), ("lamp", False)])
def test_each_way_through_a_heist_needs_a_mechanic_of_its_own(third, holds):
    marks = [Trigger(x, 2, f"way{x}", height=1) for x in (2, 5, 8)]
    things = Lamp(6, 0, "lamp"), Speaker(4, 5, "phone"), Anchor(9, 5, "hook")
    listing = Listing("a", role="heist", ways=tuple(Way(mark.id, mark.id) for mark in marks))
    ways = {
        name: (OPEN_IT, Step(hack=tool), Step(go=(mark.x, 5)), Step(hold=("jump",), ticks=50))
        for name, tool, mark in zip(("main", "b", "c"), ("lamp", third, "hook"), marks, strict=True)
    }
    verdict = survey(stage_of(HALL, *GATED, *marks, *things), listing, **ways).ways()
    assert verdict.holds == holds, verdict.detail


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("anchor_course", {"anchor", "slide"}),
        ("under_a_patrol", {"water"}),
    ],
)
def test_the_mechanics_of_a_solution_are_those_that_it_uses(name, used):
    scenario = Scenario(name)
    audit = Audit(scenario.stage, {"other": scenario.run})
    assert LevelSurvey(audit, Listing(name)).mechanics == used
