from game.audio.cues import CUES, NEWS
from game.things.jacks.rules import JackEvent

CUES.of(*JackEvent)(NEWS)
