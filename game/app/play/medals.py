"""The marks, as medals. One not yet earned is an empty setting."""

from functools import cache

import pygame
from pygame import Surface

from game.assets import palette as ink
from game.formats.fields import as_time
from game.formats.run import Run
from game.render import font
from game.render.sprites import in_shades, mark
from game.render.textart import blank, quick
from game.saves.model import Best, Mark

SIZE = 19
NAMES: dict[Mark, str] = {
    "clear": "Cleared",
    "trinkets": "All trinkets",
    "intel": "All Intel",
    "unseen": "Never seen",
    "par": "Par time",
    "loot": "All loot",
    "terminals": "No terminal taken",
}


@cache
def medal(name: Mark, earned: bool) -> Surface:
    surface = blank(SIZE, SIZE)
    shape = [(5, 0), (13, 0), (18, 5), (18, 13), (13, 18), (5, 18), (0, 13), (0, 5)]
    inner = [(6, 2), (12, 2), (16, 6), (16, 12), (12, 16), (6, 16), (2, 12), (2, 6)]
    if name == "clear":
        badge = font.render("✓", ink.LIME, outline=True)
    else:
        badge = mark({"par": "clock", "trinkets": "trinket"}.get(name, name)).frame()
    if earned:
        pygame.draw.polygon(surface, ink.AMBER, shape)
        pygame.draw.lines(surface, ink.RUST, False, shape[2:7])
        pygame.draw.lines(surface, ink.YELLOW, False, shape[6:] + shape[:2])
        pygame.draw.polygon(surface, ink.DEEP, inner)
    else:
        pygame.draw.polygon(surface, ink.INK, shape)
        pygame.draw.polygon(surface, ink.STEEL, shape, 1)
        badge = in_shades(badge, "03445")
    surface.blit(badge, badge.get_rect(center=(SIZE // 2, SIZE // 2)))
    return quick(surface)


def best_time(best: Best | Run | None) -> str:
    return f"{as_time(best.ticks)}{' (assisted)' * best.assisted}" if best else "—"
