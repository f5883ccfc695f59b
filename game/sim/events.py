"""What a tick reports. Sound, particles and the HUD react to these, and never poll for them."""

from enum import Enum, auto
from typing import NamedTuple


class Happened(Enum):
    JUMP = auto()
    LAND = auto()  # value: the speed of the fall, in pixels a second
    STEP = auto()  # a footfall, or a rung of a ladder
    DEATH = auto()
    CLEAR = auto()
    EXIT_REFUSED = auto()  # the stage's goal is not met
    CHECKPOINT = auto()
    TRINKET = auto()
    INTEL = auto()
    KEY = auto()
    HACK = auto()  # row: the target; value: the row that the hack came from
    REFUSED = auto()  # value: a `Refusal`
    COUNTDOWN = auto()  # a timed hack has `value` seconds left
    RESET = auto()  # a timed hack wore off
    CELL_TAKEN = auto()
    CELL_PLACED = auto()
    DOOR_OPEN = auto()
    DOOR_SHUT = auto()
    SWITCH_ON = auto()  # a laser, fan, lamp, bumper or teleporter
    SWITCH_OFF = auto()
    ELEVATOR = auto()  # changed its motion
    PLATE_DOWN = auto()
    PLATE_UP = auto()
    BOUNCE = auto()  # row: the bumper
    THUD = auto()  # a crate landed
    TELEPORT = auto()  # at both ends
    SHAKE = auto()  # a crumbling block is about to fall
    CRUMBLE = auto()
    BUMP = auto()  # a breakable block hopped
    BREAK = auto()
    SPAWN = auto()  # row: the hatch
    FLOOD = auto()  # started to rise
    NOTICE = auto()  # the "?"
    ALERT = auto()  # the "!"
    GIVE_UP = auto()
    AIM = auto()  # the telegraph before a shot
    SHOT = auto()
    BEAM = auto()  # value: the row that it was aimed at
    IMPACT = auto()  # a shot ended
    STUN = auto()
    DESTROYED = auto()  # an enemy or a crate
    BOSS_HURT = auto()  # value: the blows that it has taken, 1 to 3


class Event(NamedTuple):
    what: Happened
    row: int
    x: int  # the centre of the row's box, in pixels
    y: int
    value: int = 0
