from game.audio.cues import CUES, NEWS
from game.things.floods.rules import FloodEvent

CUES[FloodEvent.FLOOD] = NEWS
