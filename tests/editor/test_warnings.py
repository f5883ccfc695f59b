import pytest
from hypothesis import given
from msgspec.structs import replace

from game.editor.model.traits import traits_of
from game.editor.model.warnings import Concern, warnings
from game.formats.fields import Point, Region
from game.formats.reader import read_stage
from game.formats.tilemap import painted
from game.rulesets import NEWEST
from game.things.beams.spec import Lamp, Laser
from game.things.carriers.spec import Crate, Elevator, Teleporter
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Gate, Terminal
from game.things.pickups.spec import Key
from tests.support.stages import DOCK
from tests.support.strategies import seeded, stages

STAGE = read_stage(DOCK)
PIT = Region("empty", 2, 15, 3, 17)


def messages(*extras, **changes):
    regions = STAGE.regions + tuple(extra for extra in extras if isinstance(extra, Region))
    things = tuple(extra for extra in extras if not isinstance(extra, Region))
    stage = replace(STAGE, regions=regions, things=things, **changes)
    return [concern.message for concern in warnings(stage)]


def test_a_dangling_wire_is_pointed_at():
    assert warnings(replace(STAGE, things=STAGE.things[:1])) == [
        Concern('the terminal links to "gate", and no thing has that id', 8, 14)
    ]


@pytest.mark.parametrize(
    ("extras", "message"),
    [
        ([Door(9, 14, needs_key="pink"), Key(5, 14)], "the door needs the pink key, and there"),
        ([Crate(9, 15)], "the crate is inside a wall"),
        ([Teleporter(9, 14)], "the teleporter is not paired"),
        ([Region("ground", 0, 0, 4, 17)], "the start is inside a wall"),
        ([Region("glass", 37, 0, 38, 17)], "the exit is inside a wall"),
        ([PIT], "the start is over a bottomless pit"),
        ([Region("lava", 0, 15, 4, 16)], "the start is over lava"),
        ([Region("spikes", 0, 14, 4, 15)], "the start is in spikes"),
        ([Laser(5, 14, direction="left")], "the start is in a laser's beam"),
        ([Guard(7, 14)], "the start is in the sight of a guard"),
        ([Guard(7, 14, tilt=-60, sweep=60)], "the start is in the sight of a guard"),
        ([Guard(7, 14), Lamp(2, 12), Region("shadow", 0, 13, 4, 15)], "the start is in the sight"),
    ],
)
def test_likely_mistakes_are_warned_of(extras, message):
    (found,) = messages(*extras)
    assert found.startswith(message)


@pytest.mark.parametrize(
    "extras",
    [
        STAGE.things,
        [Door(9, 14, needs_key="pink"), Terminal(5, 14, gives_key="pink")],
        [Gate(9, 16), Elevator(9, 15)],
        [Teleporter(9, 14, links=("b",)), Teleporter(19, 14, id="b")],
        [PIT, Elevator(1, 15)],
        [Laser(5, 14, direction="left", on=False)],
        [Guard(7, 14, facing="right")],
        [Guard(7, 14), Region("ground", 4, 13, 5, 15)],
        [Guard(7, 14), Region("vent", 4, 14, 5, 15)],
        [Guard(7, 14), Door(4, 14)],
        [Laser(5, 14, direction="left"), Region("glass", 4, 14, 5, 15)],
        [PIT, Region("platform", 2, 15, 3, 16)],
        [Guard(7, 14), Region("shadow", 0, 13, 4, 15)],
    ],
)
def test_sound_designs_get_no_warning(extras):
    assert messages(*extras) == []


def test_a_start_in_the_air_is_judged_where_it_lands():
    assert messages(Guard(7, 14), start=Point(2, 0)) == ["the start is in the sight of a guard"]


@seeded(30)
@given(stages())
def test_warnings_point_inside_any_stage(stage):
    assert all(one.x < stage.width and one.y < stage.height for one in warnings(stage))


@pytest.mark.parametrize(("terrain", "far"), [("glass", 7), ("ground", 3), ("vent", 3)])
def test_the_cone_in_the_editor_ends_where_sight_does(terrain, far):
    guard = Guard(10, 5, facing="right", angle=10)
    cells = painted(30, 10, [Region(terrain, 13, 0, 14, 10)])
    cone, *_ = traits_of(guard).guides(guard, NEWEST, cells, False)
    assert max(x for x, _ in cone.places) - cone.places[0][0] == pytest.approx(far, abs=0.51)
