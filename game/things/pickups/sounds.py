from game.audio.cues import ANSWER, CUES, NEWS
from game.things.pickups.rules import PickupEvent

CUES[PickupEvent.TRINKET] = NEWS._replace(climbs=True)
CUES[PickupEvent.LOOT] = NEWS
CUES[PickupEvent.EXIT_OPEN] = ANSWER
