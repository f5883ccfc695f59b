import random

import pytest
from msgspec.structs import replace

from game.editor.model.warnings import warnings
from game.engine.attempt import Attempt
from game.engine.budget import TICK_WORK
from game.engine.build import load
from game.engine.columns import INTRUDES
from game.engine.orders import Order, inputs_for
from game.engine.snapshot import state_hash
from game.engine.tick import tick
from game.engine.world import CLEARED
from game.formats.run import Input
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.spec import Camera, Guard, Hatch, Turret
from game.things.lockdown.spec import Breach, Desk, Tip
from game.things.lockdown.state import LockdownEvent
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Loot
from tests.support.arena import Arena, stage_of
from tests.support.crowds import random_stage
from tests.support.piles import Pile

HALL = """
    ##################
    ..................
    .@................
    ##################
"""
TWO_WAYS = """
    ######################
    ......................
    ......................
    ##########H########H##
    ..........H........H..
    .@........H........H..
    ######################
"""


class Building(Arena):
    def __init__(self, waves, *things, picture=HALL, y=2, loot=16, funds=100):
        ends = Breach(1, y, "breach", waves=waves), Loot(loot, y, "loot")
        desk = Desk(0, 0, funds=funds, income=6, interval=120)
        super().__init__(picture, *ends, desk, *things, goal="lockdown")
        self.first = self.world.pools[1][0]

    def give(self, name, to=None):
        for held in inputs_for(self.world.building, Order(self.row(name), to)):
            self.play(1, *held)
        return self

    def report(self):
        return self.world.building.report()

    def finish(self):
        self.until(lambda: self.world.status.outcome)
        return self

    def causes(self, what=LockdownEvent.INTRUDER_CAUGHT):
        return [event.cause for event in self.events if event.what is what]


def test_a_taken_terminal_halves_the_income_until_it_is_rebooted():
    game = Building("h", Terminal(4, 2, "terminal"), loot=17)
    assert game.report().income == 6
    game.until(lambda: not game.report().held)
    assert game.report().income == 3
    game.give("terminal")
    assert game.causes(LockdownEvent.ORDER_REFUSED) == ["JAMMED"]
    game.play(300).give("terminal")
    assert (game.report().income, game.report().kept) == (6, 0)


def test_a_shut_door_is_hacked_open_and_the_loot_is_taken():
    game = Building("h", Door(6, 2, "door", open=True, hackable=True), loot=9).give("door")
    assert not game.on("door")
    assert game.finish().dead and game.count(LockdownEvent.DEVICE_JAMMED) == 1


@pytest.mark.parametrize(("tile", "caught"), [(2, []), (7, ["laser"])])
def test_a_laser_catches_only_one_who_has_no_time_to_stop(tile, caught):
    game = Building("r", Laser(9, 2, "laser", on=False, hackable=True), loot=12)
    game.until(lambda: game.alive(game.first) and game.tile(game.first)[0] == tile)
    assert game.give("laser").finish().causes() == caught


def test_a_squad_goes_to_its_flag_and_orders_cost_what_they_say():
    game = Building(",,,,r", Hatch(3, 2, "hatch", cap=2, interval=0), funds=30)
    game.give("hatch").give("hatch").give("hatch", (9, 0)).give("hatch", (13, 2))
    assert game.causes(LockdownEvent.ORDER_REFUSED) == ["NOT ENOUGH FUNDS", "NO FLOOR THERE"]
    assert game.report().funds == 2
    game.until(lambda: game.tile(game.world.pools[game.row("hatch")][0]) == (13, 2), patience=200)


def test_a_guard_goes_off_duty_after_four_catches():
    game = Building("r...r...r...r", Guard(15, 2, "guard", patrol=(), sight=16)).finish()
    assert game.causes() == ["shot"] * 4 and not game.alive("guard")
    assert game.world.status.outcome == CLEARED


@pytest.mark.parametrize(("crew", "caught"), [("s", []), ("h", ["enemy"])])
def test_only_a_sneak_gets_past_a_guard_from_behind(crew, caught):
    game = Building(crew, Guard(5, 2, patrol=(), facing="right"), loot=8).finish()
    assert (game.causes(), game.count(EnemyEvent.STUN)) == (caught, 1 - len(caught))


def test_a_hacker_turns_a_turret():
    game = Building("h", Turret(9, 1, "turret", sight=2))
    game.until(lambda: game.at.hacked[game.row("turret")])


@pytest.mark.parametrize(("crew", "climbs"), [("s", True), ("r", False)])
def test_a_sneak_goes_round_a_cone_but_only_once_he_has_seen_it(crew, climbs):
    camera = Camera(17, 5, sight=4, tilt=0, sweep=0)
    game = Building(crew, camera, picture=TWO_WAYS, y=5, loot=21)
    game.until(lambda: game.at.objective[game.first])
    route = game.world.rules[game.first].route().steps
    assert {game.world.grid.corner(step.to)[1] for step in route} == {5 * 16}
    game.until(lambda: game.alive(game.first) and game.tile(game.first)[0] == 15)
    assert (game.tile(game.first)[1] == 2) == climbs


def test_one_who_finds_no_way_gives_up():
    game = Building("r", picture=HALL.replace(".@....", ".@...#").replace("......", ".....#", 1))
    assert game.finish().count(LockdownEvent.INTRUDER_GONE) == 1 and not game.dead


def test_a_tip_holds_the_waves_back_until_it_is_obeyed():
    game = Building("r", Hatch(9, 2, "hatch"), Tip(9, 2, "tip", lasts=0)).play(90)
    assert game.on("tip") and not game.report().wave
    assert game.give("hatch").play(70).report().wave and not game.on("tip")


def test_the_editor_says_what_is_missing():
    def said(*things, **fields):
        return " ".join(one.message for one in warnings(stage_of(HALL, *things, **fields)))

    assert "needs loot" in said(Breach(3, 2), goal="lockdown")
    assert "needs a breach" in said(Loot(3, 2), goal="lockdown")
    assert '"To clear" is Lockdown' in said(Breach(3, 2))


@pytest.mark.parametrize("seed", range(3))
def test_any_orders_in_any_building_survive_rollback_and_saving(seed):
    chance = random.Random(seed)
    stage = random_stage(chance, 30, 12, 60)
    things = Desk(0, 0, interval=120), Breach(15, 10, waves="rsh,hsr"), Loot(2, 10), *stage.things
    attempt = Attempt(stage := replace(stage, goal="lockdown", things=things))
    rows = len(attempt.world.things) + 2
    inputs = [Input(chance.randrange(32), chance.randrange(rows) * (n % 2)) for n in range(240)]
    for held in inputs:
        attempt.step(held)
    end, when = state_hash(attempt.world), attempt.world.status.tick * 2 // 3
    attempt.rewind_to(when)
    (resumed := Attempt(stage)).resume(attempt.save())
    for played in attempt, resumed:
        for held in inputs[when:]:
            played.step(held)
        assert state_hash(played.world) == end


def test_a_pile_of_breaches_and_doors_keeps_to_the_budget():
    stage = Pile((Breach, Door, Terminal), "zone", "loose").stage()
    world = load(replace(stage, goal="lockdown"))
    for now in range(40):
        tick(world, Input(0, 1) if now < 4 else Input())
        assert world.budget.spent < 2 * TICK_WORK
    assert 0 < world.rows(INTRUDES).size <= 24
