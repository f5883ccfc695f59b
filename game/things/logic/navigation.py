from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger

NAVIGATION[Terminal] = NAVIGATION[Socket] = NAVIGATION[Gate] = Navigation


@NAVIGATION.of(Plate, Trigger)
class SensorNavigation(Navigation[Plate | Trigger]):
    touchy = True

    def errand(self) -> Verb | None:
        return None if self.at.drives[self.row] else "go"
