"""Vision cones. A pixel is lit exactly if the enemy would see the top of the hero's head there."""

from functools import lru_cache

from pygame import Surface

from game.assets.palette import AMBER, LILAC, RED, WHITE, Colour
from game.sim.enemies.graph import Fact, Mood
from game.sim.enemies.senses import Cone, cone, enemy_at
from game.sim.sight import Box
from game.sim.units import UNIT
from game.sim.world import COVER, NEAR, THINKS, World
from game.stage.fields import TILE
from game.view.frame import Frame
from game.view.sightlines import Walls, as_rect, axes, disc, translucent, unblocked

MOST_CONES = 12  # the nearest
MOST_PIXELS = 160_000  # of all the cones in a frame
LONGEST_SIGHT = 16 * TILE
STEPS = 4
ALPHA = 76
SNAP = 8  # areas are rounded out to this, so that a sweeping cone keeps its shadows
_COLOURS: dict[int, Colour] = {Mood.NOTICING: AMBER, Mood.SEARCHING: AMBER, Mood.ATTACKING: RED}


def draw_cones(frame: Frame, walls: Walls) -> None:
    world, budget = frame.world, MOST_PIXELS
    rows = frame.near(THINKS, LONGEST_SIGHT)
    for row in frame.nearest(rows[world.mood[rows] != Mood.INERT], MOST_CONES):
        enemy = enemy_at(world, row)
        if (view := cone(enemy)) is None:
            continue
        if enemy.behaviour.shielded and not enemy.node.heeds & Fact.SEES:
            continue  # a boss in a fight knows where the hero is
        shape = view._replace(eye=(0, 0))
        area = _area(shape)
        place = as_rect(area).move(view.eye)
        if budget <= 0 or not place.colliderect(frame.view):
            continue
        budget -= place.width * place.height
        blockers = (*walls.around(view.eye, area), *_crates(world, view, area))
        picture = _picture(shape, blockers, _COLOURS.get(world.at.mood[row], LILAC))
        left, top, _, _ = world.box(row)
        frame.surface.blit(picture, place.move(-left, -top).move(frame.box(row).topleft))


@lru_cache(maxsize=1024)
def _area(shape: Cone) -> Box:
    reach = shape.reach
    ends = [(x * reach // UNIT, y * reach // UNIT) for x, y in (shape.upper, shape.lower)]
    ends += filter(shape.contains, ((reach, 0), (-reach, 0), (0, reach), (0, -reach)))
    xs, ys = zip((0, 0), *ends, strict=True)
    low = [max((min(values) - 2) // SNAP * SNAP, -reach) for values in (xs, ys)]
    high = [min((max(values) + 2) // SNAP * SNAP + SNAP, reach + 1) for values in (xs, ys)]
    return low[0], low[1], high[0], high[1]


def _crates(world: World, view: Cone, area: Box) -> list[Box]:
    if not (cover := world.rows(COVER | NEAR)).size:
        return []
    x, y = view.eye
    rows = world.within(cover, x + area[0], y + area[1], x + area[2], y + area[3])
    boxes = dict.fromkeys(map(world.box, rows.tolist()))
    return [(left - x, top - y, right - x, bottom - y) for left, top, right, bottom in boxes]


@lru_cache(maxsize=512)
def _picture(shape: Cone, blockers: tuple[Box, ...], colour: Colour) -> Surface:
    left, top, right, bottom = area = _area(shape)
    reach, facing = shape.reach, shape.facing
    xs, ys = axes(area)
    seen = facing * shape.upper[0] * ys >= facing * shape.upper[1] * xs
    seen &= facing * shape.lower[0] * ys <= facing * shape.lower[1] * xs
    seen &= unblocked(area, blockers)
    shades = disc(reach, STEPS)[top + reach : bottom + reach, left + reach : right + reach]
    return translucent(shades * seen.view(shades.dtype), _ramp(colour), ALPHA)


@lru_cache
def _ramp(colour: Colour) -> list[Colour]:
    red, green, blue = colour
    fading = [(red * n // 16, green * n // 16, blue * n // 16) for n in (16, 14, 12, 11)]
    return [*fading, WHITE if colour == LILAC else colour]
