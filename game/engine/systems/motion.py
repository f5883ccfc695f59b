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
from game.engine.events import Event, Happened
from game.engine.mover import Mover
from game.engine.scalars import ZERO, Rows, between, constant, scalar
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import World
from game.formats.fields import SECOND

AUDIBLE_FALL = 3 * PIXEL // 2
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
    across = between(world.goal_x - world.x, back, ahead)
    np.putmask(world.vx, driven & (world.thrown == ZERO), across)
    falls = driven & (world.floats == ZERO)
    falling = np.minimum(world.vy + constant(physics.gravity), constant(physics.terminal_fall))
    np.putmask(world.vy, falls, falling)
    if np.count_nonzero(flies := driven ^ falls):
        down = between(world.goal_y - world.y, back, ahead)
        np.putmask(world.vy, flies & (world.tumbling == ZERO), down)


def move_bodies(world: World) -> None:
    rows = world.rows(BODY | AWAKE)
    world.budget.spend(200 + rows.size // 2)
    x, y, stood = world.x[rows], world.y[rows], world.contact[rows] & _FLOOR != ZERO
    lands = ((world.floats == ZERO) & (world.drop_until <= world.status.tick))[rows]
    rides = world.riding[rows] != ZERO
    mover = Mover(world.grid, world.width[rows], world.height[rows], lands, lands & (stood > rides))
    new_x, new_y, contact = mover.move(x, y, world.dx[rows], world.dy[rows])
    contact |= rides
    world.x[rows], world.y[rows], world.contact[rows] = new_x, new_y, contact
    world.carry_x[rows], world.carry_y[rows] = new_x - x, new_y - y

    landed = (contact & _FLOOR != ZERO) & (world.vy[rows] > ZERO)
    if (arrived := rows[landed > stood]).size:
        _land(world, arrived)
    world.vy[rows[landed]] = ZERO
    if (bumped := rows[contact > _FLOOR]).size:
        _bump(world, bumped)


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
    groups = world.group[rows].tolist()
    sounds = [Happened.THUD if group == CRATES else Happened.LAND for group in groups]
    columns = rows, *world.centres(rows), world.vy[rows] * SECOND >> SUB_BITS
    world.events += map(Event, sounds, *(column.tolist() for column in columns))
