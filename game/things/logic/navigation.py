from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.things.logic.rules import LogicColumns
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger

NAVIGATION[Terminal] = NAVIGATION[Socket] = Navigation


@NAVIGATION.of(Gate)
class GateNavigation(Navigation[Gate]):
    def prime(self) -> None:
        at, gate = LogicColumns.of(self.world), self.thing
        at.tallied_inputs[self.row] = 0
        if gate.logic == "counter":
            at.tally[self.row] = gate.count - 1


@NAVIGATION.of(Plate, Trigger)
class SensorNavigation(Navigation[Plate | Trigger]):
    touchy = True

    def errand(self) -> Verb | None:
        return None if self.at.drives[self.row] else "go"
