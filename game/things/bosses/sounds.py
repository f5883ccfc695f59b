from game.audio.cues import ANSWER, CUES, NEWS
from game.things.bosses.state import BossEvent
from game.things.bosses.warden import WardenEvent

CUES.of(*BossEvent)(NEWS)
CUES.of(*WardenEvent)(ANSWER)
CUES.of(WardenEvent.ROAR, WardenEvent.DOWNFALL)(NEWS)
