"""How deep each body is in water, whether terrain or a flood, and what floats in it."""

from enum import auto

from game.engine.columns import AWAKE, BODY, HEROES, OwnColumns
from game.engine.events import Happening
from game.engine.grid import IN_TILE, SOLID
from game.engine.scalars import ONE, SUB, ZERO, some
from game.engine.tick import SYSTEMS
from game.engine.units import PIXEL, SUB_BITS, clamp
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.rulesets import Tuning

DEEP = 2 * TILE * PIXEL  # any deeper is all the same


class WaterEvent(Happening):
    SPLASH = auto()  # a body went in or came out; value: its speed, in pixels a second


class WaterTuning(Tuning, frozen=True):
    section = "water"
    draught: int  # pixels of a floating body that are under
    rise: int  # the fastest that it comes up
    drag: int  # it loses this fraction of its speed each tick
    splash_speed: int


class WaterColumns(OwnColumns):
    flooded: memoryview  # the `depth` that a flood has found a body at, since the last tick


@SYSTEMS.of("floods.soak")
def soak(world: World) -> None:
    if not world.grid.has_water:
        return
    at, tuning = WaterColumns.of(world), WaterTuning.of(world)
    for row in world.budget.afford(_wet_bodies(world), 6):
        depth, at.flooded[row] = max(_depth(world, row), at.flooded[row]), 0
        if bool(depth) != bool(at.depth[row]) and abs(at.vy[row]) >= tuning.splash_speed:
            world.emit(WaterEvent.SPLASH, row, abs(at.vy[row]) * SECOND >> SUB_BITS)
        at.depth[row] = depth
        if depth and at.group[row] != HEROES and not at.floats[row]:
            _buoy(world, row, tuning)


def _wet_bodies(world: World) -> list[int]:
    """Those that were in water, or now have their middle or their feet in it."""
    grid, rows = world.grid, world.rows(BODY | AWAKE)
    wet = (world.depth[rows] | world.columns["flooded"][rows]) != ZERO
    if some(world.cornered_in(rows, grid.near_water) > wet):
        (x, y), feet = world.centres(rows), (world.y[rows] >> SUB) + world.height[rows] - ONE
        wet |= grid.flat_wet[grid.indices(x, y)] | grid.flat_wet[grid.indices(x, feet)]
    return rows[wet].tolist()  # type: ignore[no-any-return]


def _depth(world: World, row: int) -> int:
    """In the terrain's water. Under a roof that it touches, all of it is deep."""
    grid, (x, middle), last = world.grid, world.centre(row), world.box(row)[3] - 1
    y = last if grid.wet[grid.index(x, last)] else middle
    node, feet = grid.index(x, y), world.at.y[row] + world.at.height[row] * PIXEL
    if not grid.wet[node]:
        return 0
    for tiles in range(2):
        above = node - (tiles + 1) * grid.stride
        if not grid.wet[above]:
            surface = ((y & ~IN_TILE) - tiles * TILE) * PIXEL
            return DEEP if grid.shapes[above] == SOLID else min(feet - surface, DEEP)
    return DEEP


def _buoy(world: World, row: int, tuning: WaterTuning) -> None:
    """Gravity is still to come in this tick, so it is taken off first."""
    at = world.at
    wanted = clamp((tuning.draught * PIXEL - at.depth[row]) // tuning.drag, tuning.rise)
    change = wanted - at.vy[row]
    at.vy[row] += clamp(change, abs(change) // tuning.drag + 8) - world.physics.gravity
    at.vx[row] -= clamp(at.vx[row], abs(at.vx[row]) // tuning.drag + 1)
    if at.thrown[row] and abs(at.vx[row]) < PIXEL // 2:
        at.thrown[row], at.goal_x[row] = 0, at.x[row]
