from game.audio.cues import CUES, NEWS
from game.things.bosses.rules import BossEvent

CUES[BossEvent.BOSS_HURT] = NEWS
