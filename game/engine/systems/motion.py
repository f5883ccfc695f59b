"""Works out the move that each body wants, and then makes it."""

import numpy as np

from game.engine.columns import (
    AWAKE,
    BODY,
    CEILING,
    CRATES,
    DRIVEN,
    FLOOR,
    MOVE,
    PLATFORM,
    PUSH,
    SHOTS,
    SPEED,
    WALL,
)
from game.engine.events import Happened, events_of
from game.engine.mover import Mover
from game.engine.scalars import ZERO, Rows, bounded, constant, scalar, some
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import World
from game.formats.fields import SECOND

AUDIBLE_FALL = 3 * PIXEL // 2
# With this share of all rows, a mask picks them out faster than a list: it copies whole runs.
CROWDED = 3 / 4
_LANDINGS = Happened.LAND, Happened.THUD  # of a crate, the second
_FLOOR, _WALL, _CEILING = map(scalar, (FLOOR, WALL, CEILING))


def plan_moves(world: World) -> None:
    if world.rows(DRIVEN | AWAKE).size:
        _drive(world)

    table = world.table
    np.add(table[SPEED], table[PUSH], out=table[MOVE])
    table[PUSH].fill(0)

    at = world.at
    for rider in world.riding.nonzero()[0].tolist():  # no more than there were touches
        platform = at.riding[rider]
        if at.flags[platform] & PLATFORM and at.vy[rider] >= 0:
            if at.flags[platform] & AWAKE:  # a sleeper keeps the carry of its last move
                at.dx[rider] += at.carry_x[platform]
            at.dy[rider] += max(at.carry_y[platform], 0) + PIXEL  # far enough to find it
        at.riding[rider] = 0  # until `resolve_contacts` finds the platform under it again


def _drive(world: World) -> None:
    """On whole columns: picking rows out and putting them back costs more than the sums do."""
    driven, physics = world.having(DRIVEN | AWAKE), world.physics
    ahead, back = world.pace, -world.pace
    across = bounded(world.goal_x - world.x, back, ahead)
    world.vx[:] = np.where(driven & (world.thrown == ZERO), across, world.vx)
    falls = driven & (world.floats == ZERO)
    falling = np.minimum(world.vy + constant(physics.gravity), constant(physics.terminal_fall))
    world.vy[:] = np.where(falls, falling, world.vy)
    if some(flies := driven ^ falls):
        down = bounded(world.goal_y - world.y, back, ahead)
        world.vy[:] = np.where(flies & (world.tumbling == ZERO), down, world.vy)


def move_bodies(world: World) -> None:
    """Only the mover gets rows picked out for it. The rest is quicker on whole columns."""
    bodies, moved = world.rows(BODY | AWAKE), world.having(BODY | AWAKE)
    world.budget.spend(200 + bodies.size // 2)
    rows = moved if bodies.size > CROWDED * moved.size else bodies
    stood, rides = world.contact & _FLOOR != ZERO, moved & (world.riding != ZERO)
    lands = (world.floats == ZERO) & (world.drop_until <= scalar(world.status.tick))
    clings = lands & (stood > rides)
    mover = Mover(world.grid, world.width[rows], world.height[rows], lands[rows], clings[rows])
    x, y = world.x[rows], world.y[rows]
    new_x, new_y, contact = mover.move(x, y, world.dx[rows], world.dy[rows])
    world.x[rows], world.y[rows], world.contact[rows] = new_x, new_y, contact
    world.carry_x[rows], world.carry_y[rows] = new_x - x, new_y - y
    world.contact |= rides

    landed = moved & (world.contact & _FLOOR != ZERO) & (world.vy > ZERO)
    if some(arrived := landed > stood):
        _land(world, world.in_order(arrived))
    world.vy[:] = np.where(landed, ZERO, world.vy)
    if some(bumped := moved & (world.contact > _FLOOR)):
        _bump(world, bumped.nonzero()[0])


def _bump(world: World, rows: Rows) -> None:
    """Into a wall or a ceiling."""
    contact = world.contact[rows]
    world.vx[rows[contact & _WALL != ZERO]] = ZERO
    world.vy[rows[(contact & _CEILING != ZERO) & (world.vy[rows] < ZERO)]] = ZERO


def _land(world: World, rows: Rows) -> None:
    world.thrown[rows] = 0
    rows = rows[(world.vy[rows] >= AUDIBLE_FALL) & (world.group[rows] != SHOTS)]
    if not rows.size:
        return
    sounds = map(_LANDINGS.__getitem__, (world.group[rows] == CRATES).tolist())
    columns = rows, *world.centres(rows), world.vy[rows] * SECOND >> SUB_BITS
    world.events += events_of(sounds, *(column.tolist() for column in columns))
