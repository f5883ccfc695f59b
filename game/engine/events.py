"""What a tick reports. Sound, particles and the HUD react to these, and never poll for them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import repeat
from typing import NamedTuple

from game import families


class Happening(Enum):
    """A kind of event. Each family has a subclass for its own."""


class Happened(Happening):
    JUMP = auto()
    LAND = auto()  # value: the speed of the fall, in pixels a second
    STEP = auto()  # a footfall, or a rung of a ladder
    DEATH = auto()  # value: the row that did it, if one did; cause: the hazard
    CLEAR = auto()
    CHECKPOINT = auto()
    INTEL = auto()
    SPEECH = auto()  # the thing's `script` is due. value: even if it has been heard
    KEY = auto()
    HACK = auto()  # row: the target; value: the row that it came from; cause: "move", or none
    REFUSED = auto()  # value: a `Refusal`
    COUNTDOWN = auto()  # a timed hack has `value` seconds left
    RESET = auto()  # a timed hack wore off
    SWITCH_ON = auto()  # a laser, fan, lamp, bumper or teleporter
    SWITCH_OFF = auto()
    THUD = auto()  # a crate landed
    HIT = auto()  # a hurled body met this one, or this one a wall; value: the speed, as for LAND
    ALERT = auto()  # the "!"
    DESTROYED = auto()  # any body but a player


class Event(NamedTuple):
    what: Happening
    row: int
    x: int  # the centre of the row's box, in pixels
    y: int
    value: int = 0
    cause: str = ""


def events_of(*fields: Iterable[Happening | int]) -> Iterator[Event]:
    """From a sequence for each field but `cause`. Five times as fast as calling `Event`."""
    return map(tuple.__new__, repeat(Event), zip(*fields, repeat("")))


def happenings() -> list[Happening]:
    families.load("rules")
    return [what for family in Happening.__subclasses__() for what in family]
