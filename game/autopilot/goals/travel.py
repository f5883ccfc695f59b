"""The goals that get the hero, or a crate, somewhere."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from game.autopilot.arcs import ACROSS, DOWN, UP
from game.autopilot.goals.goal import Goal, Option
from game.autopilot.late_replay import Take
from game.autopilot.layout import Deck
from game.autopilot.moves import Hands
from game.autopilot.names import tile_of
from game.autopilot.nav_graph import Edge, NavGraph
from game.autopilot.route import Step
from game.engine.columns import THINKS
from game.engine.nav.connections import Mobility, Ways
from game.engine.nav.search import find_path
from game.engine.units import sign
from game.engine.world import CLEARED
from game.formats.fields import TILE

PUSH_TICKS = 20  # for each tile
DRONE_TICKS = 17


class Go(Goal):
    """Stand on a tile, or pass through it if it is in the air."""

    def tiles(self, graph: NavGraph) -> list[int]:
        if isinstance(self.step.go, tuple):
            return [graph.grid.node(*self.step.go)]
        return self.navigation.tiles(graph)

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        if self.navigation.checkpoint:
            return self.navigation.on()
        tiles = self.tiles(graph)
        if not graph.nodes.isdisjoint(tiles):
            afloat = node in graph.updraft or node % graph.high in graph.bouncers
            return node % graph.high in tiles and (self.hands.supported or afloat)
        return take is not None and any(graph.grid.index(*point) in tiles for point in take.trail)

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        tiles = self.tiles(graph)
        if standing := graph.nodes.intersection(tiles):
            return dict.fromkeys(sorted(standing), 0)
        spans = product(tiles, range(-DOWN, UP + 1), range(-ACROSS, ACROSS + 1))
        around = {tile + down * graph.stride + across for tile, down, across in spans}
        bounces = {node + graph.high for node in around.intersection(graph.bouncers)}
        bounces |= {node for node in graph.anchors if node % graph.high in around}
        flights = {node: self.finishes(graph, node) for node in around & graph.nodes | bounces}
        return {node: min(e.cost for e in edges) for node, edges in flights.items() if edges}

    def finishes(self, graph: NavGraph, node: int) -> list[Edge]:
        found: list[Edge] = []
        for tile in self.tiles(graph):
            rows = tile // graph.stride - node % graph.high // graph.stride
            if -UP <= rows <= DOWN and abs(tile % graph.stride - node % graph.stride) <= ACROSS:
                found += graph.flights(node, through=tile) if tile not in graph.nodes else ()
        # A flight that ends far below would have to be climbed back.
        return [e._replace(cost=e.cost + 8 * max((e.aim - node) // graph.stride, 0)) for e in found]


class Collect(Go):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return any(self.at.on[row] for row in self._rows)

    def tiles(self, graph: NavGraph) -> list[int]:
        left, top = self.world.home(self.row)
        return [graph.grid.index(left + TILE // 2, top + TILE // 2)]

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if node in self.tiles(graph):
            yield Option("nudge", 1, partial(self.hands.drift, self.world.centre(self.row)[0]))

    def obstacle(self) -> str:
        return "" if self.at.flags[self.row] else "it is still hidden in its block"


class Leave(Collect):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return self.world.status.outcome == CLEARED

    def tiles(self, graph: NavGraph) -> list[int]:
        return self.navigation.tiles(graph)

    def obstacle(self) -> str:
        goal = self.world.stage.goal
        if self.world.loot_left:
            return "the exit opens only once the loot is taken"
        return "" if goal == "exit" else f'the exit opens only for the goal "{goal}"'


class Ride(Goal):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        left, _, right, _ = self.world.box(self.row)
        return self.at.riding[self.world.steered] == self.row and left < self.hands.x < right

    def mark(self) -> object:
        return None if isinstance(self.navigation.feature(), Deck) else super().mark()

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        if isinstance(self.navigation.feature(), Deck):
            return {node: 0 for node, row in graph.decks.items() if row == self.row}
        x, y = tile_of(self.world, self.row)
        around = (graph.grid.node(x + dx, y + dy) for dx in range(-3, 4) for dy in range(3))
        return {node: 0 for node in around if node in graph.ground}

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        left, top, right, _ = self.world.box(self.row)
        near = left - 3 * TILE < self.hands.x < right + 3 * TILE
        if near and -TILE < self.hands.feet - top < 3 * TILE and self.hands.grounded:
            aloft = self.at.flags[self.row] & THINKS
            yield Option("hop", 0 if aloft else 25, partial(self.hands.hop_onto, self.row), 14)


class Headroom(Ways):
    """Where a drone fits with the hero on its back."""

    def passable(self, node: int) -> bool:
        return super().passable(node) and super().passable(node - self.grid.stride)


class Fly(Goal):
    roams = False

    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        self._ways = Headroom(self.world.grid, Mobility(fly=DRONE_TICKS))
        self._goal = self.world.grid.node(*step.fly or (0, 0))

    def _drone_tile(self) -> int:
        return self.world.grid.index(*self.world.centre(self.at.riding[self.world.hero]))

    def _cost_from(self, tile: int) -> float:
        path = find_path(self._ways, tile, self._goal, len(self.world.grid.tiles))
        return sum(step.cost for step in path.steps) if path.complete else float("inf")

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return not self.obstacle() and self._drone_tile() == self._goal

    def remaining(self) -> float:
        return float("inf") if self.obstacle() else self._cost_from(self._drone_tile())

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        here, left = self._drone_tile(), self.remaining()
        for to, _, cost in self._ways.leaving(here):
            x, y = (edge + TILE // 2 for edge in self.world.grid.corner(to))
            move = partial(self.hands.fly_drone, self.at.riding[self.world.hero], x, y)
            yield Option(to - here, cost + self._cost_from(to) - left, move)

    def obstacle(self) -> str:
        mount = self.at.riding[self.world.hero]
        return "" if mount and self.at.floats[mount] else "he is not riding a hacked drone"


class Push(Goal):
    @property
    def _gap(self) -> int:
        return (self.step.to or 0) * TILE + TILE // 2 - self.world.centre(self.row)[0]

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        falling = self.at.vy[self.row] > 0 or not self.at.flags[self.row]
        return abs(self._gap) <= (TILE // 2 if falling else 2)

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        x, y = tile_of(self.world, self.row)
        return {graph.grid.node(x - sign(self._gap), y): 0}

    def remaining(self) -> float:
        return abs(self._gap) * PUSH_TICKS / TILE

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        x = self.world.centre(self.row)[0]
        behind = 0 < (x - self.hands.x) * sign(self._gap) < 2 * TILE
        if behind and abs(self.hands.feet - self.world.box(self.row)[3]) < TILE // 2:
            yield Option("push", -1, partial(self.hands.push, self.row, x + self._gap))
