"""What a kind of thing does: subclass `Rules`, and answer the calls that matter to it."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from game.sim.events import Happened
from game.sim.mover import PIXEL_END
from game.sim.units import PIXEL, SUB_BITS
from game.sim.world import ALIVE, AREA, AWAKE, BODY, NEAR, TARGET, World
from game.stage.fields import MAX_LINKS, TILE
from game.stage.things import Thing

T = TypeVar("T", bound=Thing)
R = TypeVar("R", bound="Rules[Any]")


class Rules(Generic[T]):
    """There is one for each row. It keeps no state: whatever changes belongs in the columns."""

    components: ClassVar[int] = 0
    group: ClassVar[int] = 0
    cares: ClassVar[int] = 0  # the groups that `touch` hears of
    size: ClassVar[tuple[int, int] | None] = None  # in pixels; by default, its whole footprint
    relays: ClassVar[bool] = True  # drives its links whenever it is active

    def __init__(self, world: World, row: int, thing: T) -> None:
        self.world, self.at, self.row, self.thing = world, world.at, row, thing

    def spawn(self) -> None:
        """Bring the row into play, afresh, whether at load or later."""
        world, at, row, thing = self.world, self.at, self.row, self.thing
        world.remove(row)
        world.table[:, row] = 0
        across, high = thing.footprint
        width, height = self.size or (across * TILE, high * TILE)
        self.place(thing.x * TILE + (across * TILE - width) // 2, width, height)
        at.facing[row] = at.powered[row] = 1
        at.group[row], at.cares[row] = self.group, self.cares
        at.changed_at[row] = world.status.tick
        world.mark(row, ALIVE | NEAR | AWAKE | self.components)
        world.mark(row, AREA, self.cares)
        world.mark(row, TARGET, thing.hackable or thing.needs_key is not None)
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

    def switch(self) -> None:
        """`active`, `powered` or `inputs` has changed. Also called once at load."""

    def hack(self) -> None:
        """The player has hacked it."""
        self.at.hacked[self.row] ^= 1
        self.start_countdown()
        self.world.signals_stale = True

    def unhack(self) -> None:
        self.at.hacked[self.row] = self.at.reset_at[self.row] = 0
        self.world.signals_stale = True

    def shielded(self) -> bool:
        """Whether it refuses hacks for now."""
        return self.at.reset_at[self.row] > 0

    def touch(self, body: int) -> None:
        """A body that it cares about is in its box, or is about to be."""

    def blocked(self) -> None:
        """Its body has walked into a crate."""

    def step(self) -> None:
        """Called every tick while BUSY."""

    def wake(self) -> None:
        """Its `due` tick has come."""

    def destroy(self, hazard: str) -> None:
        """Its body has met something deadly: "spikes", "laser", "lava", "flood", "pit"..."""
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

    def emit(self, what: Happened, value: int = 0) -> None:
        self.world.emit(what, self.row, value)

    def wake_in(self, ticks: int) -> None:
        self.at.due[self.row] = self.world.status.tick + max(ticks, 1)

    def start_countdown(self) -> None:
        """Have a timed hack wear off, through `unhack`."""
        if self.thing.reset:
            self.at.reset_at[self.row] = self.world.status.tick + self.thing.reset

    def drive(self, links: int = MAX_LINKS) -> None:
        """Drive its first so many links by its own doing."""
        if self.at.drives[self.row] != links:
            self.at.drives[self.row] = links
            self.world.signals_stale = True

    def flipped(self, normally: bool) -> bool:
        """For a device that being active flips, and that needs power: whether it should work."""
        return bool(self.at.powered[self.row]) and normally != self.at.active[self.row]

    def turn(
        self,
        on: int,
        events: tuple[Happened, Happened] | None = (Happened.SWITCH_OFF, Happened.SWITCH_ON),
    ) -> None:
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


RULES: dict[type[Thing], type[Rules[Any]]] = {}


def rules_for(*kinds: type[Thing]) -> Callable[[type[R]], type[R]]:
    def register(rules: type[R]) -> type[R]:
        RULES.update(dict.fromkeys(kinds, rules))
        return rules

    return register
