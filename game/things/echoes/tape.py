"""What a player did in each tick of a recording, and where it got him."""

from struct import Struct
from typing import NamedTuple

from game.engine.sight import Point
from game.engine.world import World
from game.formats.run import Input

_PACKED = Struct("<BHhh")


class Beat(NamedTuple):
    held: Input
    feet: Point


def feet_of(world: World, hero: int) -> Point:
    return world.centre(hero)[0], world.box(hero)[3]


def packed(beat: Beat) -> bytes:
    return _PACKED.pack(*beat.held, *beat.feet)


def length(tape: bytes) -> int:
    return len(tape) // _PACKED.size


def beat_at(tape: bytes, index: int) -> Beat:
    """Past its end, the last."""
    buttons, target, x, y = _PACKED.unpack_from(tape, min(index, length(tape) - 1) * _PACKED.size)
    return Beat(Input(buttons, target), (x, y))


def tape_of(world: World, double: int) -> bytes:
    tapes = world.status.tapes
    return tapes[world.doubles.index(double)] if tapes else b""


def set_tape(world: World, double: int, tape: bytes) -> None:
    world.status.tapes = tuple(
        tape if row == double else tape_of(world, row) for row in world.doubles
    )
