from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.scenery.spec import Decal, Pods, Sign

NAVIGATION[Decal] = NAVIGATION[Pods] = Navigation


@NAVIGATION.of(Sign)
class SignNavigation(Navigation[Sign]):
    instructs = True
