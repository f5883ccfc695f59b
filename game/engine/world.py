"""The entity store: a row per entity and a numpy column per field, allocated at load.

Row 0 is nobody, and a stage's thing `i` is row `i + 1`. The exit and the pools follow, and last
the heroes: both players, and then any doubles.
Everything that changes is in `table` or `status`.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial

import numpy as np
from msgspec import Struct

from game.engine.budget import LOAD_WORK, Budget
from game.engine.columns import BOX, INTRUDES, MOVE, NOBODY, Columns, column_names, with_slots
from game.engine.events import Event, Happening
from game.engine.grid import TileGrid
from game.engine.hooks import Hooks
from game.engine.nav.connections import Ways
from game.engine.orders import Building
from game.engine.scalars import ONE, SUB, Ints, Mask, Rows, bounded
from game.engine.units import SUB_BITS, distance_squared
from game.engine.wiring import Layout, Rewired, Wiring
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import Input, stage_hash
from game.formats.thing import Thing
from game.formats.tilemap import tile_map
from game.rulesets import Tuning

MOST_BLOCKED = 24  # boxes that are written into the tiles one by one
SEATS = 2
PLAYING, DEAD, CLEARED = range(3)


class Status(Struct):
    """What there is only one of."""

    tick: int = 0
    outcome: int = PLAYING
    keys: int = 0  # a bit for each `KeyColour`, in order
    cells: int = 0
    trinkets: int = 0
    intel: int = 0
    hacks: int = 0
    seen: int = 0  # times that an enemy raised its "!"
    checkpoint: int = 0
    signals_stale: bool = False  # a noise can make them so after the tick's signals have run
    backlog: bool = False  # some rows are still `unswitched`
    rewired: Rewired = ()
    undone: int = 0  # ticks by which the world has turned itself back
    origin: bytes = b""  # the state that it is going to turn back to, if any
    tapes: tuple[bytes, ...] = ()  # what each of the doubles does

    @property
    def played(self) -> int:
        """The ticks taken, which is the time of the run. Unlike `tick`, it only grows."""
        return self.tick + self.undone


class Physics(Tuning, frozen=True):
    section = "engine"
    gravity: int
    terminal_fall: int
    push: int  # the speed of a crate that is pushed
    hurt_inset: int  # of a hero's box, all round, that harm passes through
    drop_through_ticks: int
    reach_across: int  # of a hack
    reach_up: int
    awake_across: int  # from a player, beyond which things sleep
    awake_up: int


class World(Columns[Ints]):
    """`world.x` is a column, for many rows at once; `world.at.x[row]` is one Python int of it."""

    wiring: Wiring
    # Lasting one tick:
    seats: int  # how many players gave an input
    held: dict[int, Input]
    acting: int  # the hero whose hack is being carried out
    events: list[Event]
    path_nodes: int
    budget: Budget

    def __new__(cls, *_: object) -> "World":
        slotted: type[World] = with_slots(World, *World.__annotations__)
        return super().__new__(slotted)

    def __init__(self, stage: Stage, things: list[Thing], heroes: int) -> None:
        self.stage, self.version, self.physics = stage, stage.version, Physics.of(stage)
        self.things, self._layout = things, Layout(things)
        self.heroes = range(len(things) - heroes, len(things))  # whether in play or not
        self.players, self.doubles = self.heroes[:SEATS], self.heroes[SEATS:]
        self.followed = 0  # the seat that tools would rather follow
        self.cells = tile_map(stage)
        self.grid = TileGrid(self.cells)
        self.ways = cache(partial(Ways, self.grid))  # one for each `Mobility`
        self.table = np.zeros((len(column_names()), len(things)), np.int32)
        self.columns: dict[str, Ints] = dict(zip(column_names(), self.table, strict=True))
        self.at: Columns[memoryview] = with_slots(Columns)()
        for name, column in self.columns.items():
            setattr(self, name, column)
            setattr(self.at, name, column.data)
        self.status = Status()
        self.initial = self.table.copy()  # snapshots hold only what differs from this
        self.rules: list[Hooks] = []
        self.pools: dict[int | type[Thing], range] = {}  # by the row that owns it, or by kind
        self.trinket_total = 0
        self.loot: Rows = np.zeros(0, np.intp)
        self.exits: list[int] = []
        self.building: Building | None = None  # what the player is, in Lockdown
        self.seats, self.held, self.acting = 1, dict.fromkeys(self.heroes, Input()), NOBODY
        self.events, self.path_nodes, self.budget = [], 0, Budget(LOAD_WORK)
        self._selections: dict[int, tuple[Rows, Mask]] = {}

    @cached_property
    def stage_hash(self) -> int:
        return stage_hash(self.stage)

    @cached_property
    def intel_rows(self) -> list[int]:
        return [row for row, thing in enumerate(self.things) if thing.document is not None]

    def rows(self, components: int) -> Rows:
        """The rows that have all of these components: the heroes, then the rest in order."""
        return (self._selections.get(components) or self._select(components))[0]

    def having(self, components: int) -> Mask:
        """`rows`, as a mask for whole columns."""
        return (self._selections.get(components) or self._select(components))[1]

    def in_order(self, mask: Mask) -> Rows:
        """The rows of a mask, in the order of `rows`."""
        first = self.heroes.start
        return np.concatenate([mask[first:].nonzero()[0] + first, mask[:first].nonzero()[0]])

    def _select(self, components: int) -> tuple[Rows, Mask]:
        having = self.flags & components == components
        found = self._selections[components] = self.in_order(having), having
        return found

    @property
    def hero(self) -> int:
        """The player whom the view and the tools follow. Rules never ask."""
        at, one, other = self.at, self.players[self.followed], self.players[1 - self.followed]
        return other if at.flags[other] and (at.returns_at[one] or not at.flags[one]) else one

    @property
    def steered(self) -> int:
        """The row that `hero`'s buttons move."""
        return self.at.steers[self.hero]

    @property
    def loot_left(self) -> int:
        return len(self.loot) and len(self.loot) - int(self.on[self.loot].sum())

    @property
    def hacks_left(self) -> int | None:
        """None if the stage has no budget."""
        budget = self.stage.hack_budget
        return max(budget - self.status.hacks, 0) if budget else None

    def living(self) -> list[int]:
        """Every hero in play, doubles included."""
        return [hero for hero in self.heroes if self.at.flags[hero]]

    def living_players(self) -> list[int]:
        return [player for player in self.players if self.at.flags[player]]

    def quarries(self) -> Sequence[int]:
        """Those whom enemies look for, when they are in play."""
        return self.rows(INTRUDES).tolist() if self.building else self.heroes

    def nearest_player(self, row: int) -> int:
        if len(living := self.living_players() or [self.hero]) == 1:
            return living[0]
        return min(living, key=lambda one: distance_squared(self.centre(one), self.centre(row)))

    def steerer(self, row: int) -> int:
        """The hero whose buttons move a row, or NOBODY."""
        for hero in self.heroes:
            if self.at.steers[hero] == row:
                return hero
        return NOBODY

    def rewire(self, row: int, targets: Iterable[int] | None) -> None:
        """Lead a row's wires to these rows instead, or with None to where the stage has them."""
        rewired, were = dict(self.status.rewired), self.wiring.wires[row]
        rewired.pop(row, None)
        rewired |= {} if targets is None else {row: (*targets,)}
        self.status.rewired = tuple(sorted(rewired.items()))
        for fed in self.wiring.sockets:  # it needs no power once no socket is wired to it
            self.at.powered[fed] = self.at.unswitched[fed] = 1
        self.connect()
        for target in (*were, *self.wiring.wires[row]):  # a gate counts the wires into it
            self.at.unswitched[target] = 1
        self.budget.spend(2 * len(self.things) + self.wiring.fan_in.total() // 4)
        self.status.signals_stale = True

    def connect(self) -> None:
        self.wiring = Wiring(self._layout, self.rules, self.status.rewired)

    def mark(self, row: int, components: int, present: int = True) -> None:
        old = self.at.flags[row]
        new = old | components if present else old & ~components
        self.at.flags[row] = new
        if new != old and self._selections:
            self.forget_selections(new ^ old)

    def forget_selections(self, components: int = -1) -> None:
        self._selections = {
            wanted: found for wanted, found in self._selections.items() if not wanted & components
        }

    def remove(self, row: int) -> None:
        """Take a row out of play, and give it back to its pool."""
        self.mark(row, -1, False)
        self.at.due[row] = self.at.reset_at[row] = self.at.riding[row] = 0

    def free_row(self, pool: range) -> int:
        """A row of the pool that is not in play, or NOBODY if it is full."""
        self.budget.spend(len(pool) // 16)
        return next((row for row in pool if not self.at.flags[row]), NOBODY)

    def box(self, row: int) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, in pixels; the last two exclusive."""
        at = self.at
        left, top = at.x[row] >> SUB_BITS, at.y[row] >> SUB_BITS
        return left, top, left + at.width[row], top + at.height[row]

    def home(self, row: int) -> tuple[int, int]:
        """The top left pixel of a row's own tile, wherever its mount has taken that."""
        at, thing = self.at, self.things[row]
        across, down = at.shift_x[row] >> SUB_BITS, at.shift_y[row] >> SUB_BITS
        return thing.x * TILE + across, thing.y * TILE + down

    def boxes(self, rows: Rows) -> Ints:
        """`box`, with a column for each of the rows."""
        boxes = self.table[BOX].take(rows, 1)
        corner, size = boxes[:2], boxes[2:]
        corner >>= SUB
        size += corner
        return boxes

    def swept_boxes(self, rows: Rows, low: Ints, high: Ints) -> Ints:
        """`boxes`, stretched to cover the moves that are about to be tried, within these bounds."""
        boxes = self.table[BOX].take(rows, 1)
        corner, size = boxes[:2], boxes[2:]
        ahead = corner + bounded(self.table[MOVE].take(rows, 1), low, high)
        size += np.maximum(corner, ahead) >> SUB
        np.right_shift(np.minimum(corner, ahead), SUB, out=corner)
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
        left, top = at.x[row] >> SUB_BITS, at.y[row] >> SUB_BITS
        return left + at.width[row] // 2, top + at.height[row] // 2

    def centres(self, rows: Rows) -> tuple[Ints, Ints]:
        left, top = self.x[rows] >> SUB, self.y[rows] >> SUB
        return left + (self.width[rows] >> ONE), top + (self.height[rows] >> ONE)

    def cornered_in(self, rows: Rows, tiles: Mask) -> Mask:
        """Whether each has its top left corner in one of these tiles of the grid."""
        return tiles[self.grid.corner_tiles(self.x[rows], self.y[rows])]

    def within(self, rows: Rows, left: int, top: int, right: int, bottom: int) -> Rows:
        """Those of the rows whose boxes overlap this one."""
        if not rows.size:
            return rows
        self.budget.spend(10 + rows.size // 60)
        x = self.x[rows] >> SUB
        if not (rows := rows[(x < right) & (x + self.width[rows] > left)]).size:
            return rows
        y = self.y[rows] >> SUB
        return rows[(y < bottom) & (y + self.height[rows] > top)]

    def emit(self, what: Happening, row: int, value: int = 0, cause: str = "") -> None:
        self.budget.spend(3)
        self.events.append(Event(what, row, *self.centre(row), value, cause))
