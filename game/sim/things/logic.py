"""Things that make and use signals: terminals, plates, triggers, gates, sockets and hatches."""

from game.sim.events import Happened
from game.sim.hacking import KEY_BITS
from game.sim.rules import Rules, rules_for
from game.sim.world import AWAKE, BODY, MASSES, PLAYERS
from game.stage.fields import MAX_LINKS, TILE
from game.stage.things import (
    Crate,
    Crawler,
    Drone,
    Gate,
    Guard,
    Hatch,
    Plate,
    Socket,
    Terminal,
    Thing,
    Trigger,
)

RELEASE_TICKS = 6
PLATE_HEIGHT = 3
RETRY_TICKS = 15


@rules_for(Terminal)
class TerminalRules(Rules[Terminal]):
    """`on` once it has given what it holds."""

    def switch(self) -> None:
        at, row, terminal, status = self.at, self.row, self.thing, self.world.status
        if at.active[row] and not at.on[row]:
            at.on[row] = 1
            if terminal.intel:
                status.intel += 1
                self.emit(Happened.INTEL)
            if terminal.gives_key:
                status.keys |= KEY_BITS[terminal.gives_key]
                self.emit(Happened.KEY)
        at.changed_at[row] = status.tick


@rules_for(Plate)
class PlateRules(Rules[Plate]):
    cares = MASSES
    _EVENTS = Happened.PLATE_UP, Happened.PLATE_DOWN

    def start(self) -> None:
        self.place(self.thing.x * TILE + 1, self.thing.width * TILE - 2, PLATE_HEIGHT)

    def touch(self, body: int) -> None:
        self.turn(True, self._EVENTS)
        self.drive()
        self.wake_in(RELEASE_TICKS)

    def wake(self) -> None:
        if self.at.flags[self.row] & AWAKE:
            self.turn(False, self._EVENTS)
            self.drive(0)
        else:
            self.wake_in(RETRY_TICKS)  # whatever is on it sleeps too


@rules_for(Trigger)
class TriggerRules(Rules[Trigger]):
    cares = PLAYERS

    def touch(self, body: int) -> None:
        if not self.at.powered[self.row]:
            return
        self.drive()
        if not self.thing.once:
            self.wake_in(RELEASE_TICKS)

    def wake(self) -> None:
        self.drive(0)


@rules_for(Gate)
class GateRules(Rules[Gate]):
    """`on` is its output, and `value` the output that is on its way."""

    relays = False

    def switch(self) -> None:
        at, row, gate = self.at, self.row, self.thing
        inputs = at.inputs[row]
        if gate.logic == "and":
            wanted = 0 < inputs == self.world.wiring.fan_in[row]
        else:
            wanted = (inputs > 0) != (gate.logic == "not")
        wanted = wanted != at.hacked[row]
        if wanted != at.on[row] and not at.due[row]:
            at.value[row] = wanted
            self.wake_in(gate.delay if gate.logic == "delay" else 1)

    def hack(self) -> None:
        super().hack()
        self.switch()

    def unhack(self) -> None:
        super().unhack()
        self.switch()

    def wake(self) -> None:
        self.turn(self.at.value[self.row], None)
        self.drive(MAX_LINKS * self.at.on[self.row])
        self.switch()


@rules_for(Socket)
class SocketRules(Rules[Socket]):
    """`on` while it holds a cell."""

    relays = False

    def start(self) -> None:
        self.at.on[self.row] = self.thing.cell
        self.drive(MAX_LINKS * self.thing.cell)

    def hack(self) -> None:
        self._move_cell()
        self.start_countdown()

    def unhack(self) -> None:
        """The cell goes back where it was, unless the hero has spent it meanwhile."""
        super().unhack()
        if self.at.on[self.row] or self.world.status.cells:
            self._move_cell()

    def _move_cell(self) -> None:
        filling = not self.at.on[self.row]
        self.world.status.cells += -1 if filling else 1
        self.turn(filling, (Happened.CELL_TAKEN, Happened.CELL_PLACED))
        self.drive(MAX_LINKS * filling)


@rules_for(Hatch)
class HatchRules(Rules[Hatch]):
    """`changed_at` is when it last let something out."""

    @staticmethod
    def offspring(thing: Hatch) -> list[Thing]:
        kinds = {"crate": Crate, "guard": Guard, "drone": Drone, "crawler": Crawler}
        if thing.spawns in kinds:
            return [kinds[thing.spawns](thing.x, thing.y)] * thing.cap
        return [Guard(thing.x, thing.y, variant=thing.spawns)] * thing.cap

    def switch(self) -> None:
        self.at.on[self.row] = self.at.active[self.row]
        if self.at.on[self.row] and not self.at.due[self.row]:
            self.wake_in(1)

    def wake(self) -> None:
        world, row = self.world, self.row
        if not self.at.on[row]:
            return
        child = world.free_row(world.pools.get(row, range(0)))
        if not child or world.within(world.rows(BODY), *world.box(row)).size:
            self.wake_in(RETRY_TICKS)
            return
        world.rules[child].spawn()
        self.at.changed_at[row] = world.status.tick
        self.emit(Happened.SPAWN, child)
        self.wake_in(self.thing.interval)
