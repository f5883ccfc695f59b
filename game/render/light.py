"""Shadow, and the lamps that undo it. What is drawn dark is where the hero is hidden."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.assets.palette import CLEAR, Colour
from game.engine.columns import LIGHT
from game.engine.sight import Box, Point
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import SHADOW
from game.render.frame import ViewFrame
from game.render.sightlines import Shades, Walls, as_rect, disc, translucent, unblocked
from game.render.textart import blank

PATCH = 8 * TILE  # shadow is drawn, and cached, in squares of this many pixels
LONGEST_LIGHT = 12 * TILE
MOST_LAMPS = 24  # the nearest
MOST_GLOWING = 120_000  # pixels of lamplight in a frame
DARK: Colour = (2, 3, 14)
DARK_ALPHA, LIGHT_ALPHA = 160, 44
WARM: list[Colour] = [(255, 240, 170), (240, 200, 120), (200, 150, 84), (150, 110, 66)]

Pool = tuple[Point, int, tuple[Box, ...]]  # of light: its centre, its radius and the walls in it


class Light:
    def __init__(self, world: World) -> None:
        self._world, self._walls = world, Walls(world.grid)
        self._shadow = world.cells & SHADOW != 0
        self._any_shadow = bool(self._shadow.any())
        self._pool = lru_cache(maxsize=256)(self._find_pool)
        self._patch = lru_cache(maxsize=96)(self._draw_patch)
        self._patches = lru_cache(maxsize=2)(self._find_patches)
        self._lamplight = lru_cache(maxsize=32)(_lamplight)
        self._drawn_on: Surface | None = None

    def draw(self, frame: ViewFrame) -> None:
        if frame.surface is not self._drawn_on:
            # SDL spoils a compressed, translucent picture when it meets a second surface.
            self._drawn_on = frame.surface
            for pictures in self._patch, self._patches, self._lamplight:
                pictures.cache_clear()
        lamps = tuple(frame.nearest(frame.near(LIGHT, LONGEST_LIGHT), MOST_LAMPS))
        revision, view, budget = self._world.grid.revision, frame.view, MOST_GLOWING
        if self._any_shadow:
            corners = (edge // PATCH for edge in (*view.topleft, *view.bottomright))
            patches = self._patches(*corners, tuple(sorted(lamps)), revision)
            frame.surface.fblits([(patch, frame.on_screen(at)) for patch, at in patches])
        for lamp in lamps:
            centre, radius, walls = self._pool(lamp, revision)
            place = _bounds(centre, radius)
            if budget > 0 and (shown := place.clip(view)):
                budget -= shown.width * shown.height
                frame.surface.blit(self._lamplight(radius, walls), frame.on_screen(place.topleft))

    def _find_pool(self, lamp: int, _revision: int) -> Pool:
        centre, radius = self._world.centre(lamp), self._world.at.shines[lamp]
        return centre, radius, self._walls.around(centre, _square(radius))

    def _find_patches(
        self, left: int, top: int, right: int, bottom: int, lamps: tuple[int, ...], revision: int
    ) -> list[tuple[Surface, Point]]:
        pools = [self._pool(lamp, revision) for lamp in lamps]
        found = []
        for y in range(max(top, 0) * PATCH, (bottom + 1) * PATCH, PATCH):
            for x in range(max(left, 0) * PATCH, (right + 1) * PATCH, PATCH):
                square = Rect(x, y, PATCH, PATCH)
                lit = tuple(pool for pool in pools if square.colliderect(_bounds(*pool[:2])))
                if patch := self._patch(x, y, lit):
                    found.append((patch, (x, y)))
        return found

    def _draw_patch(self, x: int, y: int, pools: tuple[Pool, ...]) -> Surface | None:
        tiles = self._shadow[y // TILE : (y + PATCH) // TILE, x // TILE : (x + PATCH) // TILE]
        if not tiles.any():
            return None
        dark = tiles.repeat(TILE, 0).repeat(TILE, 1)
        square = Rect(x, y, *dark.shape[::-1])
        for centre, radius, walls in pools:
            bounds = _bounds(centre, radius)
            if both := bounds.clip(square):
                dark[_slices(both, square)] &= _lit(radius, walls)[_slices(both, bounds)] == 0
        return _settled(dark.view(np.uint8), [DARK], DARK_ALPHA)


def _square(radius: int) -> Box:
    return -radius, -radius, radius + 1, radius + 1


def _bounds(centre: Point, radius: int) -> Rect:
    return as_rect(_square(radius)).move(centre)


def _slices(part: Rect, whole: Rect) -> tuple[slice, slice]:
    part = part.move(-whole.left, -whole.top)
    return slice(part.top, part.bottom), slice(part.left, part.right)


@lru_cache(maxsize=32)
def _lit(radius: int, walls: tuple[Box, ...]) -> Shades:
    lit: Shades = disc(radius, len(WARM)) * unblocked(_square(radius), walls)
    return lit


def _lamplight(radius: int, walls: tuple[Box, ...]) -> Surface:
    return _settled(_lit(radius, walls), [*WARM, WARM[-1]], LIGHT_ALPHA)  # no rim


def _settled(shades: Shades, colours: list[Colour], alpha: int) -> Surface:
    """Slower to make than `translucent`, and several times faster to blit."""
    surface = blank(*shades.shape[::-1])
    surface.blit(translucent(shades, colours, 255))
    surface.set_colorkey(CLEAR, pygame.RLEACCEL)
    surface.set_alpha(alpha, pygame.RLEACCEL)
    return surface
