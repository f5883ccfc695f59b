"""Dust, sparks and debris. A burst is drawn once as a flip-book, so showing it costs one blit."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.assets.palette import CODES, Colour
from game.render import font
from game.render.frame import inside
from game.render.labels import move_clear
from game.render.textart import blank, quick, sheet

MAX_LIVE = 48
VARIANTS = 3
TICKS_A_PAGE = 2
_GOLDEN = 0.618034  # its multiples spread evenly, so that no random stream is needed


class Spray(NamedTuple):
    """Specks thrown from a point. They pass through `colours`, which are palette codes."""

    colours: str
    specks: int
    reach: int  # pixels
    ticks: int = 20
    size: int = 2
    fall: int = 0  # pixels, by the end
    heading: int = -90  # degrees, clockwise from the right
    spread: int = 360


class Ring(NamedTuple):
    """A widening circle: the look of a sound."""

    colours: str
    reach: int
    ticks: int = 14


class Puff(NamedTuple):
    """An animation from `sprites/effects.txt`."""

    name: str
    ticks: int


class Word(NamedTuple):
    """Text that floats up. If its place is out of view, it shows at the nearest edge."""

    text: str
    colour: Colour
    ticks: int = 56


Effect = Spray | Ring | Puff | Word


class Particles:
    def __init__(self) -> None:
        self._live: list[tuple[Effect, int, int, float, int]] = []
        self._added = 0

    def add(self, effect: Effect, x: int, y: int, now: float) -> None:
        self._added += 1
        self._live.append((effect, x, y, now, self._added % VARIANTS))
        del self._live[:-MAX_LIVE]

    def draw(
        self, surface: Surface, left: int, top: int, now: float, clear_of: Sequence[Rect] = ()
    ) -> None:
        self._live = [live for live in self._live if now - live[3] < live[0].ticks]
        words = [*clear_of]
        for effect, x, y, born, variant in self._live:
            age = max(0, int(now - born))
            if isinstance(effect, Word):
                page = font.render(effect.text, effect.colour, outline=True)
                y -= 14 + min(age, 20) // 2
            elif isinstance(effect, Puff):
                page = sheet("sprites/effects")[effect.name].frame(age, variant == 1)
            elif isinstance(effect, Ring):
                page = _ring(effect, age // TICKS_A_PAGE)
            else:
                page = _spray(effect, variant, age // TICKS_A_PAGE)
            box = page.get_rect(center=(x - left, y - top))
            if isinstance(effect, Word):
                box.clamp_ip(inside(surface))
                move_clear(box, words, surface)
                words.append(box)
            surface.blit(page, box)


def _slowing(progress: float) -> float:
    return 1 - (1 - progress) ** 3


@lru_cache(maxsize=256)
def _ring(ring: Ring, page: int) -> Surface:
    progress = (page + 1) * TICKS_A_PAGE / (ring.ticks + TICKS_A_PAGE)
    radius = round(ring.reach * _slowing(progress)) + 1
    surface = blank(2 * radius, 2 * radius)
    colour = CODES[ring.colours[int(progress * len(ring.colours))]]
    pygame.draw.circle(surface, colour, (radius, radius), radius, 2 if progress < 0.4 else 1)
    return quick(surface)


@lru_cache(maxsize=512)
def _spray(spray: Spray, variant: int, page: int) -> Surface:
    across, down = spray.reach + spray.size, spray.reach + spray.size + abs(spray.fall)
    surface = blank(2 * across, 2 * down)
    for speck in range(spray.specks):
        luck = (speck + 1 + variant * spray.specks) * _GOLDEN % 1
        progress = (page + 0.5) * TICKS_A_PAGE / spray.ticks / (0.6 + 0.4 * (luck * 7 % 1))
        if progress >= 1:
            continue
        angle = radians(spray.heading + spray.spread * ((speck + luck) / spray.specks - 0.5))
        distance = spray.reach * (0.4 + 0.6 * luck) * _slowing(progress)
        x = across + cos(angle) * distance
        y = down + sin(angle) * distance + spray.fall * progress**2
        size = max(1, round(spray.size * (1.2 - progress)))
        colour = CODES[spray.colours[int(progress * len(spray.colours))]]
        surface.fill(colour, (x - size // 2, y - size // 2, size, size))
    return quick(surface)
