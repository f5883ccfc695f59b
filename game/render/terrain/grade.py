"""From palette codes to the colours on screen: tinted by an accent, and lit.

One table holds every colour under every light, so lighting a picture is one lookup for each pixel.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.assets import palette
from game.assets.palette import CLEAR, CODES, Colour
from game.formats.fields import Accent
from game.render.terrain.canvas import NOTHING, looked_up
from game.render.terrain.noise import Bytes, Mask

BEHIND = 0x80  # added to the code of a pixel of scenery, which takes more of the accent
LUMA = 0.3, 0.59, 0.11
_STRENGTHS = 0, 0.17, 0.34, 0.55, 0.85, 1.2  # of each level of light
_COLOURS = [*CODES.values()]
_COUNT = len(_COLOURS)
_CLEAR = 2 * _COUNT  # the table's columns are solid colours, then scenery's, then this
_COLUMNS = bytes(
    [*CODES].index(code) + _COUNT * (byte >= BEHIND) if code in CODES else _CLEAR
    for byte in range(256)
    for code in [chr(byte % BEHIND)]
)
# How much of the accent each colour takes. Bright ones, which mean something, take none.
_SOLID_TINT = {"012ad": 0.55, "34e": 0.36, "56": 0.16, "su": 0.25}
_SCENERY_TINT = {"012ade": 0.9, "34": 0.7, "su": 0.45, "btw": 0.25}

Pixels = NDArray[np.uint32]


class Tint(NamedTuple):
    wall: Colour  # only its hue counts
    light: Colour  # of the palette


ACCENTS: dict[Accent, Tint] = {
    "amber": Tint((120, 76, 44), palette.AMBER),
    "ember": Tint((132, 52, 40), palette.ORANGE),
    "rose": Tint((116, 52, 84), palette.PINK),
    "teal": Tint((24, 84, 92), palette.CYAN),
    "cobalt": Tint((32, 68, 124), palette.BLUE),
    "ice": Tint((66, 88, 110), palette.MIST),
    "brass": Tint((88, 84, 40), palette.YELLOW),
    "bone": Tint((92, 82, 76), palette.SAND),
}


def light_of(colour: Colour, level: int) -> int:
    """A pixel of a light map, in which the greater is the brighter, and 0 is no light."""
    return level and level * _COUNT + _COLOURS.index(colour)


def behind(scenery: Bytes) -> Bytes:
    return looked_up(scenery, _BEHIND)


_BEHIND = bytes(NOTHING if byte <= NOTHING else byte | BEHIND for byte in range(256))


def graded(pixels: Bytes, light: Bytes, accent: Accent) -> Pixels:
    """A pixel's place in the table is its light, and then its colour, as the bytes of a number."""
    places = light.astype(np.intp)
    places.view(np.uint8)[:, 1 :: places.itemsize] = looked_up(pixels, _COLUMNS)
    return _table(accent).take(places, mode="wrap")


def cleared(pixels: Pixels, where: Mask) -> Pixels:
    return np.where(where, np.uint32(Surface((1, 1)).map_rgb(CLEAR)), pixels)


def as_surface(pixels: Pixels, *, holes: bool) -> Surface:
    surface = Surface(pixels.shape[::-1])
    surface.get_buffer().write(pixels.tobytes())
    if holes:
        surface.set_colorkey(CLEAR, pygame.RLEACCEL)
    return surface


@lru_cache(maxsize=len(ACCENTS))
def _table(accent: Accent) -> Pixels:
    plain, weights = np.array(_COLOURS * 2, np.float32), np.array(LUMA, np.float32)
    luma, wall = (plain * weights).sum(axis=1)[:, None], np.array(ACCENTS[accent].wall, np.float32)
    shares = [
        next((share for codes, share in tints.items() if code in codes), 0)
        for tints in (_SOLID_TINT, _SCENERY_TINT)
        for code in CODES
    ]
    unlit = plain + (luma * wall / (wall * weights).sum() - plain) * np.array(shares)[:, None]
    # What a surface gives back keeps its texture, but little of its hue, which would muddy a light.
    given = (1.35 * luma + 0.55 * plain + 16) * (1 - luma / 255) ** 1.5
    strengths = np.array(_STRENGTHS, np.float32)[:, None, None, None]
    lights = plain[:_COUNT, None] / 255
    lit = (unlit * (1 - strengths * (1 - lights) * 0.4) + given * lights * strengths).clip(0, 254)
    screen = Surface((1, 1))
    table = np.full((len(_STRENGTHS), _COUNT, _CLEAR + 1), screen.map_rgb(CLEAR), np.uint32)
    channels = lit.astype(np.uint32) << np.array(screen.get_shifts()[:3], np.uint32)
    table[..., :_CLEAR] = channels[..., 0] | channels[..., 1] | channels[..., 2]
    by_colour = np.zeros((_CLEAR + 1, 256), np.uint32)
    by_colour[:, : len(_STRENGTHS) * _COUNT] = table.reshape(-1, _CLEAR + 1).T
    return by_colour.ravel()
