"""Patterns of stones, bricks and plates, which ground and backdrop shade one piece at a time.

Every pattern tiles with a period of one chunk, and says for each pixel where the centre of its
piece is. A piece is as bright as the place of its centre, so light falls off stone by stone.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.view.terrain.canvas import codes_of
from game.view.terrain.noise import Bytes, Ints, Mask, clouds, scramble, static
from game.view.terrain.survey import CHUNK_PIXELS as SIZE

GRAIN = 4  # pixels to a point of the lattice on which brightness is worked out
BORDER = 16  # points of lattice on each side of a chunk
LATTICE = SIZE // GRAIN + 2 * BORDER
JOINT, SHADE, FACE, LIGHT = range(4)


class Masonry(NamedTuple):
    tones: Bytes  # JOINT, SHADE, FACE or LIGHT
    centres: Ints  # an index into the flattened lattice

    def shaded(self, shades: Sequence[str], levels: Bytes) -> Bytes:
        """Colour each piece with the four codes in `shades` that its level selects."""
        return codes_of("".join(shades)).take((levels * 4).take(self.centres) + self.tones)


def courses(heights: Sequence[int], widths: Sequence[int], pitted: int = 0) -> Masonry:
    """Rows of blocks, with joints that do not line up. `heights` repeat to fill a chunk."""
    xs, ys = np.zeros((2, SIZE, SIZE), np.int32)
    top = course = 0
    while top < SIZE:
        height = heights[course % len(heights)]
        start = left = -(course % 2) * widths[0] // 2 - 2 * (len(widths) > 1) * (course % 3)
        row: list[int] = []
        while left < start + SIZE:
            width = widths[scramble(left, top) % len(widths)]
            if start + SIZE - left - width < min(widths) // 2:
                width = start + SIZE - left
            row += [left + width // 2] * width
            left += width
        xs[top : top + height] = row[-start:] + [x + SIZE for x in row[:-start]]
        ys[top : top + height] = top + height // 2
        top, course = top + height, course + 1
    return _dressed(xs, ys, pitted, rounded=False)


def cobbles(across: int, down: int, jitter: int, pitted: int = 0) -> Masonry:
    """The cells around staggered points: boulders if `jitter` is large, hexagons if it is none."""
    x = np.arange(SIZE, dtype=np.int32)
    columns, rows = SIZE // across, SIZE // down
    nudge_x, nudge_y = (
        (static(columns, rows, salt).astype(np.int32) - 128) * jitter // 128 for salt in (1, 2)
    )
    nudge_x[::2] += across // 4
    nudge_x[1::2] -= across // 4
    nearest = np.full((SIZE, SIZE), 1 << 30, np.int32)
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            nudges = (np.roll(nudge, (-dy, -dx), (0, 1)) for nudge in (nudge_x, nudge_y))
            px, py = (nudge.repeat(across, 1).repeat(down, 0) for nudge in nudges)
            px += (x // across + dx) * across + across // 2 - x
            py += ((x // down + dy) * down + down // 2 - x)[:, None]
            # Distance in the high bits, so that the minimum carries its offset along with it.
            np.minimum(nearest, (px * px + py * py) << 14 | (px + 64) << 7 | py + 64, out=nearest)
    xs, ys = (nearest >> 7 & 127) - 64 + x, (nearest & 127) - 64 + x[:, None]
    return _dressed(xs, ys, pitted, rounded=jitter > 0)


def _dressed(xs: Ints, ys: Ints, pitted: int, *, rounded: bool) -> Masonry:
    """Cut joints between the pieces, and light their upper left edges."""
    piece = (xs & SIZE - 1) << 8 | ys & SIZE - 1
    joint: Mask = (piece != np.roll(piece, -1, 0)) | (piece != np.roll(piece, -1, 1))
    above, below = np.roll(joint, 1, 0), np.roll(joint, -1, 0)
    before, after = np.roll(joint, 1, 1), np.roll(joint, -1, 1)
    tones = np.full((SIZE, SIZE), FACE, np.uint8)
    tones[static(SIZE // 2, SIZE, 3).repeat(2, 1) < pitted] = SHADE
    if rounded:
        tones[below | after | np.roll(joint, (-2, -1), (0, 1)) | np.roll(joint, -3, 0)] = SHADE
        tones[above | np.roll(joint, (2, 1), (0, 1)) & ~below] = LIGHT
        joint |= (above | below) & (before | after) & np.roll(joint, (-1, -1), (0, 1))
    else:
        tones[below | after] = SHADE
        tones[above | before & ~below] = LIGHT
    tones[joint] = JOINT
    return Masonry(tones, (ys // GRAIN + BORDER) * LATTICE + xs // GRAIN + BORDER)


def wear(column: int, row: int) -> Bytes:
    """Patchy noise over the lattice of a chunk, which carries on into its neighbours'."""
    step = SIZE // GRAIN
    left, top = column % 5 * step, row % 3 * step
    return _wear()[top : top + LATTICE, left : left + LATTICE]


@cache
def _wear() -> Bytes:
    width, height = 5 * SIZE // GRAIN, 3 * SIZE // GRAIN
    patches = clouds(width, height, 16, 12) // 3 * 2 + static(width, height, 5) // 3
    return np.tile(patches, (2, 2))
