from enum import auto

from game.engine.columns import AWAKE, MASSES, PLAYERS, OwnColumns
from game.engine.events import Happened, Happening
from game.engine.hacking import KEY_BITS
from game.engine.rules import RULES, Rules
from game.formats.fields import MAX_WIRES, TILE
from game.rulesets import Tuning
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger


class LogicEvent(Happening):
    CELL_TAKEN = auto()
    CELL_PLACED = auto()
    PLATE_DOWN = auto()
    PLATE_UP = auto()
    COUNTED = auto()


class LogicTuning(Tuning, frozen=True):
    section = "logic"
    release_ticks: int  # for which a plate or a trigger holds once it is left
    retry_ticks: int


class LogicColumns(OwnColumns):
    next_output: memoryview  # a gate's, which is on its way
    tally: memoryview  # the times that a wire into a toggle or a counter has come on
    tallied_inputs: memoryview  # `inputs`, when it last looked


@RULES.of(Terminal)
class TerminalRules(Rules[Terminal]):
    """`on` once it has given what it holds."""

    lockable = True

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


@RULES.of(Plate)
class PlateRules(Rules[Plate]):
    cares = MASSES
    _EVENTS = LogicEvent.PLATE_UP, LogicEvent.PLATE_DOWN

    def start(self) -> None:
        self.place(self.thing.x * TILE + 1, self.thing.width * TILE - 2, height=3)

    def touch(self, body: int) -> None:
        self.turn(True, self._EVENTS)
        self.drive()
        self.wake_in(LogicTuning.of(self.world).release_ticks)

    def wake(self) -> None:
        if self.at.flags[self.row] & AWAKE:
            self.turn(False, self._EVENTS)
            self.drive(0)
        else:
            self.wake_in(LogicTuning.of(self.world).retry_ticks)  # whatever is on it sleeps too


@RULES.of(Trigger)
class TriggerRules(Rules[Trigger]):
    cares = PLAYERS

    def touch(self, body: int) -> None:
        if not self.at.powered[self.row]:
            return
        self.drive()
        if not self.thing.once:
            self.wake_in(LogicTuning.of(self.world).release_ticks)

    def wake(self) -> None:
        self.drive(0)


@RULES.of(Gate)
class GateRules(Rules[Gate]):
    """`on` is its output."""

    at: LogicColumns
    relays = False

    def wakes_at_load(self) -> bool:
        return self.thing.logic != "delay"

    def switch(self) -> None:
        at, row, gate = self.at, self.row, self.thing
        wanted = self._answer(at.inputs[row]) != at.hacked[row]
        if wanted != at.on[row] and not at.due[row]:
            at.next_output[row] = wanted
            self.wake_in(gate.delay if gate.logic == "delay" else 1)

    def _answer(self, inputs: int) -> bool:
        gate = self.thing
        match gate.logic:
            case "and":  # one that takes plugs has no fixed wires to count on, so it wants two
                return bool(gate.circuit) < inputs == self.world.wiring.fan_in[self.row]
            case "xor":
                return inputs % 2 == 1
            case "toggle":
                self.at.tally[self.row] = self._tally(inputs) % 2
                return self.at.tally[self.row] == 1
            case "counter":
                before, tally = self.at.tally[self.row], min(self._tally(inputs), gate.count)
                self.at.tally[self.row] = tally
                if tally > before:
                    self.emit(LogicEvent.COUNTED, tally)
                return tally == gate.count
        return (inputs > 0) != (gate.logic == "not")

    def _tally(self, inputs: int) -> int:
        """With the wires that have just come on. It forgets when it loses power."""
        at, row = self.at, self.row
        risen, at.tallied_inputs[row] = max(inputs - at.tallied_inputs[row], 0), inputs
        return at.tally[row] + risen if at.powered[row] else 0

    def hack(self) -> None:
        super().hack()
        self.switch()

    def unhack(self) -> None:
        super().unhack()
        self.switch()

    def wake(self) -> None:
        self.turn(self.at.next_output[self.row], None)
        self.drive(MAX_WIRES * self.at.on[self.row])
        self.switch()


@RULES.of(Socket)
class SocketRules(Rules[Socket]):
    """`on` while it holds a cell."""

    relays, supplies_power = False, True

    def lacks_power(self) -> bool:
        return super().lacks_power() or not (self.at.on[self.row] or self.world.status.cells)

    def start(self) -> None:
        self.at.on[self.row] = self.thing.cell
        self.drive(MAX_WIRES * self.thing.cell)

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
        self.turn(filling, (LogicEvent.CELL_TAKEN, LogicEvent.CELL_PLACED))
        self.drive(MAX_WIRES * filling)
