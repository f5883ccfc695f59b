"""Each kind of step and of connection, flown with room for slower hands and then replayed."""

from unittest.mock import patch

import msgspec
import pytest

from game.autopilot.audit import Audit
from game.autopilot.route import read_route
from game.autopilot.search import StuckError, fly_route
from game.engine.replay import replayed
from game.formats.errors import StageError
from game.formats.fields import Offset
from game.formats.run import JUMP
from game.things.beams.spec import Fan, Laser
from game.things.carriers.spec import Bumper, Crate, Elevator, Motion, Teleporter
from game.things.doors.spec import Crumbling, Door
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Turret
from game.things.logic.spec import Plate, Terminal
from game.things.pickups.spec import Trinket
from tests.support.arena import stage_of

CORRIDOR = """
    ##############################
    ..............................
    ..............................
    .@..........................X.
    ##############################
"""
HALL = "." * 30 + "\n" + CORRIDOR.replace("#" * 30, ("." * 30 + "\n") * 5, 1)  # floor at 9
CLIFF = """
    ....................
    ....................
    ..................X.
    ............########
    ............########
    ............########
    ............########
    ............########
    .@..........########
    ####################
"""
CHASM = """
    ..............................
    ..............................
    ..............................
    ..............................
    .@..........................X.
    ######..................######
    ######..................######
"""


def flown(stage, *steps, **fields):
    return fly_route(stage, read_route(msgspec.json.encode({"steps": steps, **fields})))


def cleared(stage, *steps, **fields):
    """The world at the end of the run, which must also suit slower hands."""
    run = flown(stage, *steps, **fields).run
    assert Audit(stage, {"": run}).forgiving().holds
    return replayed(stage, run).world


def stuck(stage, *steps):
    with patch("game.autopilot.search.PATIENCE", 1500), pytest.raises(StuckError) as caught:
        flown(stage, *steps)
    return str(caught.value)


TERRAINS = {
    "gaps": """
        ..............................
        ..............................
        ..............................
        ..............................
        .@..........................X.
        ####...##....#.....###^^^#####
        ####...##....#.....###########
    """,
    "ledges": """
        ..........X.
        ........####
        ............
        ............
        ....--......
        ............
        ............
        ##..........
        ............
        .......@....
        ############
    """,
    "ladders": """
        ..............
        .X............
        ###H######....
        ...H..........
        ...H....H.....
        ...H....H.....
        ........H.....
        ........H.....
        ........H.....
        ........H...@.
        ~~~~~~~#######
    """,
    "ladder down": """
        .@........
        #####H####
        #####H####
        #####H####
        #####H####
        #####H..X.
        ##########
    """,
    "vents": """
        ....#########...
        ....#########...
        .@..=====####...
        ########.####...
        ########.====.X.
        ################
    """,
    "ramps": """
        ################
        #######..#######
        ######....######
        #####../#..#####
        ####../##/..####
        .@.../####/...X.
        ################
    """.replace("/#..", "//.."),
    "platforms down": """
        .@....
        ##--##
        ......
        ------
        ......
        ....X.
        ######
    """,
    "low roof": """
        ################
        ................
        .@............X.
        ####^^###..#####
        #########..#####
    """,
    "long fall": ".@..... ###.### " + "###.### " * 24 + ".....X. #######",
}


@pytest.mark.parametrize("name", TERRAINS)
def test_terrain_needs_no_steps(name):
    cleared(stage_of(TERRAINS[name]))


def test_flat_ground_is_one_press():
    assert len(flown(stage_of(CORRIDOR)).run.stretches) == 1


def test_a_trinket_in_the_air_takes_one_jump():
    stage = stage_of(HALL, Trinket(12, 5))
    run = flown(stage, {"collect": "trinket"}).run
    assert replayed(stage, run).world.status.trinkets == 1
    assert sum(bool(buttons & JUMP) for _, buttons, _ in run.stretches) == 1


def test_it_waits_for_pulsing_lasers():
    lasers = (Laser(x, 3, lit=100, dark=50, phase=7 * x) for x in (8, 12, 16, 17, 22))
    cleared(stage_of(CORRIDOR, *lasers))


def test_it_hacks_late_enough_to_beat_a_timer():
    things = Terminal(6, 3, links=("door",), reset=110), Door(24, 3, id="door", height=3)
    assert cleared(stage_of(CORRIDOR, *things), {"hack": "terminal"}).status.hacks == 1


@pytest.mark.parametrize("mode", ["oscillate", "path", "step"])
def test_it_rides_an_elevator_across(mode):
    cleared(stage_of(CHASM, Elevator(6, 5, normal=Motion(mode, (Offset(dx=15),)))))


def test_it_changes_from_one_elevator_to_another():
    first = Elevator(6, 5, width=2, normal=Motion("oscillate", (Offset(dx=6),)))
    second = Elevator(22, 5, width=2, normal=Motion("oscillate", (Offset(dx=-6),), 40))
    cleared(stage_of(CHASM, first, second))


def test_it_boards_an_elevator_before_sending_it_off():
    lift = Elevator(9, 8, id="lift", hackable=True, hacked=Motion("still", (Offset(dy=-5),)))
    cleared(stage_of(CLIFF, lift), {"ride": "lift"}, {"hack": "lift"})


@pytest.mark.parametrize(
    "things",
    [
        [Bumper(9, 8)],
        [Fan(9, 8, length=6)],
        [Teleporter(6, 8, links=("top",)), Teleporter(14, 2, id="top")],
        [Crumbling(6, 6), Crumbling(9, 4)],
    ],
    ids=lambda things: things[0].tag,
)
def test_a_cliff_is_scaled_with(things):
    cleared(stage_of(CLIFF, *things))


def test_a_crate_is_pushed_onto_a_plate():
    things = Crate(5, 3), Plate(10, 3, links=("door",)), Door(20, 3, id="door", height=3)
    world = cleared(stage_of(CORRIDOR, *things), {"push": "crate", "to": 10})
    assert world.at.on[2]


def test_a_crate_is_a_step():
    stage = stage_of(
        CLIFF.replace("............########", "." * 20, 2).replace("X", "."), Crate(5, 8)
    )
    stage = msgspec.structs.replace(stage, exit=type(stage.exit)(18, 4))
    cleared(stage, {"push": "crate", "to": 11})


def test_a_steered_crawler_fetches_and_presses():
    picture = """
        ####################
        ....................
        .@................X.
        ####%%%%%%##########
        #..........#.......#
        #..................#
        ######^^^###########
        ####################
    """
    things = (
        Crawler(3, 5, inert=True),
        Trinket(17, 5),
        Plate(14, 5, links=("door",)),
        Door(14, 2, id="door"),
    )
    steps = {"hack": "crawler"}, {"collect": "trinket"}, {"go": "plate"}, {"hack": "crawler"}
    assert cleared(stage_of(picture, *things), *steps).status.trinkets == 1


def test_a_hacked_drone_is_flown():
    stage = stage_of(CLIFF, Drone(8, 6, patrol=(), facing="right"))
    cleared(stage, {"hack": "drone"}, {"ride": "drone"}, {"fly": [11, 2]})


def test_a_camera_relays_a_hack():
    picture = """
        ..............
        ..............
        ......#.......
        .@....#.....X.
        ##############
    """
    camera, terminal = Camera(6, 0, sight=1), Terminal(8, 3, links=("door",))
    stage = stage_of(picture, camera, terminal, Door(10, 3, id="door", height=9))
    ends = flown(stage, {"hack": "camera"}, {"hack": "terminal"}).step_ends
    assert ends[1] < 40


def test_it_slips_past_a_patrol_unseen():
    picture = """
        ........................................
        ........................................
        ........................................
        ........................................
        .............---........---.............
        ........................................
        ........................................
        .@....................................X.
        ########################################
    """
    stage = stage_of(picture, Guard(14, 7), Guard(27, 7, facing="right"), Camera(33, 1))
    assert cleared(stage, unseen=True).status.seen == 0


def test_it_waits_for_a_turret_to_do_its_work():
    things = Turret(6, 1, facing="right"), Guard(13, 3, patrol=())
    steps = {"hack": "turret"}, {"wait": "guard", "until": "gone"}
    assert cleared(stage_of(CORRIDOR, *things), *steps).at.flags[2] == 0


def test_waits_and_held_buttons_take_their_time():
    steps = {"wait": 50}, {"hold": ["right", "jump"], "ticks": 20}, {"go": [9, 3], "ducked": True}
    run, ends = flown(stage_of(CORRIDOR), *steps)
    assert ends[:2] == [50, 70]
    assert run.stretches[:2] == ((50, 0, 0), (20, 18, 0))


def test_a_wait_ends_when_a_guard_turns():
    stage = stage_of(HALL, Guard(20, 8))
    _, ends = flown(stage, {"wait": "guard", "facing": "right", "right_of": 20})
    assert 250 < ends[0] < 350


def test_a_shut_door_is_named():
    message = stuck(stage_of(CORRIDOR, Door(9, 3, height=3)), {"go": [4, 3]}, {"go": [20, 3]})
    assert message.startswith('stuck on steps[1] {"go": [20, 3]}: got as far as 8,3')
    assert "barred by door 9,3" in message


def test_what_killed_the_hero_is_named():
    stage = stage_of(CORRIDOR, Laser(9, 3, id="fence", dark=1))
    assert "killed by fence at" in stuck(stage)


def test_a_window_too_short_for_slower_hands_is_refused():
    stage = stage_of(CORRIDOR, Laser(9, 3, dark=10))
    assert "when 12 ticks late" in stuck(stage)
    assert replayed(stage, fly_route(stage, read_route("{}"), late=False).run).cleared


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"hack": "terminl"}, 'did you mean "terminal"'),
        ({"collect": "trinket"}, 'could be several; the choices are "trinket 5,3", "trinket 6,3"'),
        ({"collect": "trinket 7,3"}, 'there is no "trinket 7,3"'),
        ({"collect": "terminal"}, "not a trinket"),
        ({"go": [99, 1]}, "outside the stage"),
        ({"goo": [1, 1]}, 'did you mean "go"'),
        ({"go": [1, 1], "hack": "terminal"}, '"hack" does not go with "go"'),
        ({"push": "terminal"}, 'needs "to"'),
        ({"wait": "terminal"}, "a condition"),
        ({"go": [1]}, "go"),
        ({}, "needs one of"),
    ],
)
def test_a_bad_step_is_explained(step, cause):
    stage = stage_of(CORRIDOR, Terminal(4, 3), Trinket(5, 3), Trinket(6, 3))
    with pytest.raises(StageError, match=r"steps\[0\]") as caught:
        flown(stage, step)
    assert cause in str(caught.value)


def test_a_steered_crawler_rides_a_fan():
    stage = stage_of(CLIFF, Crawler(3, 8, inert=True), Trinket(15, 2), Fan(11, 8, length=7))
    steps = {"hack": "crawler"}, {"collect": "trinket"}, {"hack": "crawler"}
    assert cleared(stage, *steps).status.trinkets == 1


def test_no_jump_is_charted_through_a_ceiling():
    picture = """
        ........
        ......X.
        ########
        ........
        .@......
        ########
    """
    assert "no walk, jump, climb or ride" in stuck(stage_of(picture))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"go": [-1, 3]}, "steps[0].go[0]: expected a whole number from 0 to 1,023, not -1"),
        ({"go": [1, 2, 3]}, "steps[0].go: expected a list of 2, not of 3"),
        ({"hold": ["jmp"]}, 'steps[0].hold[0]: "jmp" is not a choice; did you mean "jump"?'),
    ],
)
def test_a_mistake_inside_a_step_s_list_is_pointed_out(step, message):
    with pytest.raises(StageError) as caught:
        read_route(msgspec.json.encode({"steps": [step]}))
    assert str(caught.value) == message


def test_a_pickup_is_collected_where_its_mount_has_taken_it():
    lowered = Motion(mode="still", stops=(Offset(dy=7),), speed=400)
    lift = Elevator(20, 2, id="lift", normal=lowered)
    stage = stage_of(HALL, lift, Trinket(20, 1, mount="lift"), version=2)
    assert cleared(stage, {"wait": 30}, {"collect": "trinket"}).status.trinkets == 1
