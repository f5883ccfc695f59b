from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.scenery.spec import Decal, Sign

NAVIGATION[Decal] = NAVIGATION[Sign] = Navigation
