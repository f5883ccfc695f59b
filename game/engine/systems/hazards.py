"""Deadly terrain. It takes a body by its centre, so that a graze is forgiven."""

import numpy as np

from game.engine.columns import AWAKE, BODY
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import Tile

_DEADLY = np.array([tile in (Tile.SPIKES, Tile.LAVA) for tile in Tile])


def apply_hazards(world: World) -> None:
    bodies, grid = world.rows(BODY | AWAKE), world.grid
    if not (rows := bodies[world.cornered_in(bodies, grid.near_harm)]).size:
        return
    tiles, top = grid.flat_tiles[grid.indices(*world.centres(rows))], world.y[rows]
    pit = grid.height * TILE * PIXEL
    for n in world.budget.afford((_DEADLY.take(tiles) | (top > pit)).nonzero()[0].tolist(), 4):
        hazard = Tile(tiles[n]).name.lower() if _DEADLY[tiles[n]] else "pit"
        world.rules[rows[n]].destroy(hazard)
    if world.budget.exhausted:  # those still waiting must not fall out of the grid
        world.y[rows] = np.minimum(world.y[rows], pit + 1)
