"""The entity store: a row per entity and a numpy column per field, allocated at load.

Row 0 is the hero, and a stage's thing `i` is row `i + 1`. The exit and the pools follow.
Where a column holds a row, 0 means none. Everything that changes is in `table` or `status`.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.sim.budget import LOAD_WORK, Budget
from game.sim.events import Event, Happened
from game.sim.grid import TileGrid
from game.sim.nav.connections import Mobility, Ways
from game.sim.scalars import ONE, SUB, Ints
from game.sim.units import SUB_BITS
from game.stage.model import Stage
from game.stage.run import Input, stage_hash
from game.stage.things import Thing
from game.stage.tilemap import tile_map

if TYPE_CHECKING:
    from game.sim.rules import Rules
    from game.sim.wiring import Wiring

Rows = NDArray[np.intp]
C = TypeVar("C")

HERO = 0
MOST_BLOCKED = 24  # boxes that are written into the tiles one by one
PLAYING, DEAD, CLEARED = range(3)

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
    drop_until: C  # falls through one-way floors
    ported_until: C  # has yet to leave the teleporter that it came out of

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
    drives: C  # how many of its links it drives by its own doing, as a pressed plate does
    inputs: C  # how many of the links into it are driven
    powered: C
    active: C  # powered, and hacked or driven
    unswitched: C  # its rules have yet to hear of a change in the three above

    # Device
    on: C  # working: open, lit, blowing, pressed, holding a cell, collected
    solid: C  # its box is written into the tiles
    due: C  # when its rules wake
    changed_at: C  # when it last switched or changed state; for animation too
    leg: C  # the stop that it is heading for
    value: C  # the rules' own: a gate's next output, a shot's owner, a boss's wounds

    # Mind
    state: C  # in its behaviour graph
    mood: C  # that state's `Mood`
    news: C  # what has happened to it since it last thought
    pitch: C  # where it looks, below level
    turn_to: C
    turn_rate: C
    known_x: C  # where it last knew the hero to be, in pixels
    known_y: C
    connection: C  # the step of a path that it is taking
    wait_until: C


COLUMNS = tuple(Columns.__annotations__)
BOX = slice(COLUMNS.index("x"), COLUMNS.index("height") + 1)


class Status(Struct):
    """What there is only one of."""

    tick: int = 0
    outcome: int = PLAYING
    pilot: int = HERO  # the row that the player's buttons steer
    buttons: int = 0  # as held in the last tick
    coyote: int = 0
    jump_buffer: int = 0
    jumping: bool = False
    pushing: bool = False
    keys: int = 0  # a bit for each `KeyColour`, in order
    cells: int = 0
    trinkets: int = 0
    intel: int = 0
    hacks: int = 0
    seen: int = 0  # times that an enemy raised its "!"
    checkpoint: int = 0
    backlog: bool = False  # some rows are still `unswitched`


class World(Columns[Ints]):
    """`world.x` is a column, for many rows at once; `world.at.x[row]` is one Python int of it."""

    wiring: Wiring

    def __init__(self, stage: Stage, things: list[Thing]) -> None:
        self.stage = stage
        self.things = things
        self.cells = tile_map(stage)
        self.grid = TileGrid(self.cells)
        self.table = np.zeros((len(COLUMNS), len(things)), np.int32)
        self.at = Columns[memoryview]()
        for name, column in zip(COLUMNS, self.table, strict=True):
            setattr(self, name, column)
            setattr(self.at, name, column.data)
        self.status = Status()
        self.initial = self.table.copy()  # snapshots hold only what differs from this
        self.rules: list[Rules[Any]] = []
        self.pools: dict[int, range] = {}  # by the row that spawns from it
        self.shots = range(0)
        self.trinket_total = 0
        self.intel_rows: list[int] = []
        # Lasting one tick:
        self.input = Input()
        self.events: list[Event] = []
        self.signals_stale = False
        self.path_nodes = 0
        self.budget = Budget(LOAD_WORK)
        self._selections: dict[int, Rows] = {}
        self._ways: dict[Mobility, Ways] = {}

    @cached_property
    def stage_hash(self) -> int:
        return stage_hash(self.stage)

    def rows(self, components: int) -> Rows:
        """The rows that have all of these components, in order."""
        if (found := self._selections.get(components)) is None:
            found = (self.flags & components == components).nonzero()[0]
            self._selections[components] = found
        return found

    def mark(self, row: int, components: int, present: int = True) -> None:
        old = self.at.flags[row]
        new = old | components if present else old & ~components
        self.at.flags[row] = new
        if new != old and self._selections:
            self.forget_selections(new ^ old)

    def forget_selections(self, components: int = -1) -> None:
        self._selections = {
            wanted: rows for wanted, rows in self._selections.items() if not wanted & components
        }

    def remove(self, row: int) -> None:
        """Take a row out of play, and give it back to its pool."""
        self.mark(row, -1, False)
        self.at.due[row] = self.at.reset_at[row] = self.at.riding[row] = 0

    def free_row(self, pool: range) -> int:
        """A row of the pool that is not in play, or 0 if it is full."""
        self.budget.spend(len(pool) // 16)
        return next((row for row in pool if not self.at.flags[row]), 0)

    def box(self, row: int) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, in pixels; the last two exclusive."""
        at = self.at
        left, top = at.x[row] >> SUB_BITS, at.y[row] >> SUB_BITS
        return left, top, left + at.width[row], top + at.height[row]

    def boxes(self, rows: Rows) -> Ints:
        """`box`, with a column for each of the rows."""
        boxes = self.table[BOX].take(rows, 1)
        boxes[:2] >>= SUB
        boxes[2:] += boxes[:2]
        return boxes

    def block_as_marked(self, was_solid: Ints) -> None:
        """Bring the tiles in line with the `solid` column, after it was written over."""
        changed = (was_solid != self.solid).nonzero()[0]
        if changed.size > MOST_BLOCKED:
            self.grid.block_only(self.boxes(self.solid.nonzero()[0]))
            return
        for row in changed.tolist():
            self.grid.block(self.box(row), 1 if self.at.solid[row] else -1)

    def centre(self, row: int) -> tuple[int, int]:
        at = self.at
        return (
            (at.x[row] >> SUB_BITS) + at.width[row] // 2,
            (at.y[row] >> SUB_BITS) + at.height[row] // 2,
        )

    def centres(self, rows: Rows) -> tuple[Ints, Ints]:
        return (
            (self.x[rows] >> SUB) + (self.width[rows] >> ONE),
            (self.y[rows] >> SUB) + (self.height[rows] >> ONE),
        )

    def within(self, rows: Rows, left: int, top: int, right: int, bottom: int) -> Rows:
        """Those of the rows whose boxes overlap this one."""
        if not rows.size:
            return rows
        self.budget.spend(10 + rows.size // 60)
        x, y = self.x[rows] >> SUB, self.y[rows] >> SUB
        across = (x < right) & (x + self.width[rows] > left)
        return rows[across & (y < bottom) & (y + self.height[rows] > top)]

    def ways(self, mobility: Mobility) -> Ways:
        if mobility not in self._ways:
            self._ways[mobility] = Ways(self.grid, mobility)
        return self._ways[mobility]

    def emit(self, what: Happened, row: int, value: int = 0) -> None:
        self.budget.spend(3)
        self.events.append(Event(what, row, *self.centre(row), value))
