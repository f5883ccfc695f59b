"""Works out the move that each body wants, and then makes it."""

import numpy as np

from game.sim.events import Happened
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
    World,
)
from game.stage.fields import SECOND

AUDIBLE_FALL = 3 * PIXEL // 2


def plan_moves(world: World) -> None:
    if (rows := world.rows(DRIVEN | AWAKE)).size:
        pace, thrown = world.pace[rows], world.thrown[rows]
        across = np.maximum(np.minimum(world.goal_x[rows] - world.x[rows], pace), -pace)
        down = np.maximum(np.minimum(world.goal_y[rows] - world.y[rows], pace), -pace)
        falling = np.minimum(world.vy[rows] + GRAVITY, TERMINAL_FALL)
        world.vx[rows] = np.where(thrown, world.vx[rows], across)
        world.vy[rows] = np.where(world.floats[rows], down, falling)

    np.add(world.vx, world.push_x, out=world.dx)
    np.add(world.vy, world.push_y, out=world.dy)
    world.push_x.fill(0)
    world.push_y.fill(0)

    at = world.at
    for rider in world.riding.nonzero()[0].tolist():
        platform = at.riding[rider]
        if at.flags[platform] & PLATFORM and at.vy[rider] >= 0:
            at.dx[rider] += at.carry_x[platform]
            at.dy[rider] += max(at.carry_y[platform], 0) + PIXEL  # far enough to find it
        at.riding[rider] = 0  # until `meet` finds the platform under it again


def move_bodies(world: World) -> None:
    rows = world.rows(BODY | AWAKE)
    x, y, before = world.x[rows], world.y[rows], world.contact[rows]
    walks, rides = world.floats[rows] == 0, world.riding[rows] != 0
    lands = walks & (world.drop_until[rows] <= world.status.tick)
    clings = lands & (before & FLOOR > rides)
    size = world.width[rows], world.height[rows]
    new_x, new_y, contact = move(
        world.grid, x, y, *size, world.dx[rows], world.dy[rows], lands, clings
    )
    contact |= rides
    world.x[rows], world.y[rows], world.contact[rows] = new_x, new_y, contact
    world.carry_x[rows], world.carry_y[rows] = new_x - x, new_y - y

    vy = world.vy[rows]
    landed = contact & (vy > 0)
    for row in rows[landed > before & FLOOR].tolist():
        _land(world, row)
    world.vy[rows] = np.where(landed | (contact & CEILING) * (vy < 0), 0, vy)
    world.vx[rows[(contact & WALL).nonzero()]] = 0


def _land(world: World, row: int) -> None:
    at = world.at
    at.thrown[row] = 0
    if at.vy[row] >= AUDIBLE_FALL and at.group[row] != SHOTS:
        what = Happened.THUD if at.group[row] == CRATES else Happened.LAND
        world.emit(what, row, at.vy[row] * SECOND >> SUB_BITS)
