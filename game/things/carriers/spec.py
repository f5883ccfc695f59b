from typing import ClassVar, Literal

from game.formats.fields import Facing, Offset, Record, Speed, Stops, Tiles
from game.formats.thing import SELF_MOVING, Passage, Thing


class Motion(Record, frozen=True):
    """How an elevator moves. With fewer than two stops, its own position is the first.

    still: goes to the last stop and rests. oscillate: there and back, pausing at the ends.
    path: round and round. step: onward while stood on, and back when left.
    """

    mode: Literal["still", "oscillate", "path", "step"] = "still"
    stops: Stops = ()
    speed: Speed = 48


class Elevator(Thing, frozen=True):
    """A moving one-way platform, level with the top of its tile."""

    number, takes_mounts = 2, True
    width: Tiles = 3
    normal: Motion = Motion()
    hacked: Motion = Motion("oscillate", (Offset(dy=-4),))

    @property
    def passage(self) -> Passage:
        return None if self.normal.stops else "deck"


class Bumper(Thing, frozen=True):
    """Throws bodies, at an angle set by where they hit. Being active flips it."""

    number = 5
    on: bool = True


class Crate(Thing, frozen=True):
    """Pushed, stacked and stood on. Blocks sight and shots, and stuns what it falls on.

    From version 2, a hackable one is carried and thrown as a canister is.
    """

    number = 6
    unmountable = SELF_MOVING


class Teleporter(Thing, frozen=True):
    """A doorway, paired with the teleporter that it links to. Being active flips it."""

    number = 9
    passage: ClassVar[Passage] = "doorway"
    on: bool = True


class Canister(Thing, frozen=True):
    """Hack it to carry it as a shield, and again to throw it. It stuns what it hits."""

    number = 34
    unmountable = SELF_MOVING
    hackable: bool = True


class Conveyor(Thing, frozen=True):
    """A belt, level with the top of its tile, that carries bodies. Being active reverses it."""

    number = 36
    passage: ClassVar[Passage] = "deck"
    width: Tiles = 4
    facing: Facing = "right"
    speed: Speed = 64
