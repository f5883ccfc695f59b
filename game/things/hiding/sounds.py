from game.audio.cues import CUES, NEWS, ORDINARY
from game.things.hiding.rules import HidingEvent

CUES.of(HidingEvent.HIDE, HidingEvent.UNHIDE)(ORDINARY)
CUES[HidingEvent.SPOTTED] = NEWS
