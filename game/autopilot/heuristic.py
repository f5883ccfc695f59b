"""Says how far a goal is by the graph, and which moves are worth trying from here."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.layout import Hazard, Layout, Wall, Wind
from game.autopilot.moves import Hands, stay
from game.autopilot.names import name_of
from game.autopilot.nav_graph import Edge, NavGraph, Way
from game.autopilot.sneaking import quiet_too
from game.autopilot.stunts import Timing, fling, zip_along
from game.engine.columns import ALIVE, COVER, NEAR, THINKS
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import DOWN, JUMP

MOST_FLIGHTS = 7  # tried from one place
BLOCKED = 100  # added to a distance that counts on something getting out of the way
FLINGING = 30  # what it costs to fly on with no landing in mind
STOPPING = 10  # what it costs to begin a wait


class Bearing(NamedTuple):
    graph: NavGraph
    node: int
    distance: float
    field: dict[int, int] | None
    hopeful: bool = False


class Heuristic:
    def __init__(self, world: World, *, on_foot: bool = False) -> None:
        self.world, self.hands, self._on_foot = world, Hands(world), on_foot
        self._graphs: dict[Layout, NavGraph] = {}
        self._fields: dict[tuple[Goal, NavGraph, object], dict[int, int] | None] = {}

    def graph(self, *, hopeful: bool = False) -> NavGraph:
        layout = self.hands.navigator.layout()
        layout = layout.on_foot() if self._on_foot else layout
        layout = layout.hopeful() if hopeful else layout
        if layout not in self._graphs:
            self._graphs[layout] = NavGraph(self.world, layout)
        return self._graphs[layout]

    def bearing(self, goal: Goal) -> Bearing:
        """By the world as it stands or, failing that, as it might become."""
        found = self.bearing_on(self.graph(), goal)
        if found.distance == inf:
            hope = self.bearing_on(self.graph(hopeful=True), goal)
            return hope._replace(distance=hope.distance + BLOCKED, hopeful=True)
        return found

    def bearing_on(self, graph: NavGraph, goal: Goal) -> Bearing:
        key = goal, graph, goal.mark()
        if key not in self._fields:
            seeds = goal.seeds(graph)
            if seeds and goal.sequel:
                seeds = self._head_start(seeds, goal.sequel)
            self._fields[key] = None if seeds is None else graph.distances(seeds)
        field, node = self._fields[key], self.hands.locate(graph)
        distance: float = 0
        if field is not None:
            onward = (edge.cost + field.get(edge.to, inf) for edge in self.edges(graph, node))
            distance = field[node] if node in field else min(onward, default=inf)
        return Bearing(graph, node, distance + goal.remaining(), field)

    def edges(self, graph: NavGraph, node: int) -> list[Edge]:
        if self.hands.grounded and node not in graph.nodes:  # on a drone, or a stunned guard
            return [*graph.leaving(node), *graph.flights(node, launches=(graph.jump,))]
        return graph.leaving(node)

    def options(self, goal: Goal, bearing: Bearing, began: int, waiting: bool) -> Iterator[Option]:
        graph, node, hands = bearing.graph, bearing.node, self.hands
        too_soon = goal.sequel and any(
            edge.cost + (bearing.field or {}).get(edge.to, inf) <= bearing.distance
            for edge in self.edges(graph, node)
        )
        for option in goal.options(graph, node, began):
            yield option._replace(regret=STOPPING) if too_soon else option
        if goal.step.hold is not None:
            return
        riding = self.world.at.riding[self.world.steered]
        if hands.supported or node in graph.updraft:
            pause = -0.5 if riding else 0.2 if waiting else STOPPING
            yield Option("stay", pause, partial(stay, goal.posture), None)
            if not goal.posture and (hands.swimming or (hands.grounded and self._has_cover())):
                yield Option("duck", pause + 2, partial(stay, DOWN), None)
        else:
            yield Option(
                "fall", FLINGING if node in graph.anchors else 5, partial(hands.fall, graph)
            )
            fast = abs(self.world.at.vx[self.world.steered]) > hands.gait.pace
            if fast and node % graph.high not in graph.bouncers:
                for buttons in (JUMP, 0):
                    yield Option(("fling", buttons), FLINGING, partial(fling, hands, buttons))
        if goal.roams:
            yield from self._travels(goal, bearing)

    def barrier(self, x: int, y: int) -> str:
        """Words for what is shut, lit or blowing near a pixel."""
        world, layout, near = self.world, self.hands.navigator.layout(), 3 * TILE
        barriers = {one.row for one in layout.features if isinstance(one, Wall | Hazard | Wind)}
        rows = world.within(world.rows(ALIVE), x - near, y - near, x + near, y + near)
        names = ", ".join(name_of(world, row) for row in rows.tolist() if row in barriers)
        return f"the way is barred by {names}" if names else "the way is barred"

    def _head_start(self, seeds: dict[int, int], sequel: Goal) -> dict[int, int]:
        """A timer is best started from as far along the way as its terminal can be seen."""
        onward = self.bearing_on(self.graph(hopeful=True), sequel).field or {}
        furthest = max((onward[node] for node in seeds if node in onward), default=0)
        return {node: 2 * onward.get(node, furthest) for node in seeds}

    def _travels(self, goal: Goal, bearing: Bearing) -> Iterator[Option]:
        graph, node, field = bearing.graph, bearing.node, bearing.field
        ranked = [(float(edge.cost), edge) for edge in goal.finishes(graph, node)]
        for edge in self.edges(graph, node):
            if edge.way is not Way.RIDE:
                ranked.append((edge.cost + (0 if field is None else field.get(edge.to, inf)), edge))
        ranked.sort(key=lambda pair: pair[0])
        here, flights = (field or {}).get(node, ranked[0][0] if ranked and field else 0), 0
        for cost, edge in ranked:
            if cost == inf or not self._deck_is_there(graph, edge):
                continue
            if edge.way is Way.ZIP:
                rows, timing = [graph.anchors[edge.to].row], Timing(jumps=edge.style.hold > 0)
                zipping = partial(zip_along, self.hands, rows, timing)
                yield Option((edge.to, edge.style), cost - here, zipping, edge.effort)
                continue
            flights += edge.way is Way.FLIGHT
            if edge.way is not Way.FLIGHT or flights <= MOST_FLIGHTS:
                move = partial(self.hands.follow, graph, node, edge, bool(goal.posture))
                lands = None if edge.aim in graph.decks else edge.to
                ticks = edge.cost - edge.effort
                option = Option((edge.to, edge.style), cost - here, move, edge.effort, lands, ticks)
                yield from quiet_too(self.hands, graph, node, edge, option)

    def _deck_is_there(self, graph: NavGraph, edge: Edge) -> bool:
        """For a connection that ends on a deck: whether it is there, or is about to be."""
        if edge.aim not in graph.decks or edge.aim in graph.ground:
            return True
        deck, at = graph.decks[edge.aim], self.world.at
        left, top, right, _ = self.world.box(deck)
        x, y = graph.grid.corner(edge.aim)
        ticks = edge.cost - edge.effort if edge.way is Way.FLIGHT else 0
        leeway = TILE // 2 if edge.way is Way.FLIGHT else 4
        for ahead in (0, ticks):
            across, down = at.carry_x[deck] * ahead // PIXEL, at.carry_y[deck] * ahead // PIXEL
            if left <= x + TILE // 2 - across < right and abs(top + down - y - TILE) <= leeway:
                return True
        return False

    def _has_cover(self) -> bool:
        world, (x, y) = self.world, self.world.centre(self.world.steered)
        crates = world.within(world.rows(COVER | NEAR), x - 2 * TILE, y, x + 2 * TILE, y + 1)
        return bool(crates.size and world.rows(THINKS | NEAR).size)
