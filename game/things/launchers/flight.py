"""Where a launcher's shot would go if nothing were in its way."""

from collections.abc import Iterator

from game.engine.sight import Point
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import Physics
from game.things.launchers.rules import muzzle_velocity
from game.things.launchers.spec import Launcher


def flight(launcher: Launcher, heading: int, start: Point, physics: Physics) -> Iterator[Point]:
    """A pixel for each tick, without end."""
    (across, down), x, y = muzzle_velocity(launcher, heading), start[0] * PIXEL, start[1] * PIXEL
    while True:
        down = min(down + physics.gravity, physics.terminal_fall)
        x, y = x + across, y + down
        yield x >> SUB_BITS, y >> SUB_BITS
