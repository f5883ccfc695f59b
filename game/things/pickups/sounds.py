from game.audio.cues import CUES, NEWS
from game.things.pickups.rules import PickupEvent

CUES[PickupEvent.TRINKET] = NEWS._replace(climbs=True)
