"""The tiles around a chunk as the bits of one integer, so that a question about all is one sum.

Bit `x + y * SPAN` stands for a tile. In WebAssembly, this is ten times as fast as numpy is on so
small a grid.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from game.render.terrain.noise import Bytes, Mask

CHUNK = 8  # tiles along a side
REACH = 2 * CHUNK  # no tile has a say in the look of one further away than this
SPAN = CHUNK + 2 * REACH

Board = int


@cache
def box(left: int, top: int, right: int, bottom: int) -> Board:
    return sum((1 << right) - (1 << left) << y * SPAN for y in range(top, bottom))


@cache
def window(margin: int) -> Board:
    """The chunk, and so many tiles all round."""
    return box(REACH - margin, REACH - margin, SPAN - REACH + margin, SPAN - REACH + margin)


EVERYWHERE = window(REACH)
_ALL_BUT_LEFT, _ALL_BUT_RIGHT = box(1, 0, SPAN, SPAN), box(0, 0, SPAN - 1, SPAN)


def beside(board: Board, dx: int, dy: int) -> Board:
    """The tiles whose neighbour, a step away, is on the board."""
    step = dx + dy * SPAN
    moved = board >> step if step > 0 else board << -step
    return moved & (_ALL_BUT_RIGHT if dx > 0 else _ALL_BUT_LEFT if dx else EVERYWHERE)


def spread(board: Board) -> Board:
    """A board and its eight neighbours."""
    wide = board | beside(board, -1, 0) | beside(board, 1, 0)
    return wide | beside(wide, 0, -1) | beside(wide, 0, 1)


def places(board: Board) -> Iterator[tuple[int, int]]:
    """The row and column of each tile, from the last to the first."""
    while board:
        place = board.bit_length() - 1
        board ^= 1 << place
        yield divmod(place, SPAN)


def packed(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def unpacked(count: int, *boards: int) -> Bytes:
    """A 0 or a 1 for each of the first so many bits of each board."""
    data = b"".join([board.to_bytes(count // 8, "little") for board in boards])
    return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")


def mask_of(board: Board, margin: int) -> Mask:
    """The part of a board that is within `margin` tiles of the chunk."""
    part = slice(REACH - margin, SPAN - REACH + margin)
    return unpacked(SPAN * SPAN, board).view(np.bool_).reshape(SPAN, SPAN)[part, part]
