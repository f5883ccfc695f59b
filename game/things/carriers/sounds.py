from game.audio.cues import ANSWER, CUES, KNOCK, ORDINARY
from game.things.carriers.loads import LoadEvent
from game.things.carriers.rules import CarrierEvent

CUES.of(*LoadEvent)(KNOCK)
CUES[CarrierEvent.ELEVATOR] = CUES[CarrierEvent.REVERSE] = ANSWER
CUES[CarrierEvent.BOUNCE] = KNOCK
CUES[CarrierEvent.TELEPORT] = ORDINARY
