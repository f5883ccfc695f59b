from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.anchors.spec import Anchor

NAVIGATION[Anchor] = Navigation
