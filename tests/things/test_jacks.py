import pytest

from game.editor.model.level import Level
from game.engine.attempt import Attempt
from game.engine.hacking import Refusal
from game.engine.snapshot import state_hash
from game.formats.link import encode
from game.formats.run import RIGHT, Input
from game.render.preview import plug_promise
from game.things.doors.spec import Door
from game.things.jacks.rules import JackEvent
from game.things.jacks.spec import Jack
from game.things.logic.spec import Gate, Terminal
from tests.support.arena import FLAT, Arena, stage_of
from tests.support.editing import concerns
from tests.support.player import Player

DESK, JACK, OLD, NEW = 1, 2, 3, 4


def things(**jack):
    """The doors are above the floor, and out of each other's way."""
    return (
        Terminal(2, 9, "desk", ("jack",)),
        Jack(4, 8, "jack", ("old",), **jack),
        Door(1, 4, "old", circuit="blue"),
        Door(9, 7, "new", circuit="blue"),
        Door(5, 3, "other", circuit="orange"),
    )


def live(*more, **jack):
    return Arena(FLAT, *things(**jack), *more).hack("desk")


def opened(arena):
    return [name for name in ("old", "new", "other") if arena.play(2).on(name)]


def test_the_signal_goes_wherever_the_plug_is():
    arena = live()
    assert opened(arena) == ["old"]
    assert opened(arena.hack("jack")) == []
    assert opened(arena.hack("new")) == ["new"]
    assert opened(arena.hack("desk")) == []


def test_a_second_hack_puts_the_plug_back_where_it_last_was():
    arena = live()
    assert opened(arena.hack("jack").hack("jack")) == ["old"]
    assert opened(arena.hack("jack").hack("new").hack("jack").hack("jack")) == ["new"]


def test_only_a_held_plug_makes_targets_and_only_of_its_own_circuit():
    arena = live()
    assert {target.row for target in arena.targets()} == {DESK, JACK}
    assert opened(arena.hack("new")) == ["old"]
    assert [target.row for target in arena.hack("jack").targets()][:2] == [NEW, OLD]
    assert opened(arena.hack("other")) == []


def test_a_short_cable_refuses_a_far_device_and_is_snatched_from_a_runner():
    arena = live(length=4).hack("jack")
    assert {target.row: target.refusal for target in arena.targets()}[NEW] == Refusal.CABLE
    assert opened(arena.hack("new")) == []
    arena.until(lambda: arena.count(JackEvent.SNATCHED), RIGHT)
    assert arena.tile()[0] == 8
    assert opened(arena) == ["old"]


def test_taking_a_second_plug_returns_the_first():
    arena = live(Jack(3, 7, "second", circuit="orange")).hack("jack").hack("second")
    assert opened(arena) == ["old"]
    assert arena.at.plug[arena.world.hero] == arena.row("second")


def test_a_timed_plug_springs_back():
    arena = live(reset=30).hack("jack").hack("new")
    assert opened(arena) == ["new"]
    assert opened(arena.play(30)) == ["old"]


def test_jacks_chain_and_a_ring_of_them_cannot_hold_itself_on():
    arena = live(Jack(3, 7, "second", ("new",))).hack("jack").hack("second")
    assert opened(arena) == ["new"]
    arena.hack("second").hack("jack").hack("desk").play(2)
    assert arena.world.wiring.wires[arena.row("second")] == [JACK]
    assert not arena.at.active[JACK]


def test_the_preview_names_the_source_behind_a_gate():
    source, gate = Terminal(2, 9, links=("gate",)), Gate(3, 5, "gate", ("jack",))
    arena = Arena(FLAT, source, gate, Jack(4, 8, "jack"), Door(9, 7, circuit="blue"))
    assert plug_promise(arena.world, 3, 4) == "PLUG IN: TERMINAL → DOOR"


@pytest.mark.parametrize("ticks", [2, 3], ids=["held", "plugged"])
def test_a_plug_goes_through_a_save_and_rollback(ticks):
    attempt, resumed = (Attempt(stage_of(FLAT, *things())) for _ in range(2))
    inputs, hashes = [Input(target=row) for row in (DESK, JACK, NEW, 0, 0)], []
    for now, held in enumerate(inputs):
        if now == ticks:
            resumed.resume(attempt.save())
        attempt.step(held)
        hashes.append(state_hash(attempt.world))
    attempt.rewind_to(ticks)
    for again in attempt, resumed:
        for held in inputs[ticks:]:
            again.step(held)
        assert state_hash(again.world) == hashes[-1]
        assert (again.world.at.on[OLD], again.world.at.on[NEW]) == (0, 1)


def test_two_quick_presses_move_a_plug_to_the_other_device():
    _, *rest = things()
    player = Player(f"level={encode(stage_of(FLAT, *rest))}")
    player.reach("play")
    for key in "ArrowDown", "KeyX", "KeyX":
        player.tap(key)
        player.step(4)
    assert player.state.__self__.stack[-1].world.wiring.wires[1] == [3]


def test_the_editor_points_out_a_circuit_that_cannot_be_used():
    stage = stage_of(FLAT, Jack(4, 8), Door(9, 9, circuit="orange"))
    assert {concern.message for concern in concerns(Level(stage))} >= {
        "nothing is wired to the jack",
        "the jack is alone on the blue circuit",
        "the door is on the orange circuit, which has no jack",
    }
