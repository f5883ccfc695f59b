import numpy as np
from pygame import Rect, Surface

from game.formats.fields import TILE
from game.formats.tilemap import WATER
from game.render.terrain.water import Water


def brightest(flood):
    """Along the top of a pool, where a crest is paler than any ripple."""
    cells, surface = np.zeros((4, 4), np.uint8), Surface((4 * TILE, 4 * TILE))
    cells[2:] = WATER
    Water(surface, 0, 0, "vaults", 0).draw_terrain(cells, [flood])
    return max(surface.get_at((9, y)).g for y in range(2 * TILE - 3, 2 * TILE + 3))


def test_a_pool_loses_its_own_surface_when_a_flood_rises_over_it():
    level, risen = Rect(0, 2 * TILE, 4 * TILE, TILE), Rect(0, TILE, 4 * TILE, 2 * TILE)
    assert brightest(risen) < 100 < brightest(level)
