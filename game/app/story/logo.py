"""The logo: slanted, bevelled letters, with a wire that runs off into nothing."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.assets import palette as ink
from game.render import font
from game.render.textart import blank, quick

Mask = NDArray[np.bool_]  # indexed [x, y]
Outline = tuple[int, ...]  # x, y, x, y...

HEIGHT, ADVANCE, DEPTH = 34, 37, 4
SLANT = 5  # rows for each pixel of lean
MARGIN = 8
WIDEST = 236

# Each letter is a shape, then alternately holes in it and shapes in those.
LETTERS: dict[str, tuple[Outline, ...]] = {
    "N": ((0, 0, 9, 0, 23, 18, 23, 0, 32, 0, 32, 33, 23, 33, 9, 15, 9, 33, 0, 33),),
    "U": ((0, 0, 9, 0, 9, 23, 11, 25, 21, 25, 23, 23, 23, 0, 32, 0, 32, 26, 25, 33, 7, 33, 0, 26),),
    "L": ((0, 0, 9, 0, 9, 23, 11, 25, 32, 25, 32, 33, 7, 33, 0, 26),),
    "R": (
        (0, 0, 25, 0, 32, 7, 32, 16, 26, 22, 32, 30, 32, 33, 23, 33, 15, 23, 9, 23, 9, 33, 0, 33),
        (10, 8, 21, 8, 22, 9, 22, 14, 21, 15, 10, 15),
    ),
    "O": (
        (7, 0, 25, 0, 32, 7, 32, 26, 25, 33, 7, 33, 0, 26, 0, 7),
        (10, 8, 22, 8, 24, 10, 24, 23, 22, 25, 10, 25, 8, 23, 8, 10),
        (22, 6, 26, 8, 10, 27, 6, 25),
    ),
    "T": ((0, 0, 32, 0, 32, 8, 21, 8, 21, 33, 11, 33, 11, 8, 0, 8),),
    "E": (
        (7, 0, 32, 0, 32, 7, 9, 7, 9, 13, 26, 13, 26, 20, 9, 20, 9, 26, 32, 26, 32, 33, 0, 33,
         0, 7),
    ),
}  # fmt: skip

# From the top of a letter to its foot, then its bevel, and the two tones of its side.
GREEN = ("yllllllllllllglglggggggggggqgqgqqg", "8", "q", "a")
CHROME = ("8888887878777777c7ccdetetttttctccc", "8", "e", "a")


@font.cached(2)
def logo(title: str) -> Surface:
    """Our own name is drawn by hand. A maker's is set in the pixel font, and dressed alike."""
    if title != "Null Route":
        return _maker_logo(title)
    null, route = _dress(_word("NULL"), GREEN), _dress(_word("ROUTE"), CHROME)
    surface = blank(route.width, 2 * HEIGHT + 2 * MARGIN + 7)
    _wire(surface, null.width - 14, MARGIN + 13)
    surface.blit(null, (4, 0))
    surface.blit(route, (0, HEIGHT + 7))
    return quick(surface)


def _maker_logo(title: str) -> Surface:
    scale = 4 if font.width(title.upper()) <= 2 * WIDEST // 5 else 2
    lines = []
    for line in font.wrap(title.upper(), WIDEST // scale)[:3]:
        letters = font.render(line or " ", ink.WHITE, scale=scale)
        stencil = Surface(letters.size)
        stencil.blit(letters)
        lines.append(_dress(pygame.surfarray.array_red(stencil) > 0, GREEN))
    pitch = 10 * scale
    surface = blank(max(line.width for line in lines), pitch * (len(lines) - 1) + lines[0].height)
    for number, picture in enumerate(lines):
        surface.blit(picture, ((surface.width - picture.width) // 2, number * pitch))
    return quick(surface)


def _word(word: str) -> Mask:
    stencil = Surface((ADVANCE * len(word), HEIGHT))
    for place, letter in enumerate(word):
        for depth, outline in enumerate(LETTERS[letter]):
            corners = zip(outline[::2], outline[1::2], strict=True)
            points = [(x + place * ADVANCE, y) for x, y in corners]
            pygame.draw.polygon(stencil, "black" if depth % 2 else "white", points)
    return pygame.surfarray.array_red(stencil) > 0


def _dress(upright: Mask, shades: tuple[str, str, str, str]) -> Surface:
    bands, bevel, side, far_side = shades
    width, height = upright.shape
    face = np.zeros((width + height // SLANT + 2 * MARGIN, height + 2 * MARGIN), np.bool_)
    for y in range(height):
        lean = MARGIN + (height - 1 - y) // SLANT
        face[lean : lean + width, MARGIN + y] = upright[:, y]
    pixels = np.full((*face.shape, 3), ink.CLEAR, np.uint8)
    body = face.copy()
    for depth in range(DEPTH, 0, -1):
        layer = _moved(face, depth // 2, depth)
        pixels[layer] = ink.CODES[side if depth <= DEPTH // 2 else far_side]
        body |= layer
    rim = _moved(body, 1, 0) | _moved(body, -1, 0) | _moved(body, 0, 1) | _moved(body, 0, -1)
    pixels[(rim | _moved(rim, 1, 1)) & ~body] = ink.INK
    for y in range(height):
        pixels[face[:, MARGIN + y], MARGIN + y] = ink.CODES[bands[y * len(bands) // height]]
    pixels[face & ~(_moved(face, 0, 1) & _moved(face, 1, 0))] = ink.CODES[bevel]
    surface = blank(*face.shape)
    pygame.surfarray.blit_array(surface, pixels)
    return surface


def _moved(mask: Mask, x: int, y: int) -> Mask:
    return np.roll(mask, (x, y), (0, 1))


def _wire(surface: Surface, x: int, y: int) -> None:
    path = [(x - 6, y + 16), (x + 12, y + 16), (x + 19, y + 9), (x + 19, y + 4)]
    cross = ((x + 16, y - 12), (x + 27, y - 1)), ((x + 27, y - 12), (x + 16, y - 1))
    for colour, spark, width in ((ink.INK, ink.INK, 6), (ink.LIME, ink.PINK, 3)):
        pygame.draw.lines(surface, colour, False, path, width - 1)
        for start, end in cross:
            pygame.draw.line(surface, spark, start, end, width + 1)
