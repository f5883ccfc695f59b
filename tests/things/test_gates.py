import pytest

from game.things.logic.spec import Gate, Socket, Terminal
from tests.support.arena import FLAT, Arena


def wired(*more, **gate):
    switches = (Terminal(2 + n, 9, name, ("gate",)) for n, name in enumerate("ab"))
    return Arena(FLAT, *switches, Gate(3, 5, "gate", **gate), *more)


def answers(arena, hacks):
    return "".join(str(arena.hack(name).play(3).on("gate")) for name in hacks)


@pytest.mark.parametrize(
    ("logic", "expected"), [("xor", "101010"), ("toggle", "100010"), ("counter", "000011")]
)
def test_a_gate_answers_two_switches_that_go_on_and_off_and_on(logic, expected):
    assert answers(wired(logic=logic), "ababab") == expected


def test_a_counter_forgets_when_it_loses_power():
    arena = wired(Socket(6, 9, "s", ("gate",), cell=True), logic="counter", count=2)
    assert answers(arena, "aaaassaaa") == "001100001"


def test_an_and_gate_that_takes_plugs_wants_two_wires():
    arena = Arena(FLAT, Terminal(2, 9, "a", ("gate",)), Gate(3, 5, "gate", circuit="blue"))
    assert answers(arena, "a") == "0"
    assert answers(wired(circuit="blue"), "ab") == "01"
