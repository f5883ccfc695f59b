"""A solution as a row of waypoints: where the hero stood, and what he had to go on with."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from game.autopilot.heuristic import Heuristic
from game.autopilot.layout import Wall
from game.autopilot.names import tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.navigation import Navigator
from game.engine.snapshot import WorldState, restore
from game.engine.world import World


class Holdings(NamedTuple):
    keys: int
    cells: int
    loot_left: int
    filled: frozenset[int]  # the sockets where the other cells are

    @classmethod
    def of(cls, world: World) -> "Holdings":
        on = world.on.nonzero()[0].tolist()
        filled = frozenset(row for row in on if world.rules[row].supplies_power)
        return cls(world.status.keys, world.status.cells, world.loot_left, filled)

    def covers(self, other: "Holdings") -> bool:
        has_keys = not other.keys & ~self.keys
        has_cells = self.cells >= other.cells and self.filled <= other.filled
        return has_keys and has_cells and self.loot_left <= other.loot_left


class Waypoint(NamedTuple):
    trail: "Trail"
    number: int
    state: WorldState
    graph: NavGraph  # of the body that is steered
    node: int
    robot: int  # that he is steering, if any
    holdings: Holdings
    walls: frozenset[Wall]
    moved: frozenset[int]  # the robots that he has steered so far
    needed: frozenset[tuple[int, tuple[int, int]]]  # those that he will steer, and their tiles


def walls_of(navigator: Navigator) -> frozenset[Wall]:
    return frozenset(wall for wall in navigator.layout().every(Wall) if wall.row)


class Trail:
    def __init__(self, heuristic: Heuristic, states: Sequence[WorldState]) -> None:
        self.points = [*self._waypoints(heuristic, states)]
        self.on_foot = [point for point in self.points if not point.robot]
        self.furthest = cache(self._furthest)

    def _furthest(self, number: int) -> int:
        """The last of the solution's places that he could have walked to from a waypoint."""
        point = self.points[number]
        ground = point.graph.reachable([point.node])
        return next(one.node for one in self.on_foot[::-1] if one.node in ground)

    def _waypoints(self, heuristic: Heuristic, states: Sequence[WorldState]) -> Iterator[Waypoint]:
        world, hands, robots = heuristic.world, heuristic.hands, list[int]()
        for state in states:
            restore(world, state)
            robots.append(world.steered * (world.steered != world.hero))
        number = 0
        for n, state in enumerate(states):
            restore(world, state)
            if hands.supported and not world.status.origin:
                graph, moved = heuristic.graph(), frozenset(filter(None, robots[: n + 1]))
                needed = frozenset((row, tile_of(world, row)) for row in {*robots[n:]} if row)
                has = Holdings.of(world), walls_of(hands.navigator), moved, needed
                yield Waypoint(self, number, state, graph, hands.locate(graph), robots[n], *has)
                number += 1
