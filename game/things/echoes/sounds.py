from game.audio.cues import ANSWER, CUES, NEWS
from game.things.echoes.rules import EchoEvent

CUES[EchoEvent.ECHO_RECORD] = CUES[EchoEvent.ECHO_REPLAY] = NEWS
CUES[EchoEvent.DOUBLE_ASTRAY] = CUES[EchoEvent.DOUBLE_GONE] = ANSWER
