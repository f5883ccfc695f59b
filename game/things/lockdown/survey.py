"""What intruders know of the building: its ways, what bars them, and the cones they have seen.

Their plan of it has every door open, so it never changes. The rest becomes tolls on a search.
"""

from collections import Counter
from functools import cache, lru_cache, partial
from itertools import islice, product
from typing import NamedTuple, cast

import numpy as np

from game.engine.grid import TileGrid
from game.engine.nav.search import Path, find_path
from game.engine.scalars import Rows
from game.engine.sight import first_wall
from game.engine.units import DEGREE, cosine, sign, sine
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import Tile
from game.things.beams.rules import LaserRules
from game.things.doors.rules import DoorRules
from game.things.enemies.senses import Cone
from game.things.enemies.spec import Enemy
from game.things.lockdown.lifts import WaysWithLifts
from game.things.lockdown.state import TAKEN, LockdownColumns, LockdownTuning
from game.things.lockdown.trades import trade_named
from game.things.logic.spec import Terminal

# More than these are still met, but do not bear on the choice of a way.
MOST_BARRIERS, MOST_CONES, MOST_VENTS, MOST_CHOICES, LONGEST_BARRIER = 64, 12, 512, 32, 16


class Knowledge(NamedTuple):
    barriers: tuple[int, ...]
    cones: tuple[tuple[int, int], ...]  # an enemy's row, and its `spotted_at`


class Survey:
    def __init__(self, world: World) -> None:
        self.world, self.at = world, LockdownColumns.of(world)
        self.tuning, rules = LockdownTuning.of(world), world.rules
        kinds = DoorRules, LaserRules
        self.barriers = np.flatnonzero([isinstance(one, kinds) for one in rules])
        self.terminals = np.flatnonzero([isinstance(one, Terminal) for one in world.things])
        solid = world.solid != 0
        for row in self.barriers.tolist():
            solid[row] = is_trapdoor(world, row)
        self.grid = TileGrid(world.cells)
        if solid.any():
            self.grid.block_only(world.boxes(solid.nonzero()[0]))
        self._vents = np.flatnonzero(self.grid.flat_tiles == Tile.VENT)[:MOST_VENTS].tolist()
        self._barred = {row: self._nodes_of(row) for row in self.barriers[:MOST_BARRIERS].tolist()}
        # These remember only what follows from their arguments.
        self.ways = cache(partial(WaysWithLifts, world, self.grid))
        self.route = lru_cache(maxsize=128)(self._route)
        self._tolls = lru_cache(maxsize=16)(self._find_tolls)
        self._watched = lru_cache(maxsize=256)(self._find_watched)

    def bars(self, row: int) -> bool:
        """Whether a door or a laser is in the way, and they have had time to see that."""
        at, rules = self.at, self.world.rules[row]
        since = at.changed_at[row]
        seen = not since or self.world.status.tick - since >= self.tuning.reaction_ticks
        if isinstance(rules, LaserRules):
            return rules.flipped(rules.thing.on) and (seen or bool(rules.thing.dark))
        return not at.solid[row] and seen if is_trapdoor(self.world, row) else bool(at.solid[row])

    def knowledge(self) -> Knowledge:
        remembered = self.world.columns["spotted_until"] > self.world.status.tick
        watchers = remembered.nonzero()[0][:MOST_CONES].tolist()
        barriers = filter(self.bars, self._barred)
        return Knowledge((*barriers,), tuple((row, self.at.spotted_at[row]) for row in watchers))

    def is_wanted(self, row: int) -> bool:
        """Whether a terminal or some loot is still there to be taken."""
        return bool(self.at.flags[row]) and self.at.taken[row] != TAKEN

    def choose(self, trade: str, start: int, *, terminal: bool) -> int:
        """The nearest and least watched terminal or, failing that, loot. 0 if nothing is left."""
        world, tolls = self.world, self._tolls(trade, self.knowledge())
        ways = self.ways_of(trade)

        def reluctance(row: int) -> int:
            node = self.node_at(trade, row)
            return ways.distance(start, node) + 2 * tolls.get(node, 0)

        def wanted(rows: Rows) -> list[int]:
            return [*islice(filter(self.is_wanted, rows.tolist()), MOST_CHOICES)]

        terminals, worst = wanted(self.terminals) if terminal else [], self.tuning.worst_toll
        safe = [row for row in terminals if tolls.get(self.node_at(trade, row), 0) < worst]
        return min(safe or wanted(world.loot), key=reluctance, default=0)

    def ways_of(self, trade: str) -> WaysWithLifts:
        return self.ways(trade_named(trade, self.world.version).mobility)

    def node_at(self, trade: str, row: int) -> int:
        """Where to stand to be at a thing."""
        thing = self.world.things[row]
        node = self.grid.node(thing.x, thing.y)
        return self.ways_of(trade).landing(node) or node

    def _route(self, trade: str, start: int, objective: int, known: Knowledge) -> Path:
        goal, tolls = self.node_at(trade, objective), self._tolls(trade, known)
        return find_path(self.ways_of(trade), start, goal, self.tuning.search_nodes, tolls)

    def _find_tolls(self, name: str, known: Knowledge) -> dict[int, int]:
        trade = trade_named(name, self.world.version)
        tolls = Counter(dict.fromkeys(self._vents, trade.crawling))
        for row in known.barriers:
            toll = self.tuning.barrier_toll * 100 // trade.skill
            tolls.update(dict.fromkeys(self._barred[row], toll))
        for row, spot in known.cones:
            tolls.update(dict.fromkeys(self._watched(row, spot), trade.caution))
        return tolls

    def _nodes_of(self, row: int) -> list[int]:
        left, top, right, bottom = self.world.box(row)
        if is_trapdoor(self.world, row):
            top, bottom = top - TILE, top
        pixels = product(range(bottom - 1, top, -TILE), range(left, right, TILE))
        return [self.grid.index(x, y) for y, x in islice(pixels, LONGEST_BARRIER)]

    def _find_watched(self, row: int, spot: int) -> list[int]:
        """The nodes that an enemy there could see a head in, anywhere in its sweep."""
        enemy, grid, facing = cast(Enemy, self.world.things[row]), self.grid, sign(spot)
        left, top = grid.corner(abs(spot))
        eye, reach = (left + TILE // 2, top + 1), enemy.sight * TILE
        half = min(enemy.angle // 2 + enemy.sweep, 85)
        upper, lower = (
            (facing * cosine(pitch * DEGREE), sine(pitch * DEGREE))
            for pitch in (enemy.tilt - half, enemy.tilt + half)
        )
        steps = np.arange(-reach, reach + 1, TILE, dtype=np.int32)
        x, y = steps[:, None], steps
        cone = Cone(eye, reach, upper, lower, facing)
        seen = cone.spans(x, y) & (x * x + y * y <= reach**2)
        heads = [(eye[0] + dx, eye[1] + dy) for dx, dy in steps[np.argwhere(seen)].tolist()]
        return [grid.index(*head) for head in heads if first_wall(grid, eye, head) is None]


def is_trapdoor(world: World, row: int) -> bool:
    return isinstance(door := world.rules[row], DoorRules) and not door.upright


def flip(world: World, row: int) -> None:
    """Hack a device or, if hacks are what make it active, undo them."""
    if not world.at.active[row]:
        world.rules[row].hack()
        return
    for each in world.budget.afford((row, *world.wiring.sources(row)), 2):
        if world.at.hacked[each]:
            world.rules[each].unhack()
