"""Shadow, less what lamps light. What is drawn dark is exactly where the hero is hidden."""

from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.assets.palette import CLEAR, Colour
from game.engine.sight import Box, Point
from game.formats.fields import TILE
from game.formats.tilemap import SHADOW, Cells
from game.render.frame import ViewFrame
from game.render.sightlines import Mask, Shades, axes, disc, square, translucent, unblocked
from game.render.terrain.pools import LAMPLIGHT, Pool, slices
from game.render.terrain.store import span_of
from game.render.textart import blank

PATCH = 8 * TILE  # shadow is drawn, and cached, in squares of this many pixels
DARK: list[Colour] = [(2, 3, 12), (12, 17, 36)]  # it is hatched, so no dark wall can pass for it
DARK_ALPHA = 168


class Shadow:
    def __init__(self, cells: Cells) -> None:
        self._shadow = cells & SHADOW != 0
        self._exists = bool(self._shadow.any())
        self._patch = lru_cache(maxsize=96)(self._draw_patch)
        self._patches = lru_cache(maxsize=2)(self._find_patches)

    def forget_pictures(self) -> None:
        self._patch.cache_clear()
        self._patches.cache_clear()

    def draw(self, frame: ViewFrame, lamps: tuple[Pool, ...]) -> None:
        if self._exists:
            left, top = frame.view.topleft
            patches = self._patches(*span_of(frame.view, PATCH), lamps)
            frame.surface.fblits([(patch, (x - left, y - top)) for patch, (x, y) in patches])

    def _find_patches(
        self, left: int, top: int, right: int, bottom: int, lamps: tuple[Pool, ...]
    ) -> list[tuple[Surface, Point]]:
        found, bounds = [], [lamp.bounds for lamp in lamps]
        for y in range(max(top, 0) * PATCH, (bottom + 1) * PATCH, PATCH):
            for x in range(max(left, 0) * PATCH, (right + 1) * PATCH, PATCH):
                near = Rect(x, y, PATCH, PATCH).collidelistall(bounds)
                if patch := self._patch(x, y, tuple(lamps[n] for n in near)):
                    found.append((patch, (x, y)))
        return found

    def _draw_patch(self, x: int, y: int, lamps: tuple[Pool, ...]) -> Surface | None:
        tiles = self._shadow[y // TILE : (y + PATCH) // TILE, x // TILE : (x + PATCH) // TILE]
        if not tiles.any():
            return None
        dark = tiles.repeat(TILE, 1).repeat(TILE, 0)
        area = Rect(x, y, *dark.shape[::-1])
        for lamp in lamps:
            if both := lamp.bounds.clip(area):
                unlit = _unlit(lamp.radius, lamp.walls)
                dark[slices(both, area)] &= unlit[slices(both, lamp.bounds)]
        shades = dark.view(np.uint8) * _hatching()[: area.height, : area.width]
        return settled(shades, DARK, DARK_ALPHA)


@cache
def _hatching() -> Shades:
    xs, ys = axes((0, 0, PATCH, PATCH))
    shades: Shades = ((xs + ys) % 4 == 0).astype(np.uint8) + np.uint8(1)
    return shades


@lru_cache(maxsize=32)
def _unlit(radius: int, walls: tuple[Box, ...]) -> Mask:
    unlit: Mask = (disc(radius, len(LAMPLIGHT)) == 0) | ~unblocked(square(radius), walls)
    return unlit


def settled(shades: Shades, colours: list[Colour], alpha: int) -> Surface:
    """Slower to make than `translucent`, and several times faster to blit."""
    surface = blank(*shades.shape[::-1])
    surface.blit(translucent(shades, colours, 255))
    surface.set_colorkey(CLEAR, pygame.RLEACCEL)
    surface.set_alpha(alpha, pygame.RLEACCEL)
    return surface
