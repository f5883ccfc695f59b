"""A* over connections, against a search too simple to be wrong."""

from random import Random

import numpy as np
import pytest

from game.engine.grid import TileGrid
from game.engine.nav.connections import Mobility, Ways
from game.engine.nav.search import find_path
from game.formats.fields import TILE
from game.formats.tilemap import Tile, lean_ramps

MOBILITIES = {
    "guard": Mobility(walk=2, drop=2, jump=5, climb=3),
    "crawler": Mobility(walk=2, drop=3, low=True, armoured=True),
    "drone": Mobility(fly=2),
}
TILES = [Tile.EMPTY] * 14 + [Tile.GROUND] * 4 + list(Tile)[2:9]


def relaxed(ways, start):
    """The cost to every node: improve any that can be, until none can."""
    costs, changed = {start: 0}, True
    while changed:
        changed = False
        for node, cost in list(costs.items()):
            for to, _, more in ways.leaving(node):
                if cost + more < costs.get(to, cost + more + 1):
                    costs[to], changed = cost + more, True
    return costs


@pytest.mark.parametrize("kind", MOBILITIES)
def test_a_star_agrees_with_a_naive_search(kind):
    random, reached = Random(kind), 0
    for _ in range(25):
        cells = np.array([random.choices(TILES, k=16) for _ in range(10)], np.uint8)
        ways = Ways(TileGrid(lean_ramps(cells)), MOBILITIES[kind])
        tiles = (ways.grid.index(x * TILE, y * TILE) for x in range(16) for y in range(10))
        nodes = list(filter(ways.footing, tiles))
        start = random.choice(nodes)
        costs = relaxed(ways, start)
        for goal in nodes:
            path = find_path(ways, start, goal, budget=10_000)
            assert path.complete == (goal in costs)
            if path.complete:
                assert sum(step.cost for step in path.steps) == costs[goal]
                sources = [start, *(step.to for step in path.steps)]
                assert all(s in ways.leaving(n) for s, n in zip(path.steps, sources, strict=False))
                reached += 1
    assert reached > 50


@pytest.mark.parametrize("kind", MOBILITIES)
def test_remembered_ways_keep_up_with_doors(kind):
    random = Random(kind)
    grid = TileGrid(np.array([random.choices(TILES, k=24) for _ in range(8)], np.uint8))
    ways, shut = Ways(grid, MOBILITIES[kind]), set()
    nodes = [grid.node(x, y) for x in range(24) for y in range(8)]
    doors = [(random.randrange(24) * TILE, random.randrange(7) * TILE) for _ in range(20)]
    for x, y in random.choices(doors, k=60):
        shut ^= {(x, y)}
        grid.block((x, y, x + TILE, y + 2 * TILE), 1 if (x, y) in shut else -1)
        fresh = Ways(grid, MOBILITIES[kind])
        assert [*map(ways.leaving, nodes)] == [*map(fresh.leaving, nodes)]


def test_a_search_that_runs_out_of_budget_gets_as_near_as_it_can():
    ways = Ways(TileGrid(np.zeros((4, 40), np.uint8)), MOBILITIES["drone"])
    start = ways.grid.index(0, 0)
    path = find_path(ways, start, start + 39, budget=10)
    assert (path.complete, path.expanded, path.steps[-1].to) == (False, 10, start + 9)
