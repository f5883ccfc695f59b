from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.noise.rules import SpeakerEvent
from game.things.noise.spec import Speaker


@NAVIGATION.of(Speaker)
class SpeakerNavigation(Navigation[Speaker]):
    worth_hacking = False


MECHANICS["speaker"] = Mechanic(upon(*SpeakerEvent))
