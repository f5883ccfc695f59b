"""A small paint box. A pixel is the byte of its palette code, so art never leaves the palette."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

import numpy as np
import pygame
from pygame import Surface, draw

from game.assets.palette import CLEAR, CLEAR_CODE, Colour
from game.render.terrain.noise import Bytes, Mask, bayer, scramble
from game.render.textart import PALETTE, sheet

NOTHING = ord(CLEAR_CODE)
HOLE = " "  # paints over what is there, and ends up see-through: a window in a wall

T = TypeVar("T")


class Canvas:
    """Pixels that numpy and pygame both draw on, with dice that always fall the same way.

    An animation is one function drawn for each `frame`, with the same `variant`.
    """

    def __init__(self, width: int, height: int, variant: int = 0, frame: int = 0) -> None:
        self.width, self.height, self.variant, self.frame = width, height, variant, frame
        codes = bytearray(CLEAR_CODE.encode()) * (width * height)
        self.pixels: Bytes = np.ndarray((height, width), np.uint8, codes)
        self.image = pygame.image.frombuffer(codes, (width, height), "P")
        self.image.set_palette(PALETTE)
        self.image.set_colorkey(NOTHING)
        self._dice = scramble(variant, width, height) + 1

    @classmethod
    def of(cls, pixels: Bytes) -> "Canvas":
        canvas = cls(pixels.shape[1], pixels.shape[0])
        canvas.pixels[...] = pixels
        return canvas

    def roll(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        self._dice = self._dice * 4093 % 262139  # small enough never to become a long integer
        return low + self._dice % (high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def vary(self, choices: Sequence[T]) -> T:
        """Like `pick`, but sure to differ from one variant to the next."""
        return choices[self.variant % len(choices)]

    def twinkle(self, choices: Sequence[T]) -> T:
        """Like `pick`, but anew in each frame."""
        return choices[scramble(self.roll(0, 999), self.frame) % len(choices)]

    def box(self, code: str, x: int, y: int, width: int = 1, height: int = 1) -> None:
        if width > 0 and height > 0:
            draw.rect(self.image, ord(code), (x, y, width, height))

    def outline(self, code: str, x: int, y: int, width: int, height: int, radius: int = 0) -> None:
        draw.rect(self.image, ord(code), (x, y, width, height), 1, radius)

    def bevel(self, codes: str, x: int, y: int, width: int, height: int) -> None:
        """A slab lit from the top left. `codes` are its lit edge, its face and its shaded edge."""
        self.box(codes[2], x, y, width, height)
        self.box(codes[0], x, y, width - 1, height - 1)
        self.box(codes[1], x + 1, y + 1, width - 2, height - 2)

    def rows(self, codes: str, x: int, y: int, width: int) -> None:
        """A line for each code, downward: a pipe lying down."""
        for step, code in enumerate(codes):
            if code != CLEAR_CODE:
                self.box(code, x, y + step, width, 1)

    def columns(self, codes: str, x: int, y: int, height: int = 1) -> None:
        """A line for each code, rightward: a pipe standing up."""
        for step, code in enumerate(codes):
            if code != CLEAR_CODE:
                self.box(code, x + step, y, 1, height)

    def line(self, code: str, *points: tuple[int, int], width: int = 1) -> None:
        draw.lines(self.image, ord(code), False, points, width)

    def shape(self, code: str, *points: tuple[int, int]) -> None:
        draw.polygon(self.image, ord(code), points)

    def disc(self, code: str, x: int, y: int, radius: int, rim: int = 0) -> None:
        draw.circle(self.image, ord(code), (x, y), radius, rim)

    def rings(self, x: int, y: int, *discs: tuple[str, int] | tuple[str, int, int]) -> None:
        """Discs around one centre, each a code, a radius and perhaps a rim."""
        for code, *size in discs:
            self.disc(code, x, y, *size)

    def oval(self, code: str, x: int, y: int, width: int, height: int, rim: int = 0) -> None:
        draw.ellipse(self.image, ord(code), (x, y, width, height), rim)

    def cable(self, code: str, left: int, right: int, y: int, sag: int) -> None:
        """A line that hangs between two points at the same height."""
        span = right - left
        self.line(code, *((left + span * i // 8, y + sag * i * (8 - i) // 16) for i in range(9)))

    def scatter(self, codes: str, x: int, y: int, width: int, height: int, count: int) -> None:
        for _ in range(count):
            self.box(self.pick(codes), x + self.roll(0, width - 1), y + self.roll(0, height - 1))

    def dither(self, code: str, x: int, y: int, width: int, height: int, cover: int = 8) -> None:
        """Paint `cover` sixteenths of a box."""
        area = np.s_[y : y + height, x : x + width]
        self.pixels[area][bayer(self.width, self.height)[area] < cover] = ord(code)

    def fill(self, code: str, where: Mask) -> None:
        np.copyto(self.pixels, ord(code), where=where)

    def where(self, code: str) -> Mask:
        found: Mask = self.pixels == ord(code)
        return found

    def swap(self, old: str, new: str) -> None:
        self.pixels[...] = recoloured(self.pixels, old, new)

    def rim(self, code: str, body: str, dx: int, dy: int) -> None:
        """Light the side of everything in colour `body` that faces (dx, dy)."""
        self.fill(code, self.where(body) & np.roll(self.where(CLEAR_CODE), (-dy, -dx), (0, 1)))

    def stamp(self, other: "Canvas", x: int, y: int) -> None:
        self.image.blit(other.image, (x, y))

    def surface(self, colours: Mapping[str, Colour] | None = None) -> Surface:
        """A finished copy that blits fast. Never write to it: it may be run-length encoded.

        `colours` stand in for those of the palette, from now on.
        """
        for code, colour in (colours or {}).items():
            self.image.set_palette_at(ord(code), colour)
        finished = Surface((self.width, self.height))
        self.image.set_colorkey(None)
        finished.blit(self.image)
        self.image.set_colorkey(NOTHING)
        if self.pixels.min() <= NOTHING:  # every colour's code is greater
            finished.set_colorkey(CLEAR, pygame.RLEACCEL)
        return finished


def codes_of(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


def looked_up(indices: Bytes, table: bytes) -> Bytes:
    """`table[indices]`, by the fastest route that WebAssembly has. The result is read-only."""
    return np.ndarray(indices.shape, np.uint8, indices.tobytes().translate(table.ljust(256)))


def recoloured(pixels: Bytes, old: str, new: str) -> Bytes:
    """Each code of `old` turned into the one at the same place in `new`."""
    return looked_up(pixels, bytes.maketrans(old.encode(), new.encode()))


@cache
def art(theme: str, name: str) -> tuple[Canvas, ...]:
    """The frames of a picture in a theme's text art."""
    grids = sheet(f"themes/{theme}")[name].grids
    return tuple(Canvas.of(codes_of("".join(grid)).reshape(len(grid), -1)) for grid in grids)
