"""Changes that the autopilot makes to a world by hand, to see what would follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.engine.columns import NOBODY
from game.engine.plugs import plug_for
from game.engine.snapshot import capture, restore
from game.engine.systems.signals import propagate_signals
from game.engine.systems.sleep import rezone
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE


@contextmanager
def imagining(world: World, row: int) -> Iterator[None]:
    """Inside it the row has been hacked, and its wires have answered."""
    state, world.acting = capture(world), world.hero
    if jack := plug_for(world, world.hero, row):
        world.rules[jack].plug_into(row)
    else:
        world.rules[row].hack()
    world.acting = NOBODY
    propagate_signals(world)
    try:
        yield
    finally:
        restore(world, state)


def put_hero(world: World, left: int, top: int) -> None:
    put_body(world, world.hero, left, top)


def put_body(world: World, body: int, left: int, top: int) -> None:
    """At rest on the floor of the tile with that corner."""
    at = world.at
    at.x[body] = (left + (TILE - at.width[body]) // 2) * PIXEL
    at.y[body] = (top + TILE - at.height[body]) * PIXEL
    at.vx[body] = at.vy[body] = 0
    rezone(world)
