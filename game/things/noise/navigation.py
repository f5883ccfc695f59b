from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.noise.spec import Speaker


@NAVIGATION.of(Speaker)
class SpeakerNavigation(Navigation[Speaker]):
    worth_hacking = False
