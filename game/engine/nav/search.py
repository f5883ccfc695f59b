"""A* over connections. Its budget counts nodes, so that it ends the same way on every machine."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from game.engine.nav.connections import Connection, Ways


class Path(NamedTuple):
    steps: list[Connection]  # to the goal or, failing that, as near to it as the search came
    complete: bool
    expanded: int


def find_path(
    ways: Ways, start: int, goal: int, budget: int, tolls: Mapping[int, int] | None = None
) -> Path:
    """`tolls` are added to the cost of entering their nodes."""
    cheapest, stride, tolls = ways.mobility.cheapest, ways.grid.stride, tolls or {}
    goal_row, goal_column = divmod(goal, stride)
    nearest = ways.distance(start, goal), start
    frontier = [(0, nearest[0], 0, start)]
    spent = {start: 0}
    came_by: dict[int, tuple[int, Connection]] = {}
    expanded = 0
    while frontier and nearest[0] and expanded < budget:
        _, distance, cost, node = heappop(frontier)
        if cost > spent[node]:
            continue
        expanded += 1
        if distance < nearest[0]:
            nearest = distance, node
        for connection in ways.leaving(node):
            to, total = connection.to, cost + connection.cost
            if to in tolls:
                total += tolls[to]
            if to not in spent or total < spent[to]:
                spent[to], came_by[to] = total, (node, connection)
                left = abs(to // stride - goal_row) + abs(to % stride - goal_column)
                heappush(frontier, (total + left * cheapest, left, total, to))

    steps, node = [], nearest[1]
    while node != start:
        node, connection = came_by[node]
        steps.append(connection)
    return Path(steps[::-1], nearest[0] == 0, expanded)
