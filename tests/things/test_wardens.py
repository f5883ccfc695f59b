"""The wardens: their fights as data, their hit areas, and each way to wound one."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from game import rulesets
from game.engine.snapshot import capture, restore
from game.formats.fields import SECOND, TILE, Offset, Region
from game.formats.run import DOWN, INVINCIBLE, RIGHT
from game.render.textart import sheet
from game.things.anchors.spec import Anchor
from game.things.beams.spec import Laser
from game.things.bosses.fight import Fight, Stance, fight_named
from game.things.bosses.spec import Angler, Auditor, Hound, Root
from game.things.bosses.state import BossEvent
from game.things.bosses.warden import WardenEvent
from game.things.doors.spec import Door
from game.things.floods.spec import Flood
from game.things.logic.spec import Plate, Terminal
from game.things.noise.spec import Speaker
from game.things.player.spec import Checkpoint
from tests.support.arena import FLAT, Arena

FIGHTS = rulesets.files(rulesets.NEWEST, "fights")
WALL = Region("ground", 16, 0, 17, 10)
HOUND = Hound(7, 9, "boss", range=8)


def doing(arena):
    return arena.world.rules[arena.row("boss")].beat.name


def until(arena, move, buttons=0):
    arena.until(lambda: doing(arena) == move, buttons)
    return arena


def wounds(arena):
    return arena.at.wounds[arena.row("boss")]


def spot(arena):
    return arena.world.rules[arena.row("boss")].spot


def dazed_hound(*things, hound=HOUND):
    arena = Arena(FLAT, hound, Speaker(12, 2, "bell", reset=1), *things, regions=[WALL])
    arena.world.x[arena.row("bell")] += 3 * TILE * 256
    arena.world.x[arena.world.hero] += 3 * TILE * 256
    return until(arena.hack("bell"), "dazed")


@pytest.mark.parametrize("name", FIGHTS)
def test_every_pose_is_drawn_and_every_strike_follows_a_wind_up_of_most_of_a_second(name):
    fight, art = fight_named(name, rulesets.NEWEST), sheet(f"sprites/{name}")
    for beat in fight.beats:
        assert {beat.move.pose, *(limb.art for limb in beat.pose.limbs if limb.art)} <= art.keys()
        assert beat.move.says.upper() in ("", *WardenEvent.__members__)
        for fact, to in beat.exits.items():
            if fight.beats[to].stance == Stance.STRIKING:
                assert (beat.stance, fact) == (Stance.WINDING, "timeout")
                assert beat.move.ticks >= 3 * SECOND // 4


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"pose": "jig"}, "no pose 'jig'"),
        ({"exits": {"timeout": "jig"}}, "no move 'jig'"),
        ({"exits": {"bored": "asleep"}}, "no fact 'bored'"),
        ({"enter": ["tickle"]}, "no attack 'tickle'"),
    ],
)
def test_a_mistake_in_a_fight_is_named(change, error):
    Arena(FLAT, HOUND)
    document = json.loads(Path(FIGHTS["hound"]).read_text())
    document["phases"][0]["moves"]["wake"] |= change
    with pytest.raises(ValueError, match=error):
        Fight(json.dumps(document).encode())


def test_the_hound_runs_down_footsteps_and_misses_a_hero_who_ducks():
    loud, quiet = Arena(FLAT, HOUND), Arena(FLAT, HOUND)
    assert loud.play(30, RIGHT).play(200).dead
    assert doing(quiet.play(30, RIGHT | DOWN).play(200)) == "rest"


def test_a_kick_wounds_a_dazed_hound_which_drives_one_wire_and_falls_back():
    hound = replace(HOUND, links=("a", "b"), posts=(Offset(22),))
    arena = dazed_hound(Door(0, 3, "a"), Door(1, 3, "b"), hound=hound)
    until(arena.hack(spot(arena)), "asleep")
    assert (wounds(arena), arena.on("a"), arena.on("b"), arena.dead) == (1, 1, 0, False)
    assert arena.x("boss") == 31 * TILE


def test_the_second_kick_takes_a_chain_of_two():
    arena = dazed_hound(Anchor(6, 5, "anchor"))
    boss = arena.row("boss")
    arena.at.wounds[boss] = 1
    arena.at.beat[boss] = arena.world.rules[boss].fight.numbers[1]["dazed"]
    before = capture(arena.play(1).world)
    assert arena.hack(spot(arena)).play(60).count(BossEvent.CLANG) == wounds(arena) == 1
    restore(arena.world, before)
    arena.hack("anchor").play(14)
    assert arena.targets()[0].row == spot(arena)
    assert wounds(arena.hack(spot(arena)).play(60)) == 2


def test_a_hit_area_belongs_to_its_pose():
    arena = until(Arena(FLAT, Auditor(4, 9, "boss")), "raise")
    assert abs(arena.x("boss") - arena.x()) < 2
    assert not arena.play(45).dead
    assert arena.play(15).dead


def test_a_stamp_presses_a_plate_whose_laser_finds_the_piston():
    plate, laser = Plate(3, 9, links=("beam",)), Laser(12, 6, "beam", direction="left", length=12)
    arena = Arena(FLAT, Auditor(3, 9, "boss", range=1), plate, replace(laser, on=False))
    until(arena.play(1), "asleep")
    arena.world.x[arena.world.hero] += TILE * 256 // 2
    until(arena, "hurt", INVINCIBLE)
    assert wounds(arena) == 1


def test_a_wire_into_a_warden_holds_it_asleep():
    arena = Arena(FLAT, HOUND, Terminal(3, 9, "call", ("boss",)))
    assert doing(arena.play(30)) == "asleep"
    assert doing(arena.hack("call").play(2)) == "wake"


def test_the_angler_rides_a_flood_and_can_be_hacked_only_while_stranded():
    flood = Flood(4, 10, "tank", width=16, rise=5, speed=240, liquid="water")
    arena = Arena(FLAT, Angler(7, 9, "boss"), flood, Terminal(2, 9, "pump", ("tank",)))
    until(arena.hack("pump").play(60), "lurk")
    assert arena.feet("boss") < 8 * TILE
    assert wounds(arena.hack(spot(arena)).play(2)) == 0
    until(arena.hack("pump"), "flop")
    assert wounds(arena.hack(spot(arena)).play(2)) == 1


def test_root_undoes_a_hack_and_switches_on_a_laser_for_a_while():
    things = Terminal(3, 9, "mine"), Laser(20, 9, "beam", on=False)
    arena = Arena(FLAT, Root(2, 9, "boss"), *things).hack("mine")
    until(arena, "seize", INVINCIBLE).play(2)
    assert (arena.at.hacked[arena.row("mine")], arena.on("beam")) == (0, 1)
    assert not until(arena, "watch", INVINCIBLE).play(2).on("beam")


def test_a_checkpoint_calls_a_charge_off():
    arena = until(Arena(FLAT, HOUND, Checkpoint(3, 9)).play(60), "listen")
    arena.at.heard[arena.row("boss")] = 1
    assert not until(arena, "crouch").play(18, RIGHT).play(150).dead
