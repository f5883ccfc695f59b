"""Takes each mounted thing along with its elevator."""

from game.engine.columns import NEAR
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE

_TILE = TILE * PIXEL


def move_mounted(world: World) -> None:
    """A rider stops at the edge of the stage, though its elevator may go on."""
    at, things, stage = world.at, world.things, world.stage
    for row, mount in world.budget.afford(world.wiring.mounted, 3):
        if not (at.flags[mount] | at.flags[row]) & NEAR:
            continue
        x, y = things[row].x * _TILE, things[row].y * _TILE
        to_x = min(max(x + at.x[mount] - things[mount].x * _TILE, 0), (stage.width - 1) * _TILE)
        to_y = min(max(y + at.y[mount] - things[mount].y * _TILE, 0), (stage.height - 1) * _TILE)
        world.rules[row].ride(to_x - x - at.shift_x[row], to_y - y - at.shift_y[row])
