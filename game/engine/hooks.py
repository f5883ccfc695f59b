"""What the engine knows of a thing: its traits, and the calls that it may answer."""

from typing import ClassVar, NamedTuple

from game.engine.columns import NOBODY
from game.engine.events import Event
from game.formats.thing import Thing


class SharedPool(NamedTuple):
    """Rows that many things spawn from, as enemies do their shots."""

    kind: type[Thing]
    each: int
    most: int


class Hooks:
    components: ClassVar[int] = 0
    group: ClassVar[int] = 0
    cares: ClassVar[int] = 0  # the groups that `touch` hears of
    size: ClassVar[tuple[int, int] | None] = None  # in pixels; by default, its whole footprint
    shared_pool: ClassVar[SharedPool | None] = None
    trinket: ClassVar[bool] = False  # counts toward the stage's trinkets
    loot: ClassVar[bool] = False  # no exit opens until it is `on`
    leads_out: ClassVar[bool] = False  # it is an exit
    grapples: ClassVar[bool] = False  # its hack is a move: made in passing, and never by a relay
    lockable: ClassVar[bool] = False  # a guard who sees a player nearby locks it for a while

    # What wires do with it
    relays: ClassVar[bool] = True  # drives its wires whenever it is active
    supplies_power: ClassVar[bool] = False  # its wires carry power, while it is `on`
    opens_with_power: ClassVar[bool] = False  # power drives it, if nothing else can
    pairs: ClassVar[bool] = False  # a wire between two of these makes them partners
    has_plug: ClassVar[bool] = False  # a hero can take its wire, and lead it elsewhere
    cargo: ClassVar[bool] = False  # rides on whatever is wired to it

    def spawn(self) -> None:
        """Bring the row into play, afresh, whether at load or later."""

    def switch(self) -> None:
        """`active`, `powered` or `inputs` has changed. Also called once at load."""

    def hack(self) -> None:
        """The player `world.acting` has hacked it."""

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        """A quick press takes the target that costs least. `distance` is squared, in pixels."""
        return distance

    def unhack(self) -> None:
        """Its hack has worn off."""

    def plug_into(self, row: int) -> None:
        """Whoever held its plug has hacked that row with it."""

    def shielded(self) -> bool:
        """Whether it refuses hacks for now."""
        return False

    def lacks_power(self) -> bool:
        return False

    def touch(self, body: int) -> None:
        """A body that it cares about is in its box, or is about to be."""

    def blocked(self) -> None:
        """Its body has walked into a crate."""

    def listen(self, noise: Event, radius: int) -> None:
        """For one that THINKS: an event nearby has made a noise, which carries so many pixels."""

    def watches(self, player: int) -> bool:
        """For one that THINKS: whether it sees him now."""
        return False

    def can_be_stunned(self) -> bool:
        return False

    def strike(self, way: int) -> None:
        """A stunning blow, which knocks it to the left (-1) or the right."""

    def admit(self) -> None:
        """For one of the grid's `doorways`: a guard wants to come through."""

    def step(self) -> None:
        """Called every tick while BUSY."""

    def ride(self, across: int, down: int) -> None:
        """Called every tick with the move of the elevator that it is mounted on."""

    def wake(self) -> None:
        """Its `due` tick has come."""

    def wakes_at_load(self) -> bool:
        """Whether a timer that it sets while loading runs out before the first tick."""
        return False

    def steer(self, across: int, jump: bool) -> None:
        """Called every tick with the buttons of the player who steers it."""

    def carry(self, rider: int, across: int, down: int) -> bool:
        """Whether it takes the buttons of a player who stands on it."""
        return False

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        """Its body has met something deadly: "spikes", "laser", "lava", "flood", "pit"..."""
