from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.lockdown.intruder import Intruder
from game.things.lockdown.spec import Breach, Desk, Tip

NAVIGATION.of(Breach, Desk, Tip, Intruder)(Navigation)
