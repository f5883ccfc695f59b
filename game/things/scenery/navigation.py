from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.scenery.spec import Decal, Pods, Sign

NAVIGATION[Decal] = NAVIGATION[Sign] = NAVIGATION[Pods] = Navigation
