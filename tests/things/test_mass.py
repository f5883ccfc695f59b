"""Carrying and throwing, momentum, launchers and conveyors."""

import pytest

from game.engine.events import Happened
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.things.anchors.spec import Anchor
from game.things.carriers.spec import Canister, Conveyor, Crate
from game.things.enemies.graph import Mood
from game.things.enemies.spec import Drone, Guard, Turret
from game.things.launchers.rules import LauncherEvent
from game.things.launchers.spec import Launcher
from game.things.logic.spec import Plate, Terminal
from tests.support.arena import FLAT, Arena

LOADS = [Canister(6, 9, "load"), Crate(6, 9, "load", hackable=True)]
CAN = LOADS[0]


def carrying(*things, picture=FLAT):
    return Arena(picture, *things, version=2).hack("load").play(30)


def throw(arena, buttons=0):
    return arena.play(1, buttons, arena.row("load"))


def sentry(x, **fields):
    return Guard(x, 9, "guard", facing="right", patrol=(), **fields)


@pytest.mark.parametrize("load", LOADS)
def test_a_load_floats_to_the_hero_and_stays_in_front_of_him(load):
    arena = carrying(load).play(40, RIGHT)
    assert 0 < arena.x("load") - arena.x() <= 12
    arena.play(10, LEFT | JUMP)
    assert 0 < arena.x() - arena.x("load") <= 12
    assert abs(arena.feet("load") - arena.feet()) < 8


def test_a_crate_of_version_1_is_not_carried():
    arena = Arena(FLAT, LOADS[1]).hack("load").play(30)
    assert (arena.tile("load"), arena.at.hacked[1]) == ((6, 9), 1)


def test_a_canister_flies_further_than_a_crate_and_a_run_adds_to_both():
    def distance(load, run):
        arena = carrying(load).play(run, RIGHT)
        start = arena.x()
        return throw(arena).play(120).x("load") - start

    assert 64 < distance(LOADS[1], 0) < distance(CAN, 0) < distance(CAN, 20)


@pytest.mark.parametrize("load", LOADS)
def test_a_throw_made_while_turning_round_does_not_hit_the_thrower(load):
    arena = throw(carrying(load).play(80, RIGHT).play(20), LEFT).play(10)
    assert arena.x() - arena.x("load") > 24
    assert not arena.count(Happened.HIT)


def test_up_tosses_it_and_down_sets_it_down_quietly():
    arena = throw(carrying(CAN), UP).play(24)
    assert (arena.feet() - arena.feet("load") > 64, arena.tile("load")[0]) == (True, 2)
    arena = throw(carrying(CAN), DOWN).play(40)
    assert (arena.tile("load"), arena.on("load"), arena.count(Happened.THUD)) == ((2, 9), 0, 0)


def test_a_load_stops_shots_from_the_front_only():
    def survives(way):
        arena = carrying(Canister(3, 9, "load"), Turret(9, 9, sweep=0)).play(1, way)
        return not arena.play(300).dead

    assert (survives(RIGHT), survives(LEFT)) == (True, False)


def test_a_load_behind_glass_is_let_fall():
    arena = carrying(CAN, picture="....%.... " * 9 + ".@..%.... #########").play(80)
    assert (arena.tile("load"), arena.on("load")) == ((5, 9), 0)


def test_a_quick_press_throws_unless_an_anchor_is_ahead_in_the_air():
    arena = carrying(CAN, Anchor(7, 5, "anchor"), Terminal(9, 9))
    assert arena.targets()[0].row == arena.row("load")
    assert arena.play(6, RIGHT | JUMP).targets()[0].row == arena.row("anchor")


def test_a_throw_stuns_a_guard_and_knocks_a_heavy_less_far():
    guard, heavy = (throw(carrying(CAN, sentry(7, variant=v))).play(50) for v in ("", "heavy"))
    assert guard.mood("guard") == Mood.STUNNED != heavy.mood("guard")
    assert guard.x("guard") > heavy.x("guard") + 8


def test_a_canister_that_hits_a_wall_draws_a_guard():
    picture = "..........#......... " * 9 + ".@........#......... " + "#" * 20
    arena = throw(carrying(CAN, Guard(6, 9, "guard", patrol=(), sight=1), picture=picture), UP)
    assert arena.until(lambda: arena.mood("guard") != Mood.IDLE) < 90


def test_momentum_is_the_same_after_a_collision():
    arena = throw(carrying(CAN, Crate(7, 9, "crate")))
    before = 4 * arena.at.vx[1]
    arena.until(lambda: arena.count(Happened.HIT))
    assert arena.at.vx[2] > 0
    assert 4 * arena.at.vx[1] + 8 * arena.at.vx[2] == before


def test_a_falling_crate_knocks_a_drone_down():
    arena = Arena(FLAT, Crate(20, 0), Drone(20, 5, "drone", patrol=()), version=2)
    arena.until(lambda: arena.count(Happened.HIT))
    assert arena.play(20).feet("drone") > 8 * 16


@pytest.mark.parametrize("body", [Crate(9, 7), Canister(9, 7), Guard(9, 7), Drone(9, 9)])
def test_a_launcher_holds_any_body_until_it_is_driven(body):
    arena = Arena(FLAT, body, Launcher(9, 9, "gun"), Terminal(2, 9, links=("gun",)), version=2)
    assert arena.play(60).tile(1) == (9, 9)
    assert arena.hack(3).play(60).tile(1)[0] > 13


def test_the_hero_fires_himself_with_a_quick_press_or_jumps_out():
    def loaded():
        arena = Arena(FLAT, Launcher(4, 9, "gun"), Anchor(6, 6), version=2)
        return arena.play(60, RIGHT)

    arena = loaded()
    assert (arena.tile(), arena.targets()[0].row) == ((4, 9), 1)
    assert arena.hack("gun").play(70).tile()[0] > 12
    arena = loaded().play(40, RIGHT | JUMP)
    assert (arena.tile()[0] > 5, arena.count(LauncherEvent.LAUNCH)) == (True, 0)


def test_a_hack_arms_an_empty_launcher_for_one_shot():
    arena = Arena(FLAT, Launcher(4, 9, "gun", aim=90), version=2).hack("gun")
    arena.until(lambda: arena.on("gun"), RIGHT)
    assert (arena.play(200).count(LauncherEvent.LAUNCH), arena.on("gun")) == (1, 1)


def test_a_swivel_changes_where_a_shot_goes():
    def landing(wait):
        arena = Arena(FLAT, Launcher(12, 9, aim=90, swivel=30), Canister(12, 9), version=2)
        return arena.play(wait).hack(1).play(100).tile(2)[0]

    assert landing(60) < 8 < 16 < landing(180)


def test_a_conveyor_carries_a_crate_onto_a_plate_and_a_signal_reverses_it():
    belt = Conveyor(4, 10, "belt", hackable=True, width=6)
    arena = Arena(FLAT, belt, Crate(5, 9, "crate"), Plate(9, 9, "plate"), version=2)
    arena.until(lambda: arena.on("plate"), patience=70)
    assert arena.hack("belt").play(200).tile("crate") == (3, 9)


def test_a_conveyor_in_the_air_is_a_platform():
    arena = Arena(FLAT, Conveyor(0, 8, width=9), version=2).play(40, JUMP).play(30)
    assert arena.tile()[0] > 2
    assert arena.feet() == 8 * 16 - 2


def test_a_quick_press_fires_a_launcher_through_the_crate_that_it_holds():
    arena = Arena(FLAT, Launcher(5, 9, "gun"), Crate(5, 7, hackable=True)).play(60)
    assert arena.on("gun")
    assert arena.targets()[0].row == arena.row("gun")
