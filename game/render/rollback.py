"""Rollback looks like a tape being wound back."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.assets.palette import ABYSS, CYAN, TEAL

TINT_ALPHA = 76
BANDS = (7, 3, 5), (11, 9, -3)  # of bad tracking: speed, height, and how far each slips


def draw_tape(surface: Surface, clock: int, calm: bool) -> None:
    """`calm` leaves out all that moves."""
    width, height = surface.get_size()
    surface.blit(_scan_lines(width, height))
    for speed, rows, slip in () if calm else BANDS:
        band = Rect(0, -clock * speed // 3 % height, width, rows)
        surface.set_clip(band)
        surface.scroll(slip, 0)
        surface.set_clip(None)
        for n in range(6):
            x = (clock * 53 + n * 97 + speed * 31) % width
            surface.fill(CYAN if n % 3 else TEAL, (x, band.top + n % rows, 4 + n * 5 % 14, 1))


@lru_cache(maxsize=1)
def _scan_lines(width: int, height: int) -> Surface:
    surface = Surface((width, height))
    surface.fill(ABYSS)
    for y in range(0, height, 2):
        surface.fill(TEAL, (0, y, width, 1))
    pygame.draw.rect(surface, CYAN, surface.get_rect(), 2)
    surface.set_alpha(TINT_ALPHA)
    return surface
