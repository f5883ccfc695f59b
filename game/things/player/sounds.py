from game.audio.cues import CUES, NEWS, ORDINARY, SoundCue
from game.things.player.company import CompanyEvent
from game.things.player.rules import PlayerEvent
from game.things.player.slide import SlideEvent
from game.things.player.swim import SwimEvent

CUES[SlideEvent.SLIDE] = CUES[SwimEvent.STROKE] = SoundCue(reach=200, priority=0, varies=True)

CUES[PlayerEvent.EXIT_REFUSED] = CUES[CompanyEvent.ARRIVE] = NEWS
CUES[CompanyEvent.DEPART] = ORDINARY
