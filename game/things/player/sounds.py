from game.audio.cues import CUES, NEWS
from game.things.player.rules import PlayerEvent

CUES[PlayerEvent.EXIT_REFUSED] = NEWS
