from game.audio.cues import ANSWER, CUES, KNOCK, NEWS
from game.things.floods.rules import FloodEvent
from game.things.floods.water import WaterEvent

CUES[FloodEvent.FLOOD] = NEWS
CUES[FloodEvent.TIDE] = ANSWER
CUES[WaterEvent.SPLASH] = KNOCK
