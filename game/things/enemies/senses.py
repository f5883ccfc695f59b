"""What an enemy knows. The view draws cones from `cone`, so that they match this rule."""

from functools import lru_cache
from typing import Any, NamedTuple

from game.engine.columns import AWAKE, ENEMIES, THINKS
from game.engine.events import Event
from game.engine.sight import Point, clear, first_wall, hidden
from game.engine.units import DEGREE, SUB_BITS, cosine, distance_squared, pitch_of, sign, sine
from game.engine.world import World
from game.formats.fields import TILE
from game.things.enemies.graph import HELPLESS, HUNTING, Fact, Mood
from game.things.enemies.mind import Mind, enemy_at

MOST_PREY = 8  # the nearest are tried
_NOT_HOSTILE = Mood.INERT, Mood.HACKED


class Cone(NamedTuple):
    eye: Point
    reach: int  # pixels
    upper: Point  # its two edges, as directions of length UNIT
    lower: Point
    facing: int

    def contains(self, point: Point) -> bool:
        x, y = point[0] - self.eye[0], point[1] - self.eye[1]
        return x * x + y * y <= self.reach * self.reach and self.spans(x, y)

    def spans(self, x: Any, y: Any) -> Any:
        """Whether offsets from the eye, numbers or arrays of them, lie between its edges."""
        below_upper = self.upper[0] * self.facing * y >= self.upper[1] * self.facing * x
        return below_upper & (self.lower[0] * self.facing * y <= self.lower[1] * self.facing * x)


def eye(enemy: Mind) -> Point:
    at, row = enemy.at, enemy.row
    x = (at.x[row] >> SUB_BITS) + at.width[row] // 2
    return x, (at.y[row] >> SUB_BITS) + enemy.behaviour.eye


def cone(enemy: Mind, pitch: int | None = None) -> Cone | None:
    """None while it is blind. It sees the points of its cone to which `sight.clear` holds."""
    at, row, thing = enemy.at, enemy.row, enemy.thing
    if at.mood[row] in HELPLESS:
        return None
    facing, half = at.facing[row], thing.angle * DEGREE // 2
    pitch = at.pitch[row] if pitch is None else pitch
    upper, lower = _direction(facing, pitch - half), _direction(facing, pitch + half)
    return Cone(eye(enemy), thing.sight * TILE, upper, lower, facing)


@lru_cache(maxsize=4096)
def _direction(facing: int, pitch: int) -> Point:
    return facing * cosine(pitch), sine(pitch)


def head_of(world: World, player: int) -> Point:
    """Its top: the part that shows over a crate, unless he ducks."""
    at = world.at
    return (at.x[player] >> SUB_BITS) + at.width[player] // 2, at.y[player] >> SUB_BITS


def sees(enemy: Mind, player: int) -> bool:
    world = enemy.world
    (x, y), point = eye(enemy), head_of(world, player)
    if (point[0] - x) ** 2 + (point[1] - y) ** 2 > (enemy.thing.sight * TILE) ** 2:
        return False
    if (view := cone(enemy)) is None or not view.contains(point):
        return False
    return clear(world, view.eye, point) and not hidden(world, player)


def follow(enemy: Mind) -> bool:
    """Turn to its quarry, if he is in plain view. Say whether he is."""
    world, at, row, player = enemy.world, enemy.at, enemy.row, enemy.player
    (x, y), point = eye(enemy), head_of(world, player)
    if distance_squared((x, y), point) > (enemy.thing.sight * TILE) ** 2:
        return False
    if not clear(world, (x, y), point) or hidden(world, player):
        return False
    at.facing[row] = sign(point[0] - x) or at.facing[row]
    at.pitch[row] = at.turn_to[row] = pitch_of(abs(point[0] - x), point[1] - y)
    at.seen_x[row], at.seen_y[row] = point
    return True


def listen(enemy: Mind, noise: Event, radius: int) -> None:
    """It hears what is in the noise's ring, as walls leave it."""
    world, at, row, node = enemy.world, enemy.at, enemy.row, enemy.node
    if noise.row == row or not node.heeds & Fact.HEARD:
        return
    if node.mood in HUNTING and at.group[noise.row] == ENEMIES:
        return  # a colleague's shot is no news
    place, ear, reach = (noise.x, noise.y), eye(enemy), radius * enemy.thing.hearing // 100
    if not reach or distance_squared(place, ear) > reach * reach:
        return
    world.budget.spend(3)
    if first_wall(world.grid, place, ear) is not None:
        return
    same = distance_squared(place, (at.known_x[row], at.known_y[row])) < TILE * TILE
    if not (same and node.mood in (Mood.CURIOUS, Mood.SEARCHING)):
        enemy.hear(Fact.HEARD, place)
        enemy.think()
    elif node.mood == Mood.CURIOUS and node.state.action != "watch":
        enemy.wake_in(node.state.ticks)  # it stays for as long as the noise goes on


def hunted(world: World) -> bool:
    rows = world.rows(THINKS | AWAKE)
    world.budget.spend(rows.size // 30)
    return not set(world.columns["mood"][rows].tolist()).isdisjoint(HUNTING)


def prey(enemy: Mind, blow: int) -> Mind | None:
    """For a hacked enemy: the nearest hostile one in sight that this blow would hurt."""
    world, at = enemy.world, enemy.at
    x, y = origin = eye(enemy)
    reach = enemy.thing.sight * TILE
    around = world.within(world.rows(THINKS), x - reach, y - reach, x + reach, y + reach)
    world.budget.spend(around.size)
    others = [enemy_at(world, row) for row in around.tolist() if at.mood[row] not in _NOT_HOSTILE]
    hostile = [other for other in others if other.node.heeds & blow]
    world.budget.spend(len(hostile))
    hostile.sort(key=lambda other: distance_squared(origin, world.centre(other.row)))
    return next((e for e in hostile[:MOST_PREY] if clear(world, origin, world.centre(e.row))), None)


def facts(enemy: Mind) -> int:
    at, row, node = enemy.at, enemy.row, enemy.node
    heeds = node.heeds
    found = (
        at.news[row]
        | at.hacked[row] * Fact.HACKED
        | (at.inputs[row] > 0) * Fact.DRIVEN
        | at.powered[row] * Fact.POWERED
        | enemy.thing.inert * Fact.DORMANT
    )
    if node.state.follows:
        follow(enemy)
    for player in enemy.world.quarries() if heeds & Fact.SEES else ():
        if at.flags[player] and sees(enemy, player):
            at.known_x[row], at.known_y[row] = point = head_of(enemy.world, player)
            if node.state.follows:
                at.seen_x[row], at.seen_y[row] = point
            at.quarry[row] = player - enemy.world.heroes.start
            close = distance_squared(eye(enemy), point) <= enemy.tuning.close**2
            found |= Fact.SEES | close * Fact.CLOSE
            break
    if heeds & Fact.PREY and (other := prey(enemy, Fact.SHOT)):
        at.known_x[row], at.known_y[row] = enemy.world.centre(other.row)
        found |= Fact.PREY
    return found
