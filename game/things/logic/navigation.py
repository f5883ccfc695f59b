from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.engine.events import Event
from game.engine.world import World
from game.things.logic.rules import LogicColumns, LogicEvent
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


def _feeds_a_delay(world: World, event: Event) -> bool:
    fed = (world.things[row] for row in world.wiring.signals[event.row])
    return any(isinstance(thing, Gate) and thing.logic == "delay" for thing in fed)


MECHANICS["delayed plate"] = Mechanic(upon(LogicEvent.PLATE_DOWN, when=_feeds_a_delay))
MECHANICS["scarce power"] = Mechanic(upon(LogicEvent.CELL_PLACED))
MECHANICS["counter"] = Mechanic(upon(LogicEvent.COUNTED), featured=False)
