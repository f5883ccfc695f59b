"""Deadly terrain. It takes a body by its centre, so that a graze is forgiven."""

import numpy as np

from game.sim.units import PIXEL, SUB_BITS
from game.sim.world import AWAKE, BODY, World
from game.stage.fields import TILE
from game.stage.tilemap import Tile

_DEADLY = np.array([tile in (Tile.SPIKES, Tile.LAVA) for tile in Tile])


def suffer_terrain(world: World) -> None:
    rows, grid = world.rows(BODY | AWAKE), world.grid
    top = world.y[rows]
    x = (world.x[rows] >> SUB_BITS) + (world.width[rows] >> 1)
    y = (top >> SUB_BITS) + (world.height[rows] >> 1)
    tiles = grid.flat_tiles.take(grid.indices(x, y))
    for n in (_DEADLY.take(tiles) | (top > grid.height * TILE * PIXEL)).nonzero()[0].tolist():
        hazard = Tile(tiles[n]).name.lower() if _DEADLY[tiles[n]] else "pit"
        world.rules[rows[n]].destroy(hazard)
