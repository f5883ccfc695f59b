"""The fields of a row, and the bits that some of them hold."""

from functools import cache
from typing import Any, Generic, Self, TypeVar

from game import families

C = TypeVar("C")
T = TypeVar("T")

NOBODY = 0  # a row that is never in play, for a column that holds a row to hold none

# Components: bits of `flags`. Change them through `World.mark`.
ALIVE = 1 << 0  # in play, and drawn
NEAR = 1 << 1  # close enough to the player to be touched
AWAKE = 1 << 2  # close enough to act
BODY = 1 << 3  # moved against the tiles, and an active area. At most a tile wide and high
DRIVEN = 1 << 4  # a body that heads for its goal at its pace; the hero has his own rules
AREA = 1 << 5  # a passive area: its rules hear of the bodies that it cares about
PLATFORM = 1 << 6  # can be stood on
COVER = 1 << 7  # blocks sight, and bodies from the side
TARGET = 1 << 8  # can be hacked
BUSY = 1 << 9  # its rules step every tick
THINKS = 1 << 10  # an enemy
LIGHT = 1 << 11  # a lamp that is on
RELAY = 1 << 12  # lends the player its line of sight
INTRUDES = 1 << 14  # in Lockdown, enemies go after it in place of a hero

# Groups: what a body is (`group`), and which bodies an area hears of (`cares`).
HEROES, ENEMIES, CRATES, SHOTS, PILOTED = 1, 2, 4, 8, 16
PLAYERS = HEROES | PILOTED
MASSES = PLAYERS | ENEMIES | CRATES

# Bits of `contact`.
FLOOR, WALL, CEILING = 1, 2, 4


class Columns(Generic[C]):
    """The fields of every row. Deadlines are ticks on the world's clock, with 0 for none."""

    flags: C

    # Box
    x: C  # left edge, in 256ths of a pixel
    y: C  # top edge
    width: C  # pixels
    height: C
    facing: C  # -1 or 1

    # Motion
    vx: C
    vy: C
    dx: C  # the move that it is about to try
    dy: C
    push_x: C  # wind and shoves, added to the next move
    push_y: C
    contact: C  # what its last move ran into
    riding: C  # the row that it stands on
    carry_x: C  # how far it took its riders, the last time that it moved
    carry_y: C
    floats: C  # flying or on a ladder: no gravity, no one-way floors
    thrown: C  # keeps its speed until it lands
    tumbling: C  # was hurled, and knocks what it hits, until it comes to rest
    held_by: C  # the row that carries it, or that it is loaded into
    load: C  # the row that it carries
    shift_x: C  # how far its mount has taken it from where it was placed
    shift_y: C
    drop_until: C  # falls through one-way floors
    depth: C  # of its feet under water, in 256ths of a pixel

    # Intent, written by whatever controls a DRIVEN body
    goal_x: C
    goal_y: C
    pace: C

    # Overlap
    group: C
    cares: C

    # Signals
    hacked: C
    reset_at: C  # when the hack wears off
    drives: C  # how many of its wires it drives by its own doing, as a pressed plate does
    inputs: C  # how many of the wires into it are driven
    powered: C
    active: C  # powered, and hacked or driven
    unswitched: C  # its rules have yet to hear of a change in the three above
    circuit: C  # whose plugs it takes, by `CIRCUIT_NUMBERS`
    cable: C  # how far its own plug reaches, in pixels; 0 for no limit

    # Device
    on: C  # working, as `Rules.turn` sets it: open, lit, pressed, collected
    solid: C  # its box is written into the tiles
    due: C  # when its rules wake
    changed_at: C  # when it last switched or changed state; for animation too
    shines: C  # how far its LIGHT reaches, in pixels
    locked_until: C  # it refuses hacks, because a guard has locked it

    # Player
    steers: C  # the row that his buttons move: his own, or a robot's
    buttons: C  # as held in the last tick
    coyote: C  # ticks for which he can still jump
    jumping: C
    pushing: C
    returns_at: C  # when a player who is dead or left behind may rejoin the other
    plug: C  # the jack whose plug he holds
    hiding: C  # the row that he is out of sight and out of reach in


class OwnColumns(Columns[memoryview]):
    """A family subclasses this to add columns. Its rules read them as `at: TheSubclass`."""

    @classmethod
    def of(cls, world: Any) -> Self:
        return world.at  # type: ignore[no-any-return]


@cache
def column_names() -> tuple[str, ...]:
    families.load("rules")
    owners = Columns, *OwnColumns.__subclasses__()
    names = tuple(name for owner in owners for name in owner.__annotations__)
    assert len(set(names)) == len(names), "two families have a column of the same name"
    return names


@cache
def with_slots(kind: type[T], *others: str) -> type[T]:
    """With a slot for each column. Python is slow to read any object that has over thirty more."""
    return type(kind.__name__, (kind,), {"__slots__": (*column_names(), *others)})


def _block(first: str, last: str) -> slice:
    names = list(Columns.__annotations__)
    return slice(names.index(first), names.index(last) + 1)


# Neighbouring columns, for one numpy call to work on together.
BOX, SPEED = _block("x", "height"), _block("vx", "vy")
MOVE, PUSH = _block("dx", "dy"), _block("push_x", "push_y")
SIGNALS = _block("inputs", "active")
