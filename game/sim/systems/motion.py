"""Works out the move that each body wants, and then makes it."""

import numpy as np

from game.sim.events import Event, Happened
from game.sim.feel import GRAVITY, TERMINAL_FALL
from game.sim.mover import move
from game.sim.units import PIXEL, SUB_BITS
from game.sim.world import (
    AWAKE,
    BODY,
    CEILING,
    CRATES,
    DRIVEN,
    FLOOR,
    PLATFORM,
    SHOTS,
    WALL,
    Rows,
    World,
)
from game.stage.fields import SECOND

AUDIBLE_FALL = 3 * PIXEL // 2


def plan_moves(world: World) -> None:
    if world.rows(DRIVEN | AWAKE).size:
        _drive(world)

    np.add(world.vx, world.push_x, out=world.dx)
    np.add(world.vy, world.push_y, out=world.dy)
    world.push_x.fill(0)
    world.push_y.fill(0)

    at = world.at
    for rider in (world.riding != 0).nonzero()[0].tolist():
        platform = at.riding[rider]
        if at.flags[platform] & PLATFORM and at.vy[rider] >= 0:
            if at.flags[platform] & AWAKE:  # a sleeper keeps the carry of its last move
                at.dx[rider] += at.carry_x[platform]
            at.dy[rider] += max(at.carry_y[platform], 0) + PIXEL  # far enough to find it
        at.riding[rider] = 0  # until `meet` finds the platform under it again


def _drive(world: World) -> None:
    """On whole columns: picking rows out and putting them back costs more than the sums do."""
    driven = world.flags & (DRIVEN | AWAKE) == DRIVEN | AWAKE
    ahead, back = world.pace, -world.pace
    across = np.maximum(np.minimum(world.goal_x - world.x, ahead), back)
    down = np.maximum(np.minimum(world.goal_y - world.y, ahead), back)
    falling = np.minimum(world.vy + GRAVITY, TERMINAL_FALL)
    np.copyto(world.vx, across, where=driven & (world.thrown == 0))
    np.copyto(world.vy, np.where(world.floats, down, falling), where=driven)


def move_bodies(world: World) -> None:
    rows = world.rows(BODY | AWAKE)
    x, y, stood = world.x[rows], world.y[rows], world.contact[rows] & FLOOR != 0
    lands = ((world.floats == 0) & (world.drop_until <= world.status.tick))[rows]
    rides = world.riding[rows] != 0
    clings = lands & (stood > rides)
    size = world.width[rows], world.height[rows]
    new_x, new_y, contact = move(
        world.grid, x, y, *size, world.dx[rows], world.dy[rows], lands, clings
    )
    contact |= rides
    world.x[rows], world.y[rows], world.contact[rows] = new_x, new_y, contact
    world.carry_x[rows], world.carry_y[rows] = new_x - x, new_y - y

    vy = world.vy[rows]
    landed = (contact & FLOOR != 0) & (vy > 0)
    if (arrived := rows[landed > stood]).size:
        _land(world, arrived)
    world.vy[rows] = np.where(landed | (contact & CEILING != 0) & (vy < 0), 0, vy)
    world.vx[rows[contact & WALL != 0]] = 0


def _land(world: World, rows: Rows) -> None:
    world.thrown[rows] = 0
    rows = rows[(world.vy[rows] >= AUDIBLE_FALL) & (world.group[rows] != SHOTS)]
    sounds = [
        Happened.THUD if crate else Happened.LAND
        for crate in (world.group[rows] == CRATES).tolist()
    ]
    columns = rows, *world.centres(rows), world.vy[rows] * SECOND >> SUB_BITS
    world.events += map(Event, sounds, *(column.tolist() for column in columns))
