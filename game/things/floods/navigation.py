from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.floods.spec import Flood

NAVIGATION[Flood] = Navigation  # the search learns of it by drowning
