"""Patterns of stones, bricks and plates, which ground and backdrop shade one piece at a time.

Every pattern tiles with a period of one chunk, and says for each pixel where the centre of its
piece is. A piece is as bright as the place of its centre, so light falls off stone by stone.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from game.render.terrain.canvas import looked_up
from game.render.terrain.noise import Bytes, Ints, Mask, clouds, scramble, static
from game.render.terrain.survey import CHUNK_PIXELS as SIZE

GRAIN = 4  # pixels to a point of the lattice on which brightness is worked out
BORDER = 16  # points of lattice on each side of a chunk
LATTICE = SIZE // GRAIN + 2 * BORDER
JOINT, SHADE, FACE, LIGHT = range(4)
WEAR_REPEATS = 5, 3  # chunks, across and down
_BANDS = 4


class Masonry:
    """Tones, and the piece that each pixel belongs to.

    In WebAssembly `bytes.translate` is ten times as fast as numpy's `take`, but wants indices that
    fit a byte. So pieces are numbered afresh in each of a few bands of rows.
    """

    def __init__(self, tones: Bytes, centres: Ints) -> None:
        self.tones = tones  # JOINT, SHADE, FACE or LIGHT
        self.centres = centres  # for each pixel, an index into the flattened lattice
        self._tones = tones.ravel().view(np.uint64)
        self._bands: list[bytes] = []
        self._pieces = np.zeros((_BANDS, 256), np.intp)
        for band, pieces in zip(centres.reshape(_BANDS, -1), self._pieces, strict=True):
            numbers = np.zeros(LATTICE * LATTICE, np.uint8)
            numbers[band] = 1
            used = numbers.nonzero()[0]
            pieces[: len(used)], numbers[used] = used, range(len(used))
            self._bands.append(numbers[band].tobytes())

    def shaded(self, shades: Sequence[str], levels: Bytes) -> Bytes:
        """Colour each piece with the four codes in `shades` that its level selects."""
        tables = levels.take(self._pieces) * np.uint8(4)
        firsts = b"".join(map(bytes.translate, self._bands, map(bytes, tables)))
        choices = np.frombuffer(firsts, np.uint64) + self._tones  # eight pixels at a time
        return looked_up(choices.view(np.uint8).reshape(SIZE, SIZE), "".join(shades).encode())


@cache
def courses(heights: tuple[int, ...], widths: tuple[int, ...], pitted: int = 0) -> Masonry:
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


@cache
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
    for dy, dx in product((-1, 0, 1), repeat=2):
        shifted = np.ix_((np.arange(rows) + dy) % rows, (np.arange(columns) + dx) % columns)
        px = nudge_x[shifted].repeat(across, 1) + (across // 2 + dx * across - x % across)
        py = nudge_y[shifted].repeat(down, 0) + (down // 2 + dy * down - x % down)[:, None]
        # Distance in the high bits, so that the minimum carries its offset along with it.
        sideways, upright = px * px << 14 | px + 64 << 7, py * py << 14 | py + 64
        np.minimum(nearest, sideways.repeat(down, 0) + upright.repeat(across, 1), out=nearest)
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
    """Patchy noise from 0 to 15 over the lattice of a chunk. It carries on into the next."""
    step = SIZE // GRAIN
    left, top = column % WEAR_REPEATS[0] * step, row % WEAR_REPEATS[1] * step
    return _wear()[top : top + LATTICE, left : left + LATTICE]


@cache
def _wear() -> Bytes:
    width, height = (chunks * SIZE // GRAIN for chunks in WEAR_REPEATS)
    patches = clouds(width, height, 16, 12) // 3 * 2 + static(width, height, 5) // 3
    return np.tile(patches >> 4, (2, 2))
