from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.voices.spec import Actor, Hint, Radio

NAVIGATION[Actor] = NAVIGATION[Hint] = Navigation


@NAVIGATION.of(Radio)
class RadioNavigation(Navigation[Radio]):
    touchy = True
