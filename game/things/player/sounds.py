from game.audio.cues import CUES, NEWS, SoundCue
from game.things.player.rules import PlayerEvent
from game.things.player.slide import SlideEvent
from game.things.player.swim import SwimEvent

CUES[PlayerEvent.EXIT_REFUSED] = NEWS
CUES[SlideEvent.SLIDE] = CUES[SwimEvent.STROKE] = SoundCue(reach=200, priority=0, varies=True)
