"""Where bodies meet things: they land on platforms, push crates, and set off what they touch."""

import numpy as np

from game.sim.feel import CORNER_CORRECTION, PUSH
from game.sim.mover import PIXEL_END
from game.sim.overlap import LARGEST_ACTIVE, overlapping
from game.sim.scalars import SUB, Ints, between, scalar
from game.sim.units import PIXEL, clamp, sign
from game.sim.world import (
    AREA,
    BODY,
    BOX,
    COLUMNS,
    COVER,
    FLOOR,
    HERO,
    NEAR,
    PLATFORM,
    PLAYERS,
    SHOTS,
    Rows,
    World,
)
from game.stage.fields import TILE

STEP = CORNER_CORRECTION * PIXEL
LONGEST_SWEEP = (LARGEST_ACTIVE - TILE - 1) * PIXEL
MOST_TOUCHES = 2048  # in a tick; the hero's come first
_SWEEP = scalar(-LONGEST_SWEEP), scalar(LONGEST_SWEEP)
_MOVE = slice(COLUMNS.index("dx"), COLUMNS.index("dy") + 1)


def meet(world: World) -> None:
    bodies, areas = world.rows(BODY | NEAR), world.rows(AREA | NEAR)
    a, p = overlapping(_swept_boxes(world, bodies), world.boxes(areas))
    bodies, areas = bodies[a], areas[p]
    wanted = ((world.group[bodies] & world.cares[areas]) * (bodies != areas)).nonzero()[0]
    if not wanted.size:
        return
    wanted = wanted[bodies[wanted].argsort(kind="stable")[:MOST_TOUCHES]]
    flags, rules = world.at.flags, world.rules
    touches = zip(bodies[wanted].tolist(), areas[wanted].tolist(), strict=True)
    for body, row in world.budget.afford(touches, 2):
        # An earlier touch of this tick may have taken either out of play.
        if flags[body] and flags[row]:
            rules[row].touch(body)
            if flags[row] & PLATFORM and world.at.group[body] != SHOTS:
                _bump(world, body, row)


def _swept_boxes(world: World, rows: Rows) -> Ints:
    """Boxes that cover both where the bodies are and where they are about to be."""
    boxes = world.table[BOX].take(rows, 1)
    move = world.table[_MOVE].take(rows, 1)
    corner = boxes[:2]
    ahead = corner + between(move, *_SWEEP)
    boxes[2:] += np.maximum(corner, ahead) >> SUB
    boxes[:2] = np.minimum(corner, ahead) >> SUB
    return boxes


def _bump(world: World, body: int, platform: int) -> None:
    """Cut a body's move short at a platform's top, or at the side of a crate."""
    at = world.at
    firm = at.flags[platform] & COVER
    drop = (at.y[platform] | PIXEL_END) - at.y[body] - at.height[body] * PIXEL
    if drop >= min(at.carry_y[platform], 0) - STEP:
        lands = firm or at.drop_until[body] <= world.status.tick
        if lands and not at.floats[body] and at.vy[body] >= 0 and at.dy[body] + PIXEL >= drop:
            at.dy[body], at.riding[body] = drop, platform
    elif firm and at.y[body] < at.y[platform] + (at.height[platform] - 1) * PIXEL:
        _shove(world, body, platform)


def _shove(world: World, body: int, crate: int) -> None:
    at = world.at
    way = sign(at.dx[body])
    left, right = (body, crate) if way > 0 else (crate, body)
    gap = at.x[right] - at.x[left] - at.width[left] * PIXEL
    if gap < -STEP or gap >= abs(at.dx[body]):
        return  # short of it, or already so far in that it must be let out
    at.dx[body] = way * max(gap, 0)
    if at.group[body] & PLAYERS and at.contact[body] & FLOOR:
        at.push_x[crate] += way * PUSH
        at.vx[body] = clamp(at.vx[body], PUSH)
        world.status.pushing |= body == HERO
    else:
        at.vx[body] = 0
        world.rules[body].blocked()
