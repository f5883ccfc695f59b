"""Each rule of the audit can fail, and fails for the right reason."""

import pytest
from msgspec.structs import replace

from game.autopilot.audit import Audit
from game.autopilot.flood_fill import FloodFill
from game.autopilot.route import Route
from game.autopilot.search import fly_route
from game.formats.fields import Offset, Region
from game.formats.run import RIGHT, Input, record
from game.things.beams.spec import Fan, Laser
from game.things.carriers.spec import Bumper, Crate, Elevator, Motion, Teleporter
from game.things.doors.spec import Door
from game.things.enemies.spec import Camera, Guard, Hatch
from game.things.logic.spec import Gate, Plate, Terminal, Trigger
from game.things.pickups.spec import Trinket
from game.things.player.spec import Checkpoint
from tests.autopilot.test_autopilot_routes import CLIFF, CORRIDOR
from tests.support.arena import stage_of

YARD = ("." * 50 + "\n") * 8 + ".@" + "." * 46 + "X.\n" + "#" * 50
DOOR = Door(20, 3, id="door", height=3)
RISING = Motion("oscillate", (Offset(dy=-4),))


def leaks(picture, *things, **fields):
    return bool(FloodFill(stage_of(picture, *things, **fields)).way_out())


def audit(stage, *stretches):
    inputs = [Input(*held) for ticks, *held in stretches for _ in range(ticks)]
    return Audit(stage, {"": record(stage, inputs)})


@pytest.mark.parametrize(("height", "crossed"), [(4, True), (5, False)])
def test_the_flood_climbs_a_tile_higher_than_the_hero(height, crossed):
    assert leaks(YARD, regions=[Region("ground", 9, 9 - height, 10, 9)]) == crossed


@pytest.mark.parametrize(("width", "crossed"), [(8, True), (9, False)])
def test_the_flood_leaps_further_than_the_hero(width, crossed):
    assert leaks(YARD, regions=[Region("lava", 9, 9, 9 + width, 10)]) == crossed


def test_the_flood_takes_ladders_and_vents():
    assert not leaks(CLIFF)
    assert leaks(CLIFF, regions=[Region("ladder", 11, 3, 12, 9)])
    assert leaks(CORRIDOR, regions=[Region("ground", 9, 0, 12, 3), Region("vent", 9, 3, 12, 4)])


@pytest.mark.parametrize(
    ("things", "climbed"),
    [
        ([Bumper(9, 8)], True),
        ([Bumper(9, 8, on=False, hackable=True)], False),
        ([Fan(9, 8)], True),
        ([Fan(9, 8, on=False, hackable=True)], False),
        ([Elevator(9, 8, normal=RISING)], True),
        ([Elevator(9, 9, hacked=RISING, hackable=True)], False),
        ([Elevator(9, 9, hacked=RISING, id="lift"), Plate(4, 8, links=("lift",))], True),
        ([Teleporter(6, 8, links=("top",)), Teleporter(14, 2, id="top")], True),
        ([Teleporter(6, 8, links=("top",), on=False), Teleporter(14, 2, id="top")], False),
    ],
)
def test_the_flood_uses_what_works_unhacked(things, climbed):
    assert leaks(CLIFF, *things) == climbed


def test_the_flood_stands_on_crates():
    assert leaks(YARD, Crate(4, 8), regions=[Region("ground", 19, 4, 20, 9)])


@pytest.mark.parametrize(
    ("things", "opened"),
    [
        ([Terminal(5, 3, links=("door",))], False),
        ([Plate(5, 3, links=("door",))], True),
        ([Plate(25, 3, links=("door",))], False),
        ([Plate(25, 3, links=("door",)), Guard(24, 3)], True),
        ([Trinket(5, 1, links=("door",))], True),
        ([Camera(9, 1, links=("door",))], True),
        ([Trigger(5, 3, links=("and",)), Plate(7, 3, links=("and",))], True),
        ([Trigger(5, 3, links=("and",)), Terminal(7, 3, links=("and",))], False),
        ([Gate(3, 1, logic="not", links=("door",))], True),
    ],
)
def test_the_flood_passes_doors_that_need_no_hack(things, opened):
    assert leaks(CORRIDOR, DOOR, Gate(2, 1, id="and", links=("door",)), *things) == opened


@pytest.mark.parametrize("logic", ["delay", "or", "not"])
def test_the_flood_follows_a_signal_through_gates_that_feed_back(logic):
    gates = (
        Gate(2, 1, id="a", logic="or", links=("a", "b")),
        Gate(3, 1, "b", ("door",), logic=logic),
    )
    door = replace(DOOR, open=logic == "not")
    assert not leaks(CORRIDOR, door, *gates, Plate(25, 3, links=("a",)))
    assert leaks(CORRIDOR, door, *gates, Plate(5, 3, links=("a",)))


@pytest.mark.parametrize(("wired", "climbed"), [(Plate, True), (Terminal, False)])
def test_the_flood_stands_on_a_crate_that_a_hatch_lets_out_unhacked(wired, climbed):
    things = Hatch(6, 4, id="hatch", spawns="crate"), wired(3, 8, links=("hatch",))
    assert leaks(YARD, *things, regions=[Region("ground", 19, 4, 20, 9)]) == climbed


def test_only_a_steady_laser_stops_the_flood():
    assert not leaks(CORRIDOR, Laser(9, 3))
    assert leaks(CORRIDOR, Laser(9, 3, dark=30))


def test_a_missed_trinket_and_a_slow_time_are_caught():
    checked = audit(stage_of(CORRIDOR, Trinket(9, 1), par=200), (300, RIGHT))
    assert checked.recorded().holds
    assert checked.unseen().holds
    assert checked.complete() == (False, "trinkets 0/1, Intel 0/0")
    assert not checked.par().holds


def test_a_solution_that_dies_or_is_assisted_is_caught():
    assert (
        "killed by laser" in audit(stage_of(CORRIDOR, Laser(9, 3)), (300, RIGHT)).recorded().detail
    )
    stage = stage_of(CORRIDOR)
    run = replace(fly_route(stage, Route()).run, assisted=True)
    assert Audit(stage, {"": run}).recorded() == (False, "main: used an assist")


def test_being_seen_is_caught():
    stage = stage_of(CORRIDOR, Camera(6, 2, tilt=10, sweep=0))
    checked = audit(stage, (60, 0), (300, RIGHT))
    assert checked.recorded().holds
    assert not checked.unseen().holds
    assert "the start: seen by camera" in checked.safe().detail


@pytest.mark.parametrize("ticks", [1, 300])
def test_an_unsafe_checkpoint_is_caught_whether_or_not_the_solution_gets_there(ticks):
    stage = stage_of(CORRIDOR, Checkpoint(12, 3), Camera(16, 2, tilt=10, sweep=0))
    assert "from checkpoint 12,3" in audit(stage, (ticks, RIGHT)).safe().detail


@pytest.mark.parametrize(("reset", "forgiving"), [(195, False), (210, True)])
def test_a_timer_with_no_time_to_spare_is_caught(reset, forgiving):
    stage = stage_of(CORRIDOR, Terminal(5, 3, links=("door",), reset=reset), DOOR)
    checked = audit(stage, (1, 0, 1), (30, 0), (300, RIGHT))
    assert checked.recorded().holds
    assert checked.forgiving().holds == forgiving


def test_a_first_screen_with_nothing_to_hack_is_caught():
    assert Audit(stage_of(YARD, Terminal(25, 8)), {}).first_screen().holds
    assert not Audit(stage_of(YARD, Terminal(35, 8)), {}).first_screen().holds
