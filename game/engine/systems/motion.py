"""Works out the move that each body wants, and then makes it."""

from functools import cache

import numpy as np

from game.engine.columns import AWAKE, BODY, CEILING, CRATES, DRIVEN, FLOOR, PLATFORM, SHOTS, WALL
from game.engine.events import Event, Happened
from game.engine.mover import Mover
from game.engine.scalars import ZERO, Rows, between, scalar
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import World
from game.formats.fields import SECOND

AUDIBLE_FALL = 3 * PIXEL // 2
_FLOOR, _WALL, _CEILING, _DRIVING = map(scalar, (FLOOR, WALL, CEILING, DRIVEN | AWAKE))
_scalar = cache(scalar)


def plan_moves(world: World) -> None:
    if world.rows(DRIVEN | AWAKE).size:
        _drive(world)

    np.add(world.vx, world.push_x, out=world.dx)
    np.add(world.vy, world.push_y, out=world.dy)
    world.push_x.fill(0)
    world.push_y.fill(0)

    at = world.at
    for rider in (world.riding != ZERO).nonzero()[0].tolist():  # no more than there were touches
        platform = at.riding[rider]
        if at.flags[platform] & PLATFORM and at.vy[rider] >= 0:
            if at.flags[platform] & AWAKE:  # a sleeper keeps the carry of its last move
                at.dx[rider] += at.carry_x[platform]
            at.dy[rider] += max(at.carry_y[platform], 0) + PIXEL  # far enough to find it
        at.riding[rider] = 0  # until `resolve_contacts` finds the platform under it again


def _drive(world: World) -> None:
    """On whole columns: picking rows out and putting them back costs more than the sums do."""
    driven = world.flags & _DRIVING == _DRIVING
    ahead, back = world.pace, -world.pace
    across = between(world.goal_x - world.x, back, ahead)
    down = between(world.goal_y - world.y, back, ahead)
    physics = world.physics
    falling = np.minimum(world.vy + _scalar(physics.gravity), _scalar(physics.terminal_fall))
    np.copyto(world.vx, across, where=driven & (world.thrown == ZERO))
    flying = np.where(world.tumbling, world.vy, down)
    np.copyto(world.vy, np.where(world.floats, flying, falling), where=driven)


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

    vy = world.vy[rows]
    landed = (contact & _FLOOR != ZERO) & (vy > ZERO)
    if (arrived := rows[landed > stood]).size:
        _land(world, arrived)
    world.vy[rows] = np.where(landed | (contact & _CEILING != ZERO) & (vy < ZERO), ZERO, vy)
    world.vx[rows[contact & _WALL != ZERO]] = ZERO


def _land(world: World, rows: Rows) -> None:
    world.thrown[rows] = 0
    rows = rows[(world.vy[rows] >= AUDIBLE_FALL) & (world.group[rows] != SHOTS)]
    groups = world.group[rows].tolist()
    sounds = [Happened.THUD if group == CRATES else Happened.LAND for group in groups]
    columns = rows, *world.centres(rows), world.vy[rows] * SECOND >> SUB_BITS
    world.events += map(Event, sounds, *(column.tolist() for column in columns))
