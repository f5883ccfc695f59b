"""Puts to sleep whatever is far from every player. Signals and timers run on."""

import numpy as np

from game.engine.columns import ALIVE, AWAKE, NEAR
from game.engine.world import World
from game.formats.fields import TILE

# A fringe of sleepers can still be touched, so that nothing awake falls through them.
FRINGE = 8 * TILE
EVERY = 16  # ticks


def sleep(world: World) -> None:
    if world.status.tick % EVERY == 0:
        rezone(world)


def rezone(world: World) -> None:
    if world.building:  # the player is everywhere
        return
    alive = world.rows(ALIVE)
    flags = world.flags & ~(NEAR | AWAKE)
    for row in {row for player in world.living() for row in (player, world.at.steers[player])}:
        x, y = world.centre(row)
        for component, extra in ((NEAR, FRINGE), (AWAKE, 0)):
            across, up = world.physics.awake_across + extra, world.physics.awake_up + extra
            flags[world.within(alive, x - across, y - up, x + across, y + up)] |= component
    riders = world.riding.nonzero()[0]
    flags[riders] |= flags[world.riding[riders]] & AWAKE
    if not np.array_equal(flags, world.flags):
        world.flags[:] = flags
        world.forget_selections()
