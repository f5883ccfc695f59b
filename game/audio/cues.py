"""What there is to hear, and how each sound behaves in the mix.

The effect for an event or a `Ui` action has that member's name in lower case.
"""

from enum import Enum, auto
from typing import NamedTuple

from game.engine.events import Happened
from game.things.bosses.rules import BossEvent
from game.things.carriers.rules import CarrierEvent
from game.things.doors.rules import DoorEvent
from game.things.enemies.mind import EnemyEvent
from game.things.floods.rules import FloodEvent
from game.things.pickups.rules import PickupEvent
from game.things.player.rules import PlayerEvent


class Ui(Enum):
    """Sounds that come from no place in the world."""

    MOVE = auto()  # the focus moved
    CONFIRM = auto()
    BACK = auto()
    DENIED = auto()  # a locked item, or an error
    TOGGLE = auto()  # a switch or a slider's step
    TYPE = auto()  # a letter of a briefing or of the console
    PAGE = auto()  # a page of the dossier
    PAUSE = auto()
    RESUME = auto()
    START = auto()  # an exploit begins
    RESPAWN = auto()
    LIFT = auto()  # the lift arrived
    TALLY = auto()  # a counter's tick
    MEDAL = auto()  # a mark was awarded
    SAVED = auto()  # saved, copied or shared
    TARGET = auto()  # hack mode chose another target
    HACK_IN = auto()  # these three are played by `Director.update`
    HACK_OUT = auto()
    REWIND = auto()
    PLACE = auto()  # the editor's tools
    ERASE = auto()
    LINK = auto()
    UNDO = auto()


class Cue(NamedTuple):
    reach: int = 420  # pixels at which it has faded to nothing
    priority: int = 1  # when a frame has too many sounds, the highest are heard
    varies: bool = False  # in pitch, so that repeats do not sound mechanical


ORDINARY = Cue()
_EVERYWHERE = 1 << 30
_NEWS = Cue(reach=_EVERYWHERE, priority=3)
_THREAT = Cue(reach=560, priority=2)
_ANSWER = Cue(reach=800, priority=2)  # a device that a hack moved, perhaps off screen
_KNOCK = Cue(varies=True)

CUES = {
    Happened.STEP: Cue(reach=200, priority=0, varies=True),
    Happened.JUMP: Cue(reach=260, varies=True),
    Happened.LAND: Cue(reach=260, varies=True),
    Happened.DEATH: _NEWS,
    Happened.CLEAR: _NEWS,
    PlayerEvent.EXIT_REFUSED: _NEWS,
    Happened.CHECKPOINT: _NEWS,
    PickupEvent.TRINKET: _NEWS,
    Happened.INTEL: _NEWS,
    Happened.KEY: _NEWS,
    Happened.HACK: _NEWS,
    Happened.REFUSED: _NEWS,
    Happened.COUNTDOWN: _NEWS,
    Happened.RESET: _NEWS,
    FloodEvent.FLOOD: _NEWS,
    BossEvent.BOSS_HURT: _NEWS,
    EnemyEvent.NOTICE: _THREAT,
    Happened.ALERT: _THREAT,
    EnemyEvent.AIM: _THREAT,
    EnemyEvent.BEAM: _THREAT,
    EnemyEvent.SPAWN: _THREAT,
    EnemyEvent.SHOT: _THREAT._replace(varies=True),
    DoorEvent.DOOR_OPEN: _ANSWER,
    DoorEvent.DOOR_SHUT: _ANSWER,
    Happened.SWITCH_ON: _ANSWER,
    Happened.SWITCH_OFF: _ANSWER,
    CarrierEvent.ELEVATOR: _ANSWER,
    CarrierEvent.BOUNCE: _KNOCK,
    Happened.THUD: _KNOCK,
    DoorEvent.CRUMBLE: _KNOCK,
    DoorEvent.BUMP: _KNOCK,
    DoorEvent.BREAK: _KNOCK,
    EnemyEvent.IMPACT: _KNOCK,
}
