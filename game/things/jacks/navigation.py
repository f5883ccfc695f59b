from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.jacks.spec import Jack

NAVIGATION[Jack] = Navigation
