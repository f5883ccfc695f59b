from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.hiding.rules import HidingEvent
from game.things.hiding.spec import Locker


@NAVIGATION.of(Locker)
class LockerNavigation(Navigation[Locker]):
    used_by = "hide"


MECHANICS["locker"] = Mechanic(upon(HidingEvent.HIDE))
