"""Lets enemies think, a quarter of them each tick. In between, they carry on toward their goals."""

from game.sim.enemies.senses import enemy_at
from game.sim.scalars import between
from game.sim.world import AWAKE, THINKS, World

THINK_EVERY = 4  # ticks


def think(world: World) -> None:
    if not (rows := world.rows(THINKS | AWAKE)).size:
        return
    rate = world.turn_rate
    world.pitch += between(world.turn_to - world.pitch, -rate, rate)
    due = rows[rows % THINK_EVERY == world.status.tick % THINK_EVERY]
    for row in world.budget.afford(due.tolist(), 0):
        if world.at.flags[row]:
            enemy_at(world, row).think()
