import pytest

from game.engine.events import Happened
from game.engine.hacking import Refusal, targets
from game.engine.sight import hidden
from game.engine.world import CLEARED, PLAYING
from game.formats.fields import TILE, Offset, Point, Region
from game.formats.run import JUMP, LEFT, RIGHT
from game.things.beams.spec import Fan, Lamp, Laser
from game.things.carriers.rules import CarrierEvent
from game.things.carriers.spec import Bumper, Crate, Elevator, Motion, Teleporter
from game.things.doors.rules import DoorEvent
from game.things.doors.spec import Breakable, Crumbling, Door
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.spec import Hatch
from game.things.floods.spec import Flood
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger
from game.things.pickups.spec import Intel, Key, Trinket
from game.things.player.rules import PlayerEvent
from game.things.player.spec import Checkpoint
from game.things.scenery.spec import Decal, Sign
from tests.support.arena import FLAT, Arena

DOOR = Door(30, 9, id="door")


def switch(*links, name="switch", **fields):
    return Terminal(0, 9, id=name, links=links, **fields)


def refusals(arena):
    return {target.row: target.refusal for target in targets(arena.world, arena.world.hero)}


def test_a_door_stops_the_hero_until_its_terminal_is_hacked():
    arena = Arena(FLAT, switch("door"), Door(5, 9, id="door"))
    assert arena.play(60, RIGHT).tile() == (4, 9)
    assert arena.hack("switch").play(30, RIGHT).tile()[0] > 5


def test_a_door_never_shuts_on_anyone():
    arena = Arena(FLAT, switch("door", reset=60), Door(3, 9, id="door")).hack("switch")
    arena.until(lambda: arena.tile() == (3, 9), RIGHT)
    assert arena.play(120).on("door")
    assert not arena.play(30, RIGHT).on("door")


@pytest.mark.parametrize(("wall", "hackable"), [("glass", True), ("ground", False)])
def test_hacks_pass_through_glass_but_not_ground(wall, hackable):
    arena = Arena(FLAT, Terminal(8, 9, id="far"), regions=[Region(wall, 4, 0, 5, 10)])
    assert bool(targets(arena.world, arena.world.hero)) == hackable
    assert arena.hack("far").world.status.hacks == hackable


def test_reach_is_twelve_tiles_across_and_eight_up_and_the_nearest_comes_first():
    places = (13, 9), (14, 9), (1, 1), (1, 0), (3, 9)
    arena = Arena(FLAT, *(Terminal(x, y) for x, y in places))
    assert [target.row for target in targets(arena.world, arena.world.hero)] == [5, 3, 1]


def test_a_timed_hack_counts_down_refuses_meanwhile_and_wears_off():
    arena = Arena(FLAT, switch("door", reset=180), DOOR).hack("switch")
    assert refusals(arena) == {1: Refusal.COOLING_DOWN}
    assert arena.hack("switch").count(Happened.REFUSED) == 1
    assert arena.until(lambda: not arena.on("door")) == 179
    assert arena.count(Happened.COUNTDOWN) == 3


def test_a_lock_takes_only_its_own_key():
    keys = Key(3, 9, colour="cyan"), Key(6, 9, colour="pink")
    arena = Arena(FLAT, Door(9, 9, id="door", needs_key="pink"), *keys).play(20, RIGHT)
    assert refusals(arena) == {1: Refusal.KEY}
    assert arena.play(30, RIGHT).hack("door").on("door")


def test_a_terminal_gives_its_intel_and_key_once():
    arena = Arena(FLAT, switch(intel="Memo", gives_key="cyan"))
    status = arena.hack("switch").hack("switch").hack("switch").world.status
    assert (status.intel, status.keys) == (1, 2)


def test_links_chain_and_a_cycle_does_not_hold_itself_on():
    arena = Arena(FLAT, switch("b", reset=30), switch("switch", "door", name="b"), DOOR)
    assert arena.hack("switch").on("door")
    assert not arena.play(31).on("door")


def test_pickups_are_counted_and_drive_their_links():
    things = Trinket(3, 9), Intel(4, 9, links=("door",)), Sign(5, 9), Decal(6, 9), DOOR
    arena = Arena(FLAT, *things).play(60, RIGHT)
    assert (arena.world.status.trinkets, arena.world.status.intel) == (1, 1)
    assert [arena.alive(row) for row in (1, 2, 3, 4)] == [False, False, True, True]
    assert arena.on("door")


def test_the_exit_waits_for_the_goal():
    arena = Arena(FLAT, Trinket(8, 9), goal="trinkets", exit=Point(4, 9)).play(70, RIGHT)
    assert (arena.world.status.outcome, arena.count(PlayerEvent.EXIT_REFUSED)) == (PLAYING, 1)
    assert arena.play(70, LEFT).world.status.outcome == CLEARED


@pytest.mark.parametrize(
    ("mode", "visits"),
    [("still", [(12, 2)]), ("oscillate", [(12, 6), (12, 2), (12, 6), (8, 6)]),
     ("path", [(12, 6), (12, 2), (8, 6), (12, 6)])],
)  # fmt: skip
def test_a_hacked_elevator_visits_its_stops(mode, visits):
    motion = Motion(mode, (Offset(), Offset(4, 0), Offset(4, -4)))
    arena = Arena(FLAT, switch("lift"), Elevator(8, 6, id="lift", hacked=motion)).hack("switch")
    for x, y in visits:
        arena.until(lambda at=(x * TILE, y * TILE): arena.world.box(2)[:2] == at, patience=200)


def test_a_stepped_on_elevator_goes_while_ridden_and_comes_back():
    arena = Arena(FLAT, Elevator(0, 9, id="lift", normal=Motion("step", (Offset(dy=-5),))))
    assert arena.play(60).feet() == 10 * TILE
    assert arena.play(1, JUMP).play(200).feet() == 4 * TILE
    assert arena.play(300, RIGHT).world.box(1)[1] == 9 * TILE


def test_an_elevator_carries_the_decals_that_it_links_to_and_nothing_else():
    lift = Elevator(8, 6, links=("cart", "door"), normal=Motion("still", (Offset(4, -2),)))
    arena = Arena(FLAT, lift, Decal(9, 7, id="cart"), Decal(9, 5, id="poster"), DOOR).play(200)
    assert [arena.tile(name) for name in ("cart", "poster", "door")] == [(13, 5), (9, 5), (30, 9)]


def test_an_elevator_leaves_its_rider_under_a_ceiling_not_in_it():
    lift = Elevator(0, 10, normal=Motion("still", (Offset(dy=-9),)))
    arena = Arena(FLAT, lift, regions=[Region("ground", 0, 4, 4, 5)])
    assert min(arena.play(1).world.box(arena.world.hero)[1] for _ in range(240)) == 5 * TILE
    assert arena.feet() == 10 * TILE


def test_a_laser_kills_until_it_is_switched_off():
    things = switch("laser"), Laser(5, 9, id="laser")
    assert Arena(FLAT, *things).play(60, RIGHT).dead
    assert not Arena(FLAT, *things).hack("switch").play(60, RIGHT).dead


def test_a_laser_pulses_and_stops_at_a_wall():
    arena = Arena(FLAT, Laser(5, 9, id="laser", length=9, lit=20, dark=40),
                  regions=[Region("ground", 5, 5, 6, 6)])  # fmt: skip
    assert sum(arena.play(1).on("laser") for _ in range(120)) == 40
    assert arena.world.box(1)[1] == 6 * TILE


def test_a_fan_lifts_the_hero_and_a_link_reverses_it():
    arena = Arena(FLAT, switch("fan"), Fan(1, 9, id="fan", length=5, reverses=True))
    assert arena.play(120).feet() < 6 * TILE
    assert arena.hack("switch").play(60).feet() == 10 * TILE


def test_a_bumper_throws_higher_when_jump_is_held():
    def height(buttons):
        arena = Arena(FLAT, Bumper(1, 9)).play(1, buttons)
        arena.until(lambda: arena.count(CarrierEvent.BOUNCE) == 2, buttons)
        return 10 - min(arena.play(1, buttons).feet() for _ in range(40)) / TILE

    assert 5 < height(0) < 6.5 < 7 < height(JUMP)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_bumper_throws_toward_the_side_that_was_hit(side):
    arena = Arena(FLAT, Bumper(20, 9), Crate(20, 5, id="crate"))
    arena.at.x[2] += side * 6 * 256
    assert (arena.play(100).x("crate") - arena.x(1)) * side > 3 * TILE


def test_a_crate_is_pushed_until_a_wall_and_then_stood_on():
    arena = Arena(FLAT, Crate(3, 9, id="crate"), regions=[Region("ground", 7, 5, 8, 10)])
    assert arena.play(150, RIGHT).tile("crate") == (6, 9)
    assert arena.tile() == (5, 9)
    assert arena.play(40, RIGHT | JUMP).play(30).feet() == 10 * TILE - 14


def test_crates_stack_and_block_a_hack():
    arena = Arena(FLAT, Terminal(8, 9), Crate(4, 9), Crate(4, 5, id="top")).play(60)
    assert arena.feet("top") == 10 * TILE - 14
    assert not targets(arena.world, arena.world.hero)


def test_a_plate_drives_its_links_only_while_stood_on():
    arena = Arena(FLAT, Plate(1, 9, links=("door",)), DOOR)
    assert arena.play(60).on("door")
    assert not arena.play(30, RIGHT).on("door")


def test_a_plate_stays_pressed_by_a_crate_that_is_asleep():
    wide = "\n".join(["." * 150] * 3 + ["..@" + "." * 147, "#" * 150])
    things = Plate(0, 3, links=("door",)), Crate(0, 3), Door(120, 3, id="door")
    assert Arena(wide, *things).play(1100, RIGHT).tile()[0] > 121


def test_a_teleporter_works_both_ways_but_only_on_entering():
    arena = Arena(FLAT, Teleporter(3, 9, links=("far",)), Teleporter(30, 9, id="far"))
    arena.until(lambda: arena.tile()[0] == 30, RIGHT)
    assert arena.play(60).tile()[0] == 30
    arena.play(20, RIGHT).until(lambda: arena.tile()[0] == 3, LEFT, patience=40)


def test_a_crumbling_block_shakes_falls_and_comes_back():
    arena = Arena(FLAT, Crumbling(1, 6), start=Point(1, 5))
    assert arena.play(25).feet() == 6 * TILE
    assert arena.play(40).feet() == 10 * TILE
    assert arena.play(180).at.solid[1]


def test_a_checkpoint_waits_for_ground_that_will_stay():
    arena = Arena(FLAT, Crumbling(1, 6), Checkpoint(1, 5), start=Point(1, 5))
    assert not arena.play(25).count(Happened.CHECKPOINT)
    assert arena.play(40).count(Happened.CHECKPOINT) == 1


def test_a_breakable_block_only_hops_for_the_hero():
    arena = Arena(FLAT, Breakable(1, 7)).play(30, JUMP)
    assert (arena.count(DoorEvent.BUMP), arena.alive(1)) == (1, True)


def test_a_crate_breaks_a_block_which_sets_off_its_neighbours_and_frees_a_trinket():
    blocks = Breakable(6, 9), Breakable(5, 9), Breakable(4, 9, trinket=True), Breakable(9, 9)
    arena = Arena(FLAT, *blocks, Crate(6, 5)).play(60)
    assert [arena.alive(row) for row in (1, 2, 3, 4)] == [False, False, False, True]
    assert arena.play(40, RIGHT).world.status.trinkets == arena.world.trinket_total == 1


def test_shadow_hides_the_hero_except_where_a_lamp_reaches():
    shadow, wall = Region("shadow", 0, 0, 9, 10), Region("ground", 2, 6, 3, 10)
    assert not hidden(
        Arena(FLAT, Lamp(4, 7), regions=[shadow]).world,
        Arena(FLAT, Lamp(4, 7), regions=[shadow]).world.hero,
    )
    assert hidden(
        Arena(FLAT, Lamp(4, 7), regions=[shadow, wall]).world,
        Arena(FLAT, Lamp(4, 7), regions=[shadow, wall]).world.hero,
    )
    assert hidden(
        Arena(FLAT, Lamp(8, 7), regions=[shadow]).world,
        Arena(FLAT, Lamp(8, 7), regions=[shadow]).world.hero,
    )


@pytest.mark.parametrize("once", [True, False])
def test_a_trigger_holds_only_if_it_is_once(once):
    arena = Arena(FLAT, Trigger(3, 9, once=once, links=("door",)), DOOR)
    assert arena.play(20, RIGHT).on("door")
    assert arena.play(40, RIGHT).on("door") == once


@pytest.mark.parametrize(
    ("logic", "outputs"), [("and", [0, 0, 1]), ("or", [0, 1, 1]), ("not", [1, 0, 0])]
)
def test_gates_follow_their_truth_tables(logic, outputs):
    gate = Gate(9, 2, id="gate", logic=logic, links=("door",))
    arena = Arena(FLAT, switch("gate", name="a"), switch("gate", name="b"), gate, DOOR)
    seen = [arena.on("door"), *(arena.hack(name).play(2).on("door") for name in "ab")]
    assert seen == outputs


def test_a_delay_gate_passes_a_signal_on_later():
    gate = Gate(9, 2, id="gate", logic="delay", delay=50, links=("door",))
    arena = Arena(FLAT, switch("gate"), gate, DOOR).hack("switch")
    assert arena.until(lambda: arena.on("door")) == 50


def test_a_hatch_stops_at_its_cap_and_replaces_what_is_lost():
    hatch = Hatch(9, 3, id="hatch", spawns="crate", cap=2, interval=30)
    assert Arena(FLAT, switch("hatch"), hatch).hack(1).play(400).count(EnemyEvent.SPAWN) == 2
    over_lava = Arena(FLAT, switch("hatch"), hatch, regions=[Region("lava", 9, 9, 10, 10)])
    assert over_lava.hack(1).play(400).count(EnemyEvent.SPAWN) > 8


def test_a_flood_rises_once_triggered():
    arena = Arena(FLAT, switch("flood"), Flood(0, 10, id="flood", rise=3))
    assert not arena.play(200).dead
    assert arena.hack("switch").play(60).dead


def test_a_fan_blows_a_crate_onto_a_plate_that_opens_a_door():
    fan = Fan(10, 9, id="fan", direction="right", on=False)
    arena = Arena(FLAT, switch("fan"), fan, Crate(11, 9), Plate(16, 9, links=("door",)), DOOR)
    assert not arena.play(60).on("door")
    assert arena.hack("switch").play(120).on("door")


def test_a_bumper_throws_a_crate_through_a_row_of_breakable_blocks():
    blocks = [Breakable(x, 7) for x in range(6, 14)]
    arena = Arena(FLAT, Crate(4, 9, id="crate"), Bumper(6, 9), *blocks)
    arena.until(lambda: arena.count(CarrierEvent.BOUNCE), RIGHT)
    assert min(arena.play(1).feet("crate") for _ in range(60)) < 6 * TILE
    assert arena.count(DoorEvent.BREAK) == len(blocks)


def test_a_gate_opens_a_door_only_while_two_timed_terminals_are_both_live():
    terminals = (switch("gate", name=name, reset=100) for name in "ab")
    arena = Arena(FLAT, *terminals, Gate(9, 2, id="gate", links=("door",)), DOOR)
    assert not arena.hack("a").play(110).hack("b").play(50).on("door")
    assert arena.hack("a").play(2).on("door")
    assert not arena.play(55).on("door")


def test_one_power_cell_serves_a_lift_and_a_lamp_in_turn():
    sockets = (
        Socket(3, 9, id="a", cell=True, links=("lamp",)),
        Socket(4, 9, id="b", links=("lift",)),
    )
    lift = Elevator(8, 9, id="lift", normal=Motion("oscillate", (Offset(dy=-5),)))
    arena = Arena(FLAT, *sockets, Lamp(6, 5, id="lamp"), lift)
    parked = arena.feet("lift")
    assert refusals(arena)[arena.row("b")] == Refusal.POWER
    assert (arena.play(90).on("lamp"), arena.feet("lift")) == (1, parked)
    arena.hack("a").hack("b").play(90)
    assert not arena.on("lamp")
    assert arena.feet("lift") < parked
    assert refusals(arena)[arena.row("lamp")] == Refusal.POWER


def test_a_door_wired_only_to_a_socket_opens_with_power():
    arena = Arena(FLAT, Socket(3, 9, cell=True, links=("door",)), DOOR)
    assert arena.on("door")
    assert not arena.hack(1).on("door")
