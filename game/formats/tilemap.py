"""Regions, painted into a grid with a byte per tile.

The low bits of a cell are its `Tile`. Backdrop, shadow, overlay and water are layers: flags above
those bits, which share a cell with any tile.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.formats.fields import Region, Terrain

if TYPE_CHECKING:
    from game.formats.model import Stage

Cells = NDArray[np.uint8]  # indexed [y, x]


class Tile(IntEnum):
    EMPTY = 0
    GROUND = 1
    GLASS = 2
    PLATFORM = 3
    RAMP = 4  # rises to the right, like /
    LADDER = 5
    SPIKES = 6
    LAVA = 7
    VENT = 8  # solid in its upper half, so only low bodies pass
    RAMP_LEFT = 9  # rises to the left; never painted, only derived by `tile_map`


WALLS = Tile.GROUND.value, Tile.GLASS.value
FLOORS = (*WALLS, Tile.PLATFORM.value, Tile.VENT.value)

TILE_MASK = 0x0F
BACKDROP, SHADOW, OVERLAY, WATER = 0x10, 0x20, 0x40, 0x80
LAYERS: dict[Terrain, int] = {
    "backdrop": BACKDROP, "shadow": SHADOW, "overlay": OVERLAY, "water": WATER,
}  # fmt: skip


def paint(area: Cells, terrain: Terrain) -> None:
    """Paint a slice of a grid. `empty` erases the tile and every layer."""
    if terrain == "empty":
        area[...] = 0
    elif terrain in LAYERS:
        area |= LAYERS[terrain]
    else:
        area &= 0xFF ^ TILE_MASK
        area |= Tile[terrain.upper()].value


def painted(width: int, height: int, regions: Iterable[Region]) -> Cells:
    """The grid as its author drew it, before ramps choose a direction."""
    cells = np.zeros((height, width), np.uint8)
    for region in regions:
        paint(cells[region.top : region.bottom, region.left : region.right], region.type)
    return cells


def lean_ramps(cells: Cells) -> Cells:
    """A copy in which each ramp rises toward the wall beside it, or else joins other ramps."""
    tiles = np.pad(cells & TILE_MASK, 1)
    ys, xs = np.nonzero(tiles == Tile.RAMP)

    def count(dx: int, dy: int, *kinds: Tile) -> NDArray[np.int32]:
        beside = tiles[ys + dy, xs + dx]
        found: NDArray[np.int32] = np.sum([beside == k for k in kinds], axis=0, dtype=np.int32)
        return found

    def pull(side: int) -> NDArray[np.int32]:
        wall = count(side, 0, Tile.GROUND, Tile.GLASS, Tile.VENT)
        slope = count(side, -1, Tile.RAMP) + count(-side, 1, Tile.RAMP)
        return 8 * wall + 2 * slope + count(side, 0, Tile.RAMP, Tile.PLATFORM)

    leaned = cells.copy()
    left = pull(-1) > pull(1)
    leaned[ys[left] - 1, xs[left] - 1] += Tile.RAMP_LEFT - Tile.RAMP
    return leaned


def tile_map(stage: "Stage") -> Cells:
    """The grid that is played and drawn."""
    return lean_ramps(painted(stage.width, stage.height, stage.regions))
