"""Which anchor a quick press means: the nearest along the way that the player is heading."""

from math import isqrt

from game.engine.columns import FLOOR
from game.engine.units import sign
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import DOWN, LEFT, RIGHT, UP

# Other targets cost the square of their distance, which lies between these.
MEANT, PASSED = -(1 << 20), 1 << 20
# What makes up a heading, as speeds. He looks a little upward, and never follows a fall.
HELD_ACROSS, HELD_UP, FACING, UPWARD = 600, 1400, 150, 200
BESIDE = 3 * TILE // 2  # an anchor this near to straight above or below him is on neither side
OFF_COURSE = 2  # an anchor at a right angle to the heading seems this many times further again


def aim_cost(world: World, body: int, start: int, anchor: int, buttons: int) -> int:
    """Judged from the row `start`: himself, or the anchor that he is about to reach."""
    at, (x, y), (to_x, to_y) = world.at, world.centre(start), world.centre(anchor)
    across, down = to_x - x, to_y - y
    grounded = at.contact[body] & FLOOR and start == body
    held = bool(buttons & RIGHT) - bool(buttons & LEFT)
    dive = bool(buttons & DOWN and not grounded)
    onward = at.vx[body] // 2 if held * at.vx[body] >= 0 else 0
    way_x = held * HELD_ACROSS + onward + (held or at.facing[body]) * FACING
    way_y = HELD_ACROSS if dive else min(at.vy[body], 0) // 3 - UPWARD
    way_y -= HELD_UP * bool(buttons & UP)

    distance, heading = isqrt(across * across + down * down), isqrt(way_x * way_x + way_y * way_y)
    along = (across * way_x + down * way_y) // max(heading, 1)
    seeming = distance + OFF_COURSE * (distance - along)
    side = sign(across) * (abs(across) > BESIDE)
    ahead = side == held if side and held else along > 0 or side * onward > 0
    if not ahead:
        return PASSED + seeming
    # On foot it takes its turn among the other targets; in flight it comes before them all.
    return seeming * seeming if grounded and abs(at.vx[body]) <= HELD_ACROSS else MEANT + seeming
