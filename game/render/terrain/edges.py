"""Trim: a strip of text art wrapped along the edges of a shape, whatever their slope."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.formats.fields import TILE
from game.render.terrain.board import REACH
from game.render.terrain.canvas import HOLE, NOTHING, Canvas, art
from game.render.terrain.noise import Bytes, Mask, scramble
from game.render.terrain.survey import CHUNK_PIXELS, Survey

SHEET = CHUNK_PIXELS + 2 * TILE  # a chunk is painted with a tile to spare on each side
INSIDE = np.s_[TILE:-TILE, TILE:-TILE]
OVERHANG = 2  # the first rows of a strip for a top or a bottom stick out of the shape

_INWARD = {"left": 1, "right": -1, "bottom": -SHEET, "top": SHEET}
_NOTHING = np.array(NOTHING, np.uint8)


def stamp_tile(sheet: Canvas, picture: Canvas, x: int, y: int) -> None:
    """At a column and a row of the survey."""
    sheet.stamp(picture, (x - REACH + 1) * TILE, (y - REACH + 1) * TILE)


def trim(sheet: Canvas, shape: Mask, survey: Survey, theme: str, prefix: str) -> None:
    """Draw a theme's four strips around `shape`. Sides go first, so that tops lie over them."""
    inside, pixels = shape.ravel(), sheet.pixels.ravel()
    changes = {step: _changes(inside, step) for step in (1, SHEET)}
    for side, inward in _INWARD.items():
        step = abs(inward)
        upright = step == 1
        overhang = 0 if upright else OVERHANG
        strip = _strip(theme, prefix + side, overhang)
        edge = changes[step] + max(inward, 0)
        edge = edge[inside[edge] & _reaching(inward, strip.shape[1] - overhang)[edge]]
        if upright:  # the steps of a ramp belong to its top
            edge = edge[~inside.take(edge + SHEET - inward, mode="clip")]
        if not len(edge):
            continue
        along = edge // SHEET + survey.top * TILE if upright else edge % SHEET + survey.left * TILE
        codes = strip.take((along - TILE) % len(strip), 0)
        depths = np.arange(-overhang, strip.shape[1] - overhang)
        places = edge[:, None] + depths * inward
        drawn = (codes != _NOTHING) & (inside[places] == (depths >= 0))
        pixels[places[drawn]] = codes[drawn]


@cache
def _reaching(inward: int, depth: int) -> Mask:
    """The pixels of a sheet from which a strip reaches its chunk."""
    chunk = np.zeros((SHEET, SHEET), np.bool_)
    chunk[INSIDE] = True
    return np.roll(chunk.ravel(), OVERHANG * inward) | np.roll(chunk.ravel(), -depth * inward)


def _changes(inside: Mask, step: int) -> NDArray[np.intp]:
    """The pixels that differ from the one so much further on, compared eight at a time."""
    later = np.concatenate((inside[step:], inside[-step:]))
    return (inside.view(np.uint64) ^ later.view(np.uint64)).view(np.bool_).nonzero()[0]


@cache
def _strip(theme: str, name: str, overhang: int) -> Bytes:
    """A row for each step along an edge, from the outside in. Gaps at the outside bite into it."""
    frames = art(theme, name)
    # Shuffled, so that no rhythm shows. The first frame is the plain one, and comes up most.
    order = [
        max(scramble(step, 0) % (len(frames) * 3 // 2) - len(frames) // 2, 0) for step in range(37)
    ]
    strips = np.array([frame.pixels.T for frame in frames])
    inner = strips[..., overhang:]
    inner[np.logical_and.accumulate(inner == NOTHING, axis=2)] = ord(HOLE)
    return strips.take(order, 0).reshape(-1, strips.shape[2])
