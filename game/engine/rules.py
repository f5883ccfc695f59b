"""What a kind of thing does: subclass `Rules`, and answer the `Hooks` that matter to it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.engine.columns import ALIVE, AREA, AWAKE, BODY, NEAR, NOBODY, TARGET
from game.engine.events import Happened, Happening
from game.engine.hooks import Hooks
from game.engine.mover import PIXEL_END
from game.engine.plugs import CIRCUIT_NUMBERS
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import World
from game.families import Declared
from game.formats.fields import MAX_WIRES, TILE
from game.formats.thing import Thing

T = TypeVar("T", bound=Thing)

SWITCHING = Happened.SWITCH_OFF, Happened.SWITCH_ON


class Rules(Hooks, Generic[T]):
    """There is one for each row. It keeps no state: whatever changes belongs in the columns."""

    def __init__(self, world: World, row: int, thing: T) -> None:
        self.world, self.at, self.row, self.thing = world, world.at, row, thing

    def spawn(self) -> None:
        world, at, row, thing = self.world, self.at, self.row, self.thing
        world.remove(row)
        world.table[:, row] = 0
        across, high = thing.footprint
        width, height = self.size or (across * TILE, high * TILE)
        self.place(thing.x * TILE + (across * TILE - width) // 2, width, height)
        at.facing[row] = at.powered[row] = 1
        at.group[row], at.cares[row] = self.group, self.cares
        at.circuit[row] = CIRCUIT_NUMBERS[thing.circuit]
        at.changed_at[row] = world.status.tick
        target = thing.hackable or thing.needs_key is not None
        extras = (AREA if self.cares else 0) | (TARGET if target else 0)
        world.mark(row, ALIVE | NEAR | AWAKE | self.components | extras)
        self.start()
        if at.flags[row] & BODY and not self._climb_out_of_walls():
            self.buried()

    def start(self) -> None:
        """Set the columns that this kind uses."""

    def buried(self) -> None:
        """Its body was spawned deep in a wall."""
        self.world.remove(self.row)

    @staticmethod
    def offspring(thing: T) -> list[Thing]:
        """The things that it can spawn during play, a row of its pool for each."""
        return []

    def hack(self) -> None:
        self.at.hacked[self.row] ^= 1
        self.start_countdown()
        self.world.status.signals_stale = True

    def unhack(self) -> None:
        self.at.hacked[self.row] = self.at.reset_at[self.row] = 0
        self.world.status.signals_stale = True

    def shielded(self) -> bool:
        return self.at.reset_at[self.row] > 0

    def lacks_power(self) -> bool:
        return not self.at.powered[self.row]

    def ride(self, across: int, down: int) -> None:
        at, row = self.at, self.row
        at.x[row], at.shift_x[row] = at.x[row] + across, at.shift_x[row] + across
        at.y[row], at.shift_y[row] = at.y[row] + down, at.shift_y[row] + down
        at.carry_x[row], at.carry_y[row] = across, down

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        self.emit(Happened.DESTROYED)
        self.drive(0)
        if self.at.hacked[self.row]:
            self.unhack()
        self.world.remove(self.row)

    # What the calls above are written with.

    def place(self, left: int, width: int, height: int) -> None:
        """Set its box, standing on the floor of its tile."""
        at, row = self.at, self.row
        at.width[row], at.height[row] = width, height
        at.x[row], at.y[row] = left * PIXEL, ((self.thing.y + 1) * TILE - height) * PIXEL

    def emit(self, what: Happening, value: int = 0) -> None:
        self.world.emit(what, self.row, value)

    def wake_in(self, ticks: int) -> None:
        self.at.due[self.row] = self.world.status.tick + max(ticks, 1)

    def start_countdown(self) -> None:
        """Have a timed hack wear off, through `unhack`."""
        if self.thing.reset:
            self.at.reset_at[self.row] = self.world.status.tick + self.thing.reset

    def drive(self, wires: int = MAX_WIRES) -> None:
        """Drive its first so many wires by its own doing."""
        if self.at.drives[self.row] != wires:
            self.at.drives[self.row] = wires
            self.world.status.signals_stale = True

    def flipped(self, normally: bool) -> bool:
        """For a device that being active flips, and that needs power: whether it should work."""
        return bool(self.at.powered[self.row]) and normally != self.at.active[self.row]

    def turn(self, on: int, events: tuple[Happening, Happening] | None = SWITCHING) -> None:
        if self.at.on[self.row] != on:
            self.at.on[self.row] = on
            self.at.changed_at[self.row] = self.world.status.tick
            if events:
                self.emit(events[bool(on)])

    def _climb_out_of_walls(self) -> bool:
        at, row = self.at, self.row
        left, top = at.x[row] >> SUB_BITS, at.y[row] >> SUB_BITS
        for lift in (0, TILE):
            if self.world.grid.fits(left, top - lift, at.width[row], at.height[row]):
                at.y[row] += PIXEL_END - lift * PIXEL
                return True
        return False


RULES = Declared[type[Thing], type[Rules[Any]]]("rules")
RULES[Thing] = Rules  # the row of NOBODY
AT_LOADING: list[Callable[[World], None]] = []  # what follows the last thing's first switch
AT_CHECKPOINTS: list[Callable[[World], None]] = []  # what covers the players' tracks
AT_DEPARTURES: list[Callable[[World, int], None]] = []  # what has a hero let go, as he vanishes
