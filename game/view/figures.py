"""Draws every thing in view. Their states are read in columns, and their looks are cached."""

from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.assets.palette import Colour
from game.sim.things.pickups import goal_met
from game.sim.units import DEGREE, SUB_BITS
from game.sim.world import BODY, COLUMNS, FLOOR, HERO, THINKS, Rows, World
from game.stage.fields import TILE
from game.stage.model import Theme
from game.stage.things import Enemy
from game.stage.tilemap import OVERLAY
from game.view import sprites
from game.view.frame import Frame
from game.view.looks import PITCH_STEP, SETTLED, Part, State, has_barrel, look

CROWD = 256  # with more rows than this in view, those hidden behind others are left out
CROWD_CELL = 8  # pixels
MOST_GLOWS = 16
MOST_FLOODS = 8
COOLANT_SHADES = "wwwzzk88"  # a flood in the vaults is as pink as their lava
GLOW_RADIUS = 20
WARNING_TICKS = 30

SCENERY, FIXTURE, BLOCK, PICKUP, ENEMY, SHOT, FLOOD = range(7)
_LAYERS = {
    "decal": SCENERY, "trigger": SCENERY,
    "door": BLOCK, "elevator": BLOCK, "crate": BLOCK, "crumbling": BLOCK, "breakable": BLOCK,
    "trinket": PICKUP, "intel": PICKUP, "key": PICKUP, "shot": SHOT, "flood": FLOOD,
}  # fmt: skip
# The columns that a `State` is made from, in its order.
_SHOWN = np.array(
    [
        COLUMNS.index(name)
        for name in ("changed_at", "value", "due", "pitch", "vx", "contact", *State._fields[6:-1])
    ],
    np.intp,
)
_PACKED = np.dtype((np.void, 4 * len(_SHOWN)))  # a row of them as bytes, which are quick to look up

Blits = list[tuple[Surface, tuple[int, int]]]


class Arrangement(NamedTuple):
    """A frame's pictures and their places. Shadow goes between scenery and the rest."""

    scenery: Blits
    glows: Blits
    things: Blits

    def draw_things(self, surface: Surface) -> None:
        surface.fblits(self.glows, pygame.BLEND_RGB_ADD)
        surface.fblits(self.things)


class Figures:
    def __init__(self, world: World, theme: Theme = "streets") -> None:
        self._coolant = theme == "vaults"
        tags = [thing.tag for thing in world.things]
        self._layer = np.array([_LAYERS.get(tag, FIXTURE) for tag in tags], np.int32)
        self._enemy = np.array([isinstance(thing, Enemy) for thing in world.things])
        self._layer[self._enemy] = ENEMY
        bumpers, barrels = [tag == "bumper" for tag in tags], [*map(has_barrel, world.things)]
        self._kinds = np.array([self._enemy, bumpers, barrels], np.int32)
        self._vital = self._enemy | (self._layer == BLOCK)
        self._vital |= np.array([tag in ("laser", "shot") for tag in tags])
        self._has_floods = "flood" in tags
        self._shown = _SHOWN[:, None] * len(tags)  # where each column starts in the table

        @lru_cache(maxsize=4096)
        def cached_look(row: int, state: bytes, goal_met: bool) -> tuple[Part, ...]:
            return look(world, row, State._make([*memoryview(state).cast("i"), goal_met]))

        self._look = cached_look

    def looks(self, world: World, rows: Rows) -> list[tuple[Part, ...]]:
        # One gather and one conversion: with few rows, each numpy call costs more than its work.
        columns = world.table.ravel()[self._shown + rows]
        changed, value, due, pitch, vx, contact = columns[:6]
        tick, (enemy, bumper, barrel) = world.status.tick, self._kinds.take(rows, 1)
        changed += (value - changed) * bumper
        changed[:] = np.where((changed == 0) | enemy, SETTLED, np.minimum(tick - changed, SETTLED))
        value *= enemy
        # What no look would show is zeroed, so that it cannot miss the cache.
        due[:] = (due > tick) & (due <= tick + WARNING_TICKS) > enemy
        pitch *= barrel
        pitch += PITCH_STEP * DEGREE // 2
        pitch //= PITCH_STEP * DEGREE
        vx[:] = vx != 0
        contact[:] = contact & FLOOR == 0 if tick else 0  # nothing has landed before the first tick
        states = columns.T.copy().view(_PACKED).ravel().tolist()
        return [*map(self._look, rows.tolist(), states, repeat(goal_met(world)))]

    def arrange(self, frame: Frame, rows: Rows | None = None) -> Arrangement:
        """These rows, or else all in view, but never the hero."""
        rows = frame.visible if rows is None else rows
        rows = rows[rows != HERO]
        rows = rows[self._layer[rows].argsort(kind="stable")]
        if rows.size > CROWD:
            rows = self._thinned(frame, rows)
        tick, arranged = frame.tick, Arrangement([], [], [])
        scenery, glows, things = arranged
        columns = rows, self._layer.take(rows), frame.x.take(rows), frame.y.take(rows)
        places = zip(*(column.tolist() for column in columns), strict=True)
        for (row, layer, x, y), parts in zip(places, self.looks(frame.world, rows), strict=True):
            blits = scenery if layer == SCENERY else things
            for frames, ticks, across, down, glow in parts:
                picture = frames[(tick // ticks + row) % len(frames)]
                blits.append((picture, (x + across, y + down)))
                if glow and len(glows) < MOST_GLOWS:
                    centre = x + across + picture.width // 2, y + down + picture.height // 2
                    glows.append((halo(glow), (centre[0] - GLOW_RADIUS, centre[1] - GLOW_RADIUS)))
        return arranged

    def draw_floods(self, frame: Frame) -> None:
        """In front of whoever is in them."""
        if not self._has_floods:
            return
        surface, wave = frame.surface, sprites.find("flood").frame(frame.tick)
        pattern = sprites.find("flood", "depths").frame()
        if self._coolant:
            wave, pattern = (sprites.in_shades(art, COOLANT_SHADES) for art in (wave, pattern))
        depths = sprites.tiled(pattern, *surface.get_rect().inflate(pattern.size).size)
        for row in frame.nearest(frame.visible[self._layer[frame.visible] == FLOOD], MOST_FLOODS):
            box = frame.box(row).inflate(0, 2).move(0, -1)
            shown = box.clip(surface.get_rect())
            if body := shown.clip(box.move(0, wave.height)):
                x, y = body.left - box.left, body.top - box.top + frame.tick // 6
                surface.blit(depths, body, (x % pattern.width, y % pattern.height, *body.size))
            first = box.left + (shown.left - box.left) // TILE * TILE
            surface.fblits((wave, (x, box.top)) for x in range(first, shown.right, TILE))

    def vital(self, frame: Frame) -> NDArray[np.bool_]:
        """Which of the visible rows can kill or be stood on, and are not behind overlay."""
        world, rows = frame.world, frame.visible
        x, y = ((column[rows] >> SUB_BITS) // TILE for column in (world.x, world.y))
        covered = world.cells.take(y * world.grid.width + x, mode="clip") & OVERLAY
        vital: NDArray[np.bool_] = self._vital[rows] & (covered == 0)
        return vital

    def _thinned(self, frame: Frame, rows: Rows) -> Rows:
        """Of the fixtures, the bodies and the large things at each place, the one in front."""
        world, (width, height) = frame.world, frame.view.size
        across, down = width // CROWD_CELL + 1, height // CROWD_CELL + 1
        x = np.clip((frame.x[rows] + (world.width[rows] >> 1)) // CROWD_CELL, 0, across - 1)
        y = np.clip((frame.y[rows] + world.height[rows] - 1) // CROWD_CELL, 0, down - 1)
        large = world.width[rows] + world.height[rows] > 3 * TILE
        moves = world.flags[rows] & (BODY | THINKS) != 0
        front = np.full((3, down, across), -1, np.int32)
        front[np.where(large, 2, moves), y, x] = np.arange(rows.size, dtype=np.int32)
        kept: Rows = rows[np.sort(front[front >= 0])]
        return kept


@cache
def halo(colour: Colour) -> Surface:
    """Soft light, to be added to the picture."""
    surface = Surface((2 * GLOW_RADIUS, 2 * GLOW_RADIUS))
    for step, strength in enumerate((5, 10, 17, 26)):
        shade = [channel * strength // 128 for channel in colour]
        pygame.draw.circle(surface, shade, (GLOW_RADIUS, GLOW_RADIUS), GLOW_RADIUS - 3 * step)
    return surface
