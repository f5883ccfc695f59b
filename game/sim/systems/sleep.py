"""Puts to sleep whatever is more than two screens from the player. Signals and timers run on."""

import numpy as np

from game.sim.world import ALIVE, AWAKE, HERO, NEAR, World
from game.stage.fields import TILE

AWAKE_ACROSS, AWAKE_UP = 2 * 480, 2 * 270
# A fringe of sleepers can still be touched, so that nothing awake falls through them.
FRINGE = 8 * TILE
EVERY = 16  # ticks


def sleep(world: World) -> None:
    if world.status.tick % EVERY == 0:
        rezone(world)


def rezone(world: World) -> None:
    alive = world.rows(ALIVE)
    flags = world.flags & ~(NEAR | AWAKE)
    for player in sorted({HERO, world.status.pilot}):
        x, y = world.centre(player)
        for component, extra in ((NEAR, FRINGE), (AWAKE, 0)):
            across, up = AWAKE_ACROSS + extra, AWAKE_UP + extra
            flags[world.within(alive, x - across, y - up, x + across, y + up)] |= component
    riders = world.riding.nonzero()[0]
    flags[riders] |= flags[world.riding[riders]] & AWAKE
    if not np.array_equal(flags, world.flags):
        world.flags[:] = flags
        world.forget_selections()
