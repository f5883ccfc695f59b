from game.audio.cues import ANSWER, CUES
from game.things.noise.rules import SpeakerEvent

CUES.of(*SpeakerEvent)(ANSWER)
