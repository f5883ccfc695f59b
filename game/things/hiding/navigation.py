from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.hiding.spec import Locker


@NAVIGATION.of(Locker)
class LockerNavigation(Navigation[Locker]):
    used_by = "hide"
