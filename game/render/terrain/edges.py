"""Trim: a strip of text art wrapped along the edges of a shape, whatever their slope."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.formats.fields import TILE
from game.render.terrain.board import REACH
from game.render.terrain.canvas import HOLE, NOTHING, Canvas, art
from game.render.terrain.noise import Bytes, Mask, scramble
from game.render.terrain.survey import CHUNK_PIXELS, Survey
from game.render.textart import ArtError

SHEET = CHUNK_PIXELS + 2 * TILE  # a chunk is painted with a tile to spare on each side
INSIDE = np.s_[TILE:-TILE, TILE:-TILE]
OVERHANG = 2  # the first rows of a strip for a top or a bottom stick out of the shape

_INWARD = {"left": 1, "right": -1, "bottom": -SHEET, "top": SHEET}


def stamp_tiles(sheet: Canvas, tiles: Iterable[tuple[Canvas, int, int]]) -> None:
    """Each picture at a column and a row of the survey."""
    corner = (REACH - 1) * TILE
    sheet.image.fblits([(one.image, (x * TILE - corner, y * TILE - corner)) for one, x, y in tiles])


class Side(Struct):
    """A strip, ready to be laid along one side of shapes. Its rows are steps along an edge."""

    codes: Bytes
    # What lies under each code if it is to be drawn: 1 for the shape, 0 for the open, else never.
    ground: Bytes
    offsets: NDArray[np.intp]  # of each column, from the edge's pixel of the sheet
    useful: Mask  # the pixels of a sheet from which it reaches the chunk


def trim(sheet: Canvas, shape: Mask, survey: Survey, theme: str, prefix: str) -> None:
    """Draw a theme's four strips around `shape`. Sides go first, so that tops lie over them."""
    inside, pixels = shape.ravel(), sheet.pixels.ravel()
    changes = {step: _changes(inside, step) for step in (1, SHEET)}
    for name, inward in _INWARD.items():
        side, upright = _side(theme, prefix + name, inward), abs(inward) == 1
        edge = changes[abs(inward)] + max(inward, 0)
        edge = edge[inside[edge] & side.useful[edge]]
        if upright:  # the steps of a ramp belong to its top
            edge = edge[~inside[edge + (SHEET - inward)]]
        if not len(edge):
            continue
        along, first = (edge // SHEET, survey.top) if upright else (edge % SHEET, survey.left)
        steps = (along + (first - 1) * TILE) % len(side.codes)
        places = edge[:, None] + side.offsets
        drawn = inside.view(np.uint8)[places] == side.ground.take(steps, 0)
        pixels[places[drawn]] = side.codes.take(steps, 0)[drawn]


@cache
def _side(theme: str, name: str, inward: int) -> Side:
    overhang = 0 if abs(inward) == 1 else OVERHANG
    codes = _strip(theme, name, overhang)
    if codes.shape[1] > TILE:
        raise ArtError(f"{theme}, {name}: a strip can be {TILE} pixels deep at most")
    depths = np.arange(-overhang, codes.shape[1] - overhang)
    ground = np.where(codes == NOTHING, np.uint8(2), (depths >= 0).view(np.uint8))
    chunk = np.zeros((SHEET, SHEET), np.bool_)
    chunk[INSIDE] = True
    outer, inner = (np.roll(chunk.ravel(), -depth * inward) for depth in (depths[0], depths[-1]))
    return Side(codes, ground, depths * inward, outer | inner)


def _changes(inside: Mask, step: int) -> NDArray[np.intp]:
    """The pixels that differ from the one so much further on, compared eight at a time."""
    later = np.concatenate((inside[step:], inside[-step:]))
    return (inside.view(np.uint64) ^ later.view(np.uint64)).view(np.bool_).nonzero()[0]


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
