from game.engine.attempt import Attempt
from game.formats.run import Input
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.jacks.spec import Jack
from game.things.logic.spec import Socket, Terminal
from tests.support.arena import FLAT, Arena, stage_of

STAGE = stage_of(FLAT, Terminal(3, 9, links=("near",)), Door(6, 9, "near"), Door(9, 9, "far"))


def open_doors(attempt):
    return [row for row in (2, 3) if attempt.world.at.on[row]]


def rewired():
    attempt = Attempt(STAGE)
    attempt.step(Input(target=1))
    assert open_doors(attempt) == [2]
    attempt.world.rewire(1, [3])
    attempt.step(Input())
    assert open_doors(attempt) == [3]
    return attempt


def test_rollback_puts_a_wire_back():
    doors = Door(6, 9, "near", circuit="blue"), Door(9, 4, "far", circuit="blue")
    attempt = Attempt(stage_of(FLAT, Jack(3, 9, links=("near",)), *doors, version=2))
    for target in 0, 1, 3:
        attempt.step(Input(target=target))
    for tick, wires in (1, [2]), (3, [3]), (2, []), (0, [2]):
        attempt.rewind_to(tick)
        assert attempt.world.wiring.wires[1] == wires


def test_a_save_keeps_a_wire_where_it_was_led():
    resumed = Attempt(STAGE)
    resumed.resume(rewired().save())
    resumed.step(Input(target=1))
    resumed.step(Input(target=1))
    assert open_doors(resumed) == [3]


def test_a_thing_that_is_cut_from_its_empty_socket_needs_no_power():
    things = Socket(3, 9, links=("near",)), Laser(6, 9, "near"), Laser(9, 9, "far")
    arena = Arena(FLAT, *things)
    assert (arena.on("near"), arena.on("far")) == (0, 1)
    arena.world.rewire(1, [3])
    assert (arena.play(1).on("near"), arena.on("far")) == (1, 0)
