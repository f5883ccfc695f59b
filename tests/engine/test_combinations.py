"""Links, timers and power on unusual targets, and things at the edges of the world."""

from game.engine.columns import AWAKE
from game.engine.events import Happened
from game.engine.hacking import targets
from game.engine.units import PIXEL
from game.formats.fields import TILE, Offset
from game.formats.run import DOWN, INVINCIBLE, JUMP, LEFT, RIGHT
from game.things.beams.spec import Lamp
from game.things.bosses.spec import Boss
from game.things.carriers.spec import Crate, Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyEvent, enemy_at
from game.things.enemies.spec import Drone, Guard
from game.things.logic.spec import Socket, Trigger
from game.things.pickups.spec import Key, Trinket
from game.things.player.spec import Checkpoint
from tests.support.arena import FLAT, Arena

LEDGE = "\n".join([*["." * 20] * 9, ".@" + "." * 18, "##" + "." * 18])


def test_an_elevator_deep_in_the_pit_is_no_target():
    sunk = Motion("still", (Offset(dy=7),), 480)
    arena = Arena(LEDGE, Elevator(8, 9, "lift", hackable=True, normal=sunk)).play(90)
    assert targets(arena.world, arena.world.hero) == []


def test_a_boss_deep_in_the_pit_sees_nothing():
    arena = Arena(LEDGE, Boss(8, 10, "boss", tilt=-60, angle=90, patrol=()))
    arena.at.y[arena.row("boss")] += 7 * TILE * PIXEL
    assert arena.play(30).mood("boss") == Mood.IDLE


def test_a_trigger_without_power_forgets_who_passed():
    socket = Socket(2, 6, "socket", ("zone",)), Socket(4, 6, "spare", cell=True)
    arena = Arena(FLAT, *socket, Trigger(3, 9, "zone", ("door",)), Door(20, 9, "door"))
    arena.play(40, RIGHT).hack("spare").hack("socket").play(5)
    assert arena.on("socket")
    assert not arena.on("door")


def test_a_checkpoint_works_only_with_power():
    sockets = Socket(2, 6, "socket", ("flag",)), Socket(4, 6, "spare", cell=True)
    arena = Arena(FLAT, *sockets, Checkpoint(1, 9, "flag")).play(5)
    assert not arena.count(Happened.CHECKPOINT)
    assert arena.hack("spare").hack("socket").play(5).count(Happened.CHECKPOINT) == 1


def test_a_socket_passes_on_power_only_while_it_has_some():
    arena = Arena(
        FLAT,
        Lamp(8, 6, "lamp"),
        Socket(6, 6, "last", ("lamp",), cell=True),
        Socket(4, 6, "first", ("last",), cell=True),
    )
    assert arena.on("lamp")
    assert not arena.hack("first").on("lamp")
    assert arena.hack("first").on("lamp")


def test_a_boss_stops_without_power_and_goes_on_with_it():
    arena = Arena(FLAT, Socket(3, 8, "socket", ("boss",), cell=True), Boss(8, 3, "boss"))
    arena.until(lambda: arena.mood("boss") == Mood.ATTACKING)
    assert arena.hack("socket").play(300, INVINCIBLE).mood("boss") == Mood.INERT
    assert not arena.count(EnemyEvent.SHOT)
    assert arena.hack("socket").play(8).mood("boss") == Mood.ATTACKING


def test_a_timed_hack_ends_with_the_crate_that_held_it():
    crate = Crate(5, 5, "crate", ("door",), hackable=True, reset=120)
    arena = Arena(LEDGE, crate, Door(0, 5, "door")).hack("crate")
    assert arena.on("door")
    assert not arena.play(130).alive("crate")
    assert not arena.on("door")


def test_a_guard_is_never_offered_as_a_target():
    assert Arena(FLAT, Guard(9, 9, hackable=True, facing="right")).targets() == []


def test_the_hero_jumps_from_a_crate_while_ducking():
    arena = Arena(FLAT, Crate(3, 9, "crate"))
    arena.play(8, JUMP).until(lambda: arena.x() >= arena.x("crate") - 6, RIGHT)
    arena.until(lambda: arena.at.riding[arena.world.hero])
    assert arena.play(3, DOWN).play(3, DOWN | JUMP).count(Happened.JUMP) == 2


def test_a_crate_stays_on_an_elevator_that_falls_asleep_under_it():
    tower = "\n".join([".@" + "." * 18, "#" * 20, *["." * 20] * 40])
    down = Motion("still", (Offset(dx=14, dy=14),), 16)
    arena = Arena(tower, Elevator(1, 33, "lift", normal=down), Crate(2, 32, "crate"))
    arena.until(lambda: not arena.at.flags[arena.row("lift")] & AWAKE)
    place = arena.x("crate")
    assert abs(arena.play(300).x("crate") - place) <= 1


def test_a_drone_going_home_flies_over_a_crate():
    arena = Arena(FLAT, Drone(18, 9, "drone", sight=1, patrol=()), Crate(12, 9))
    drone = enemy_at(arena.world, arena.row("drone"))
    arena.at.x[drone.row] = 6 * TILE * PIXEL
    drone.enter([node.name for node in drone.graph.nodes].index("homing"))
    arena.until(lambda: arena.mood("drone") == Mood.IDLE, patience=600)
    assert arena.tile("drone") == (18, 9)


def test_a_timed_socket_takes_its_cell_back():
    arena = Arena(FLAT, Socket(3, 9, cell=True, reset=60, links=("door",)), Door(9, 9, id="door"))
    assert (arena.hack(1).play(50).on("door"), arena.world.status.cells) == (0, 1)
    assert (arena.play(20).on("door"), arena.world.status.cells) == (1, 0)


def test_a_locked_pickup_waits_for_its_key():
    arena = Arena(FLAT, Trinket(3, 9, needs_key="amber"), Key(7, 9))
    assert arena.play(60, RIGHT).world.status.trinkets == 0
    assert arena.play(60, LEFT).world.status.trinkets == 1
