from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.jacks.rules import JackEvent
from game.things.jacks.spec import Jack

NAVIGATION[Jack] = Navigation


MECHANICS["rewiring"] = Mechanic(upon(JackEvent.PLUGGED))
