"""Vision cones. A pixel is lit exactly if the enemy would see the top of the hero's head there."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from game.assets.palette import AMBER, LILAC, RED, WHITE, Colour
from game.engine.columns import COVER, NEAR, THINKS
from game.engine.scalars import Rows
from game.engine.sight import Box, Point
from game.engine.units import DEGREE, UNIT
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.render.sightlines import Shades, Walls, as_rect, axes, disc, translucent, unblocked
from game.things.enemies.graph import HELPLESS, Fact, Mood
from game.things.enemies.mind import EnemyColumns, enemy_at
from game.things.enemies.senses import Cone, cone, eye
from game.things.enemies.spec import Enemy

MOST_CONES = 16  # the nearest
MOST_CRATES = 256  # that cast shadows: the nearest
MOST_PIXELS = 160_000  # of all the cones in a frame
LONGEST_SIGHT = 16 * TILE
LARGE = 24_000  # pixels: few cones as large as this are kept
STEPS = 4
ALPHA = 76
ROUGH_PITCH, HUDDLE = 20 * DEGREE, 4 * TILE
SNAP = 8  # areas are rounded out to this, so that a sweeping cone keeps its shadows
_SIGHTED = np.array([mood not in HELPLESS for mood in Mood])
_COLOURS: dict[int, Colour] = {
    Mood.NOTICING: AMBER, Mood.CURIOUS: AMBER, Mood.SEARCHING: AMBER, Mood.ATTACKING: RED,
}  # fmt: skip

_Shown = tuple[int, Surface, Point]  # a row, its cone, and how far that is from its box


class Cones(Painter):
    def __init__(self, world: World) -> None:
        self.world, self._walls = world, Walls(world.grid)
        self._shape = lru_cache(maxsize=1024)(self._find_shape)
        sights = [thing.sight if isinstance(thing, Enemy) else 0 for thing in world.things]
        self._reaches = np.array(sights, np.int32) * TILE + SNAP
        self._shown: list[_Shown] = []

    def draw(self, frame: ViewFrame) -> None:
        if frame.chores.due("cones", 1):
            self._shown = [*self._find(frame)]
        blits = [(picture, frame.box(row).move(offset)) for row, picture, offset in self._shown]
        frame.surface.fblits(blits)

    def _find(self, frame: ViewFrame) -> Iterator[_Shown]:
        """In hack mode they go on top of overlay, so those of enemies behind it are left out."""
        world, at, budget = self.world, EnemyColumns.of(self.world), MOST_PIXELS
        if not (rows := frame.reaching(world.rows(THINKS), self._reaches)).size:
            return
        crates: list[Rect] | None = None  # found for the first cone in view
        watchers, step = frame.nearest(_watchful(frame, rows), MOST_CONES), 1
        if world.building:  # nobody hides from them there, so they need not be exact
            watchers, step = _one_of_each_huddle(world, watchers), ROUGH_PITCH
        for row in frame.budget.afford(watchers, 0):
            pitch = (at.pitch[row] + step // 2) // step * step
            if not (found := self._shape(row, pitch, at.state[row], at.facing[row])):
                continue
            shape, area, bounds, colour = found
            x, y = origin = eye(enemy_at(world, row))
            place = bounds.move(origin)
            if budget <= 0 or not place.colliderect(frame.view):
                continue
            cell = y // TILE * world.grid.width + x // TILE
            if frame.hacking and world.cells.take(cell, mode="clip") & OVERLAY:
                continue
            budget -= (size := place.width * place.height)
            if crates is None:
                cover = frame.nearest(frame.near(COVER | NEAR, LONGEST_SIGHT), MOST_CRATES)
                crates = [*map(as_rect, dict.fromkeys(map(world.box, cover)))]
            if world.building:  # so that its pictures are few
                origin = x - x % TILE + TILE // 2, y - y % 4 + 1
            blockers = self._walls.around(origin, area)
            for n in place.collidelistall(crates):
                crate = crates[n].move(-x, -y)
                blockers += ((*crate.topleft, *crate.bottomright),)
            frame.budget.spend(len(blockers) * size // 10_000)
            picture = (_small if size < LARGE else _large)(shape, blockers, colour)
            left, top, _, _ = world.box(row)
            yield row, picture, (place.x - left, place.y - top)

    def _find_shape(
        self, row: int, pitch: int, *_state: int
    ) -> tuple[Cone, Box, Rect, Colour] | None:
        """A row's cone and the area that it covers, from its eye."""
        enemy = enemy_at(self.world, row)
        fighting = enemy.behaviour.shielded and not enemy.node.heeds & Fact.SEES
        if fighting or (view := cone(enemy, pitch)) is None:
            return None  # a boss in a fight knows where the hero is, and does not look
        area = _area(shape := view._replace(eye=(0, 0)))
        return shape, area, as_rect(area), _COLOURS.get(enemy.node.mood, LILAC)


def _one_of_each_huddle(world: World, rows: list[int]) -> list[int]:
    """Of those who stand together and face the same way, the first."""
    at, huddles = EnemyColumns.of(world), dict[tuple[int, int, int], list[int]]()
    firsts = []
    for row in rows:
        x, y = world.centre(row)
        others = huddles.setdefault((y // TILE, at.facing[row], _SIGHTED.item(at.mood[row])), [])
        if all(abs(x - other) > HUDDLE for other in others):
            others.append(x)
            firsts.append(row)
    return firsts


def _watchful(frame: ViewFrame, rows: Rows) -> Rows:
    """In a crowd, only those that can see, and of those the ones in view if there are enough."""
    if rows.size <= MOST_CONES:
        return rows
    world = frame.world
    rows = rows[_SIGHTED.take(world.columns["mood"].take(rows))]
    in_view = world.within(rows, *frame.view.topleft, *frame.view.bottomright)
    return in_view if in_view.size >= MOST_CONES else rows


@lru_cache(maxsize=1024)
def _area(shape: Cone) -> Box:
    reach = shape.reach
    ends = [(x * reach // UNIT, y * reach // UNIT) for x, y in (shape.upper, shape.lower)]
    ends += filter(shape.contains, ((reach, 0), (-reach, 0), (0, reach), (0, -reach)))
    xs, ys = zip((0, 0), *ends, strict=True)
    low = [max((min(values) - 2) // SNAP * SNAP, -reach) for values in (xs, ys)]
    high = [min((max(values) + 2) // SNAP * SNAP + SNAP, reach + 1) for values in (xs, ys)]
    return low[0], low[1], high[0], high[1]


def _picture(shape: Cone, blockers: tuple[Box, ...], colour: Colour) -> Surface:
    shades = _unobstructed(shape)
    if blockers:
        shades = shades * unblocked(_area(shape), blockers).view(np.uint8)
    return translucent(shades, _ramp(colour), ALPHA)


@lru_cache(maxsize=128)
def _unobstructed(shape: Cone) -> Shades:
    (left, top, right, bottom), reach = (area := _area(shape)), shape.reach
    shades = disc(reach, STEPS)[top + reach : bottom + reach, left + reach : right + reach]
    within: Shades = shades * shape.spans(*axes(area)).view(np.uint8)
    return within


_small, _large = lru_cache(maxsize=512)(_picture), lru_cache(maxsize=16)(_picture)


@lru_cache
def _ramp(colour: Colour) -> list[Colour]:
    red, green, blue = colour
    fading = [(red * n // 16, green * n // 16, blue * n // 16) for n in (16, 14, 12, 11)]
    return [*fading, WHITE if colour == LILAC else colour]
