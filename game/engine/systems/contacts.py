"""Where bodies meet things: they land on platforms, push crates, and set off what they touch."""

from game.engine.columns import AREA, BODY, COVER, FLOOR, HEROES, NEAR, PLATFORM, PLAYERS, SHOTS
from game.engine.mover import PIXEL_END, STEP
from game.engine.overlap import LARGEST_ACTIVE, overlapping
from game.engine.scalars import ZERO, scalar
from game.engine.units import PIXEL, clamp, sign
from game.engine.world import World
from game.formats.fields import TILE

LEEWAY = STEP * PIXEL
LONGEST_SWEEP = (LARGEST_ACTIVE - TILE - 1) * PIXEL
MOST_TOUCHES = 2048  # in a tick; the players' come first
SWEEP = scalar(-LONGEST_SWEEP), scalar(LONGEST_SWEEP)


def resolve_contacts(world: World) -> None:
    bodies, areas = world.rows(BODY | NEAR), world.rows(AREA | NEAR)
    a, p = overlapping(world.swept_boxes(bodies, *SWEEP), world.boxes(areas))
    bodies, areas = bodies[a], areas[p]
    wanted = ((world.group[bodies] & world.cares[areas] != ZERO) & (bodies != areas)).nonzero()[0]
    if not wanted.size:
        return
    wanted = wanted[a[wanted].argsort(kind="stable")[:MOST_TOUCHES]]
    flags, rules = world.at.flags, world.rules
    touches = zip(bodies[wanted].tolist(), areas[wanted].tolist(), strict=True)
    for body, row in world.budget.afford(touches, 2):
        # An earlier touch of this tick may have taken either out of play.
        if flags[body] and flags[row]:
            rules[row].touch(body)
            if flags[row] & PLATFORM and world.at.group[body] != SHOTS:
                _bump(world, body, row)


def harms(world: World, row: int, body: int) -> bool:
    """Whether a row's box is on a body right now. A hero is given the benefit of the doubt."""
    inset = world.physics.hurt_inset if world.at.group[body] == HEROES else 0
    left, top, right, bottom = world.box(row)
    body_left, body_top, body_right, body_bottom = world.box(body)
    return max(left - body_right, body_left - right, top - body_bottom, body_top - bottom) < -inset


def _bump(world: World, body: int, platform: int) -> None:
    """Cut a body's move short at a platform's top, or at the side of a crate."""
    at = world.at
    firm = at.flags[platform] & COVER
    drop = (at.y[platform] | PIXEL_END) - at.y[body] - at.height[body] * PIXEL
    if drop >= min(at.carry_y[platform], 0) - LEEWAY:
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
    if gap < -LEEWAY or gap >= abs(at.dx[body]):
        return  # short of it, or already so far in that it must be let out
    at.dx[body] = way * max(gap, 0)
    if at.group[body] & PLAYERS and (at.contact[body] & FLOOR or at.depth[body]):
        at.push_x[crate] += way * world.physics.push
        at.vx[body] = clamp(at.vx[body], world.physics.push)
        at.pushing[body] = at.group[body] == HEROES
    else:
        at.vx[body] = 0
        world.rules[body].blocked()
