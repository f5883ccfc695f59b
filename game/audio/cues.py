"""What there is to hear, and how each sound behaves in the mix.

The effect for an event or a `Ui` action has that member's name in lower case.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from game import families
from game.engine.events import Happened, Happening
from game.families import Declared


class Ui(Enum):
    """Sounds that come from no place in the world."""

    MOVE = auto()  # the focus moved
    CONFIRM = auto()
    BACK = auto()
    DENIED = auto()  # a locked item, or an error
    TOGGLE = auto()  # a switch or a slider's step
    TYPE = auto()  # a letter of a briefing or of the console
    RADIO = auto()  # a line comes in
    PAGE = auto()  # a page of the dossier
    PAUSE = auto()
    RESUME = auto()
    START = auto()  # a level begins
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
    WIRE = auto()
    UNDO = auto()


class SoundCue(NamedTuple):
    reach: int = 420  # pixels at which it has faded to nothing
    priority: int = 1  # when a frame has too many sounds, the highest are heard
    varies: bool = False  # in pitch, so that repeats do not sound mechanical
    climbs: bool = False  # a scale, when it comes in quick succession
    counts: bool = False  # that scale too, by the event's value


ORDINARY = SoundCue()
NEWS = SoundCue(reach=1 << 30, priority=3)
THREAT = SoundCue(reach=560, priority=2)
ANSWER = SoundCue(reach=800, priority=2)  # a device that a hack moved, perhaps off screen
KNOCK = SoundCue(varies=True)

CUES = Declared[Happening, SoundCue]("sounds")
CUES[Happened.STEP] = SoundCue(reach=200, priority=0, varies=True)
CUES.of(Happened.JUMP, Happened.LAND)(SoundCue(reach=260, varies=True))
CUES.of(Happened.DEATH, Happened.CLEAR, Happened.CHECKPOINT, Happened.INTEL, Happened.KEY)(NEWS)
CUES.of(Happened.HACK, Happened.REFUSED, Happened.COUNTDOWN, Happened.RESET)(NEWS)
CUES.of(Happened.SWITCH_ON, Happened.SWITCH_OFF)(ANSWER)
CUES[Happened.SPEECH] = ORDINARY
CUES[Happened.THUD] = CUES[Happened.HIT] = KNOCK
CUES[Happened.ALERT] = THREAT
CUES[Happened.DESTROYED] = ORDINARY

# Tests of a `World`. The title needs this module, and does not load the simulation.
HUNTS: list[Callable[[Any], bool]] = []


def hunted(world: Any) -> bool:
    """Whether the music should be tense."""
    families.load("sounds")
    return any(hunt(world) for hunt in HUNTS)
