"""Chance that depends on place alone, so that scenery never changes between two looks at it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Ints = NDArray[np.int32]

_ACROSS, _DOWN, _STIR = 0x9E3779B1, 0x85EBCA77, 0x2C1B3C6D
_WORD = 0xFFFFFFFF


def scramble(x: int, y: int, salt: int = 0) -> int:
    """Sixteen well-mixed bits."""
    mixed = (x * _ACROSS + y * _DOWN + (salt + 1) * _STIR) & _WORD
    return ((mixed ^ mixed >> 15) * _STIR & _WORD) >> 16


def scramble_grid(left: int, top: int, width: int, height: int, salt: int) -> NDArray[np.uint32]:
    """Thirty-two well-mixed bits for each point of a rectangle."""
    xs = np.arange(left, left + width, dtype=np.int32).view(np.uint32) * np.uint32(_ACROSS)
    ys = np.arange(top, top + height, dtype=np.int32).view(np.uint32) * np.uint32(_DOWN)
    mixed: NDArray[np.uint32] = xs + (ys + np.uint32((salt + 1) * _STIR & _WORD))[:, None]
    for _ in range(2):
        mixed ^= mixed >> 15
        mixed *= np.uint32(_STIR)
    return mixed


def static(width: int, height: int, salt: int = 0) -> Bytes:
    """White noise."""
    return (scramble_grid(0, 0, width, height, salt) >> 24).astype(np.uint8)


def clouds(width: int, height: int, across: int, down: int, salt: int = 0) -> Bytes:
    """Smooth noise that tiles, with features `across` by `down` pixels, which divide its size."""
    knots = static(width // across, height // down, salt)
    return _stretched(_stretched(knots.T, across).T, down)


def _stretched(knots: Bytes, step: int) -> Bytes:
    eased = [round(255 * (i / step) ** 2 * (3 - 2 * i / step)) for i in range(step)]
    weight = np.array(eased, np.uint16)[:, None]
    rows = knots[:, None].astype(np.uint16)
    blend = rows * (255 - weight) + np.concatenate((rows[1:], rows[:1])) * weight
    return (blend >> 8).astype(np.uint8).reshape(-1, knots.shape[1])


@cache
def bayer(width: int, height: int) -> Bytes:
    """Thresholds from 0 to 15 for ordered dithering."""
    cell = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.uint8)
    return np.tile(cell, (height // 4 + 1, width // 4 + 1))[:height, :width]
