from game.audio.cues import ANSWER, CUES, KNOCK, ORDINARY
from game.things.carriers.rules import CarrierEvent

CUES[CarrierEvent.ELEVATOR] = ANSWER
CUES[CarrierEvent.BOUNCE] = KNOCK
CUES[CarrierEvent.TELEPORT] = ORDINARY
