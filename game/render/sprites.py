"""Finding a thing's art by its tag, and the ways in which a picture is stretched and turned.

Every result is cached and shared: do not draw on it.
"""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.assets.palette import CLEAR, CODES, INK, Colour
from game.formats.fields import Direction
from game.render.textart import Animation, blank, plain_copy, quick, sheet

_QUARTER_TURNS: dict[Direction, int] = {"up": 0, "left": 90, "down": 180, "right": 270}


def mark(name: str) -> Animation:
    return sheet("sprites/marks")[name]


@lru_cache(maxsize=1024)
def find(tag: str, *names: str) -> Animation:
    """The first of `names` in the tag's file, or else the file's first, or else a question mark."""
    animations = sheet(tag if "/" in tag else f"sprites/{tag}")
    for name in names:
        if name in animations:
            return animations[name]
    return next(iter(animations.values()), None) or mark("unknown")


@lru_cache(maxsize=128)
def stretched(picture: Surface, width: int, height: int) -> Surface:
    """Keep the outer quarters of a picture, and repeat its middle to reach the size."""
    surface = blank(width, height)
    for x, from_x, across in _slices(picture.width, width):
        for y, from_y, down in _slices(picture.height, height):
            surface.blit(picture, (x, y), Rect(from_x, from_y, across, down))
    return quick(surface)


def _slices(source: int, size: int) -> list[tuple[int, int, int]]:
    """Where each piece goes, where it comes from, and its length."""
    end = source // 4
    middle = source - 2 * end
    repeats = [(at, end, min(middle, size - end - at)) for at in range(end, size - end, middle)]
    return [(0, 0, end), *repeats, (size - end, source - end, end)]


@lru_cache(maxsize=256)
def tiled(picture: Surface, width: int, height: int) -> Surface:
    surface = blank(width, height)
    xs, ys = range(0, width, picture.width), range(0, height, picture.height)
    surface.fblits((picture, (x, y)) for x in xs for y in ys)
    return quick(surface)


@lru_cache(maxsize=64)
def band(picture: Surface, top: int, height: int) -> Surface:
    surface = blank(picture.width, height)
    surface.blit(picture, (0, -top))
    return quick(surface)


@lru_cache(maxsize=128)
def pointing(picture: Surface, direction: Direction) -> Surface:
    """Art that is drawn pointing up."""
    return quick(pygame.transform.rotate(plain_copy(picture), _QUARTER_TURNS[direction]))


@lru_cache(maxsize=1024)
def turned(picture: Surface, degrees: int, flip: bool) -> Surface:
    """Turned clockwise about its centre, then mirrored if asked, then outlined."""
    # Turning at four times the size keeps thin lines whole.
    large = pygame.transform.scale2x(pygame.transform.scale2x(plain_copy(picture)))
    large.set_colorkey(CLEAR)
    large = pygame.transform.rotate(large, -degrees)
    size = (large.width // 8 + 1) * 2, (large.height // 8 + 1) * 2
    centred = blank(4 * size[0], 4 * size[1])
    centred.blit(large, large.get_rect(center=centred.get_rect().move(-2, -2).center))
    return outlined(pygame.transform.flip(pygame.transform.scale(centred, size), flip, False), INK)


@lru_cache(maxsize=128)
def outlined(picture: Surface, colour: Colour) -> Surface:
    """A pixel larger on every side."""
    surface = blank(picture.width + 2, picture.height + 2)
    edge = silhouette(picture, colour)
    surface.fblits((edge, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2)))
    surface.blit(picture, (1, 1))
    return quick(surface)


@lru_cache(maxsize=128)
def silhouette(picture: Surface, colour: Colour) -> Surface:
    shape = pygame.mask.from_surface(plain_copy(picture))
    return quick(shape.to_surface(blank(*picture.size), setcolor=colour, unsetcolor=None))


@lru_cache(maxsize=128)
def resized(picture: Surface, wider: int, taller: int) -> Surface:
    size = picture.width + wider, picture.height + taller
    return quick(pygame.transform.scale(plain_copy(picture), size))


@lru_cache(maxsize=128)
def in_shades(picture: Surface, ramp: str) -> Surface:
    """Repainted by brightness in a ramp of palette codes, from dark to light."""
    surface = plain_copy(picture)
    with pygame.PixelArray(surface) as pixels:
        for colour in CODES.values():
            code = ramp[sum(colour) * len(ramp) // 768]
            # One step off the palette, so that no pixel is repainted twice.
            red, green, blue = CODES[code]
            pixels.replace(colour, (red ^ 1, green, blue))
    return quick(surface)
