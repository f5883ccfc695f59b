"""Gets an enemy somewhere, a connection at a time. Only the one under way is state."""

from collections.abc import Callable
from math import isqrt

from game.engine.columns import FLOOR, WALL
from game.engine.nav.connections import CLIMB, DROP, FLY, LEAP, WALK
from game.engine.nav.search import Path, find_path
from game.engine.sight import Point, clear
from game.engine.units import PIXEL, clamp, sign
from game.formats.fields import SECOND, TILE
from game.things.enemies.mind import Mind

LONGEST_LEG = 8  # tiles walked or flown before looking again


def head_for(enemy: Mind, x: int, y: int | None = None) -> bool:
    """Make straight for a top left corner, in pixels. Say whether it is there."""
    at, row = enemy.at, enemy.row
    at.goal_x[row] = x * PIXEL
    at.goal_y[row] = at.y[row] if y is None else y * PIXEL
    across, down = at.goal_x[row] - at.x[row], at.goal_y[row] - at.y[row]
    if abs(across) >= PIXEL:
        at.facing[row] = sign(across)
    return max(abs(across), abs(down)) < PIXEL


def safe_ahead(enemy: Mind) -> bool:
    """Whether a walker can go on until its next thought without a fall or a burn."""
    world, at, row, ways = enemy.world, enemy.at, enemy.row, enemy.ways
    left, _, right, feet = world.box(row)
    toe = right + 2 if at.facing[row] > 0 else left - 3
    if platform := at.riding[row]:
        edge_left, _, edge_right, _ = world.box(platform)
        if edge_left <= toe < edge_right:
            return True
    node = world.grid.index(toe, feet - 1)
    if ways.footing(node) or ways.footing(node - world.grid.stride):
        return True
    return ways.passable(node) and world.grid.room_below(toe, feet - 1) <= TILE + 1


def plan(enemy: Mind, point: Point) -> Path:
    grid, ways = enemy.world.grid, enemy.ways
    goal = grid.index(*point)
    if not ways.mobility.fly:
        goal = ways.landing(goal) or goal
    return find_path(ways, node_of(enemy), goal, enemy.tuning.search_nodes)


def go_to(enemy: Mind, point: Point, planner: Callable[[Mind, Point], Path] = plan) -> bool:
    """Say whether it has arrived, or can get no nearer."""
    world, at, row = enemy.world, enemy.at, enemy.row
    flies = enemy.behaviour.moves == "fly"
    if not enemy.ways.mobility.cheapest:
        return True
    if _under_way(enemy):
        return False
    at.connection[row] = 0
    if flies and not at.contact[row] and clear(world, world.centre(row), point):
        return head_for(enemy, point[0] - at.width[row] // 2, point[1] - at.height[row] // 2)
    at.goal_x[row], at.goal_y[row] = at.x[row], at.y[row]
    supported = at.floats[row] or at.contact[row] & FLOOR
    if world.path_nodes >= enemy.tuning.tick_nodes or not supported:
        return False
    path = planner(enemy, point)
    world.path_nodes += path.expanded
    world.budget.spend(15 + 5 * path.expanded)
    if path.steps:
        _set_out(enemy, path)
    else:
        at.floats[row] = flies
    return not path.steps


def node_of(enemy: Mind) -> int:
    """The tile that it is in or, on the lip of a ledge or a ramp, the one that holds it up."""
    world, ways = enemy.world, enemy.ways
    left, _, right, feet = world.box(enemy.row)
    middle = world.grid.index(*world.centre(enemy.row))
    if enemy.at.floats[enemy.row]:
        return middle
    soles = (world.grid.index(x, y) for y in (feet - 1, feet) for x in (left, right - 1))
    return next((node for node in (middle, *soles) if ways.footing(node)), middle)


def _under_way(enemy: Mind) -> bool:
    at, row = enemy.at, enemy.row
    kind = at.connection[row]
    if not kind or enemy.world.status.tick >= at.wait_until[row]:
        return False
    if kind in (LEAP, DROP):
        at.pace[row] = enemy.tuning.leap_pace if kind == LEAP else at.pace[row]
        if not at.contact[row] & FLOOR or at.vy[row] < 0:
            return True
    if at.contact[row] & WALL:
        return False
    down = at.goal_y[row] - at.y[row] if at.floats[row] else 0
    return max(abs(at.goal_x[row] - at.x[row]), abs(down)) >= PIXEL


def _set_out(enemy: Mind, path: Path) -> None:
    world, at, row = enemy.world, enemy.at, enemy.row
    here = node_of(enemy)
    to, kind, _ = path.steps[0]
    stride = to - here
    for step in path.steps[1:LONGEST_LEG] if kind in (WALK, FLY, CLIMB) else ():
        if step.kind != kind or step.to - to != stride:
            break
        to = step.to

    def corner(node: int) -> Point:
        x, y = world.grid.corner(node)
        above_floor = (TILE - at.height[row]) // 2 if kind == FLY else 0
        return x + (TILE - at.width[row]) // 2, y + TILE - at.height[row] - above_floor

    at.wait_until[row] = world.status.tick + 3 * SECOND
    if kind not in (WALK, FLY) and not head_for(enemy, corner(here)[0]):
        at.connection[row] = WALK  # these start from the middle of the tile
        return
    at.connection[row], at.floats[row] = kind, kind in (CLIMB, FLY)
    head_for(enemy, *corner(to))
    if kind == LEAP:
        leap(enemy, corner(here)[1] - corner(to)[1])
    elif kind == DROP and stride % world.grid.stride == 0:
        at.drop_until[row] = world.status.tick + world.physics.drop_through_ticks
        at.contact[row] = 0


def leap(enemy: Mind, rise: int) -> None:
    """Jump to clear so many pixels, and for long enough to reach its goal."""
    at, row, gravity = enemy.at, enemy.row, enemy.world.physics.gravity
    for_height = isqrt(2 * gravity * (max(rise, 0) + enemy.tuning.leap_margin) * PIXEL)
    ticks = abs(at.goal_x[row] - at.x[row]) // enemy.tuning.leap_pace
    for_length = gravity * ticks // 2 + rise * PIXEL // ticks if ticks > TILE else 0
    at.vy[row], at.pace[row] = -max(for_height, for_length), enemy.tuning.leap_pace


def fly_over(enemy: Mind) -> None:
    """Rise past a crate, which paths know nothing of."""
    at, row = enemy.at, enemy.row
    left, top, _, _ = enemy.world.box(row)
    head_for(enemy, left + at.facing[row] * TILE, top - TILE // 2)
    at.connection[row], at.wait_until[row] = FLY, enemy.world.status.tick + SECOND


def open_doors(enemy: Mind) -> None:
    """Those of its own that it is in, or is about to walk into."""
    world, at, row = enemy.world, enemy.at, enemy.row
    left, _, _, feet = world.box(row)
    stride = at.pace[row] * enemy.tuning.think_every // PIXEL + 3
    ahead = left + clamp(at.goal_x[row] // PIXEL - left, stride * bool(at.pace[row]))
    for x in (ahead, ahead + at.width[row] - 1):
        if door := enemy.ways.doorways.get(world.grid.index(x, feet - 1)):
            world.budget.spend(5)
            world.rules[door].admit()
