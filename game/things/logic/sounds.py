from game.audio.cues import CUES, ORDINARY
from game.things.logic.rules import LogicEvent

CUES.of(*LogicEvent)(ORDINARY)
CUES[LogicEvent.COUNTED] = ORDINARY._replace(climbs=True)
