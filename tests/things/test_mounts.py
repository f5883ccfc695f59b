"""Devices that ride elevators: in play, in files and in the editor."""

import pytest
from msgspec.structs import replace

from game.editor.model import placing
from game.editor.model.selection import Selection
from game.formats.checks import check_stage
from game.formats.errors import StageError
from game.formats.fields import MAX_MOUNTS, Offset
from game.formats.run import JUMP, fingerprint
from game.things.beams.spec import Laser
from game.things.carriers.spec import Conveyor, Crate, Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.spec import Hatch
from game.things.launchers.spec import Launcher
from game.things.logic.spec import Terminal
from tests.support.arena import FLAT, Arena, stage_of
from tests.support.maker import Maker

FURTHER_ON = FLAT.replace(".@" + "." * 9, "." * 10 + "@")


def lift(x, y, name="lift", mount="", **to):
    return Elevator(x, y, name, mount=mount, normal=Motion("still", (Offset(**to),), 96))


def test_a_mounted_laser_comes_to_a_hero_who_stands_still():
    laser = Laser(9, 3, direction="down", length=9, mount="lift")
    arena = Arena(FLAT, lift(8, 2, dx=-8), laser)
    assert not arena.play(40).dead
    assert arena.play(120).dead


def test_walls_cut_a_mounted_beam_short_wherever_it_is():
    picture = (
        "............ " * 6 + "........#### " + "............ " * 2 + ".@.......... " + "#" * 12
    )
    laser = Laser(4, 3, "laser", direction="down", length=9, mount="lift")
    arena = Arena(picture, lift(3, 2, dx=5, dy=-1), laser).play(20)
    assert arena.feet("laser") == 10 * 16
    assert arena.play(120).feet("laser") == 6 * 16


def test_an_elevator_on_an_elevator_adds_both_moves_and_carries_its_passenger():
    upper = lift(10, 7, "upper", "lift", dy=-3)
    arena = Arena(FLAT, upper, lift(10, 8, dx=6), Crate(11, 6, "crate")).play(200)
    assert arena.tile("crate") == (17, 3)


def test_a_mounted_launcher_takes_its_load_along_and_a_hatch_lets_out_where_it_is():
    things = Launcher(11, 7, mount="lift"), Crate(11, 7, "crate"), lift(10, 8, dx=6)
    hatch = Hatch(10, 4, hackable=True, spawns="crate", mount="lift")
    arena = Arena(FURTHER_ON, *things, hatch).play(200)
    assert arena.tile("crate") == (17, 7)
    assert arena.hack(4).play(2).tile(arena.world.pools[4][0])[0] == 16


def test_a_mounted_conveyor_adds_its_own_speed():
    def carried(mount):
        arena = Arena(FURTHER_ON, lift(0, 2, dx=30), Conveyor(0, 8, width=30, mount=mount))
        start = arena.play(10, JUMP).play(60).x()
        return arena.play(30).x() - start

    assert carried("lift") - carried("") == pytest.approx(48, abs=1)


def test_a_rider_stops_at_the_edge_of_the_stage():
    arena = Arena(FLAT, lift(5, 5, dy=-30), Terminal(6, 4, "rider", mount="lift")).play(300)
    assert arena.tile("rider") == (6, 0)


TOWER = [lift(5, n, f"e{n}", f"e{n + 1}" * (n < 5)) for n in range(6)]
LOOP = [Terminal(1, 1, mount="a"), lift(5, 5, "a", "b"), lift(5, 6, "b", "a")]
CROWD = [lift(5, 5), *[Terminal(1, 1, mount="lift")] * (MAX_MOUNTS + 1)]


@pytest.mark.parametrize(
    ("things", "message"),
    [
        (LOOP, 'loop: "a" rides "b" rides "a"'),
        ([lift(5, 5, "a", "a")], 'loop: "a" rides "a"'),
        ([lift(5, 5), Terminal(1, 1, mount="lfit")], 'no thing has the id "lfit"'),
        ([Terminal(1, 1, "t"), Terminal(2, 1, mount="t")], "only an elevator"),
        ([lift(5, 5), Door(1, 1, mount="lift")], "a door cannot be mounted"),
        (TOWER, "more than 4 elevators"),
        (CROWD, "the limit is 256"),
    ],
)
def test_a_faulty_mount_is_refused_by_name(things, message):
    with pytest.raises(StageError, match=message):
        check_stage(stage_of(FLAT, *things))


def test_the_limits_themselves_are_allowed():
    check_stage(stage_of(FLAT, *TOWER[1:]))
    check_stage(stage_of(FLAT, *CROWD[:-1]))


def test_a_best_time_outlives_a_new_name_for_the_elevator():
    def named(name):
        return stage_of(FLAT, lift(5, 5, name), Terminal(1, 1, mount=name))

    assert fingerprint(named("a")) == fingerprint(named("b"))


@pytest.mark.parametrize("touch", [False, True])
def test_a_maker_mounts_by_dragging_and_the_mount_follows_every_edit(touch):
    stage = stage_of(FLAT, Terminal(8, 3), lift(12, 6, ""), lift(4, 7, ""), version=2)
    maker = Maker(touch=touch).drop(stage)
    level, bench = maker.level, maker.editor.bench

    def clamp(key, *tile):
        bench.select(key)
        maker.trace(bench.clamp_point(), maker.point(9, 1), maker.point(*tile))

    clamp(2, 13, 6)
    assert level.things[2].mount == level.things[3].id != ""
    clamp(3, 5, 7)
    clamp(4, 13, 6)
    assert level.things[4].mount == ""  # that would be a loop

    Selection(level, [4]).move(1, 0)
    assert level.things[2].x == 9
    copy = Selection.pasted(level, Selection(level, [2, 3]).copy(), (25, 5))
    rider, copied = (level.things[key] for key in sorted(copy.keys))
    assert rider.mount == copied.id != level.things[3].id
    placing.remove(level, [3])
    assert level.things[2] == replace(stage.things[0], x=9)
    check_stage(level.stage())
