from game.audio.cues import CUES, NEWS, THREAT
from game.things.lockdown.state import LockdownEvent

CUES.of(*LockdownEvent)(NEWS)
CUES[LockdownEvent.INTRUDER_HIT] = THREAT._replace(varies=True)
CUES[LockdownEvent.INTRUDER_CAUGHT] = NEWS._replace(climbs=True)
