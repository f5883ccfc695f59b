"""The one mover: sweeps any number of bodies against the tiles, an axis at a time.

A body meets the tiles with its two outermost columns of pixels, which is all that it takes for
bodies up to a tile wide. It never ends a move with either of them in anything solid.
"""

import numpy as np
from numpy.typing import NDArray

from game.engine.columns import CEILING, FLOOR, WALL
from game.engine.grid import IN_TILE, LANDING, TileGrid
from game.engine.scalars import ONE, SUB, ZERO, Ints, Rows, between, scalar
from game.engine.units import PIXEL

Mask = NDArray[np.bool_]

STEP = 4  # pixels that a body steps up, which is what carries it up ramps, or slips round a corner
# Longer moves are cut up: a stride on a ramp must fit in a step, and a fall in one lookup.
_ACROSS = scalar(-STEP * PIXEL), scalar(STEP * PIXEL)
_DOWN = scalar(-10 * PIXEL), scalar(10 * PIXEL)
# Against a floor or a wall on its right, a body rests at the far end of its pixel, so that the
# slightest further move touches again.
PIXEL_END = PIXEL - 1
_STEP, _KNEE, _CLING, _STEP_DOWN = map(scalar, (STEP, STEP + 1, 2 * STEP + 1, STEP * PIXEL))
_LANDING, _PIXEL_END = scalar(LANDING), scalar(PIXEL_END)
_SIDES = np.array([[0], [1]], np.int32)


def move(
    grid: TileGrid,
    x: Ints,
    y: Ints,
    width: Ints,
    height: Ints,
    dx: Ints,
    dy: Ints,
    lands: Mask,
    clings: Mask,
) -> tuple[Ints, Ints, Ints]:
    """Return the new `x` and `y`, and the FLOOR, WALL and CEILING bits of what each body met.

    Bodies with `lands` stop on one-way floors. Those with `clings` follow the ground down a step.
    """
    contact = np.zeros(len(x), np.int32)
    sides = (width - ONE) * _SIDES
    across = between(dx, *_ACROSS)
    down = between(dy, *_DOWN)

    new_x = _slide(grid, x, y, sides, height, across, contact)
    new_y = _fall(grid, new_x, y, sides, height, down, lands, clings, contact)
    if (rising := (new_y < y).nonzero()[0]).size:
        wedged = _rise(grid, rising, new_x, y, new_y, sides, height, contact)
        new_x[wedged], new_y[wedged] = x[wedged], y[wedged]
        contact[wedged] |= WALL

    if (fast := ((across != dx) | (down != dy)).nonzero()[0]).size:
        met = contact[fast]
        rest_x = (dx - across)[fast] * (met & WALL == 0)
        rest_y = (dy - down)[fast] * (met & (FLOOR | CEILING) == 0)
        boxes = new_x[fast], new_y[fast], width[fast], height[fast]
        new_x[fast], new_y[fast], last = move(
            grid, *boxes, rest_x, rest_y, lands[fast], clings[fast]
        )
        contact[fast] = last | (met & ~FLOOR)
    return new_x, new_y, contact


def _slide(
    grid: TileGrid, x: Ints, y: Ints, sides: Ints, height: Ints, dx: Ints, contact: Ints
) -> Ints:
    """Move sideways up to a wall. Whatever is no higher than a step is left for `_fall`."""
    new_x = x + dx
    columns = (new_x >> SUB) + sides
    room = grid.gap_below(columns, y >> SUB)
    if (hit := (room + _STEP < height).nonzero()[0]).size:
        old, left, span = x[hit], columns[0][hit], sides[1][hit]
        before_wall = ((((left + span) & ~IN_TILE) - span) << SUB) - 1
        after_wall = ((left | IN_TILE) + 1) << SUB
        new_x[hit] = np.where(
            dx[hit] > 0, np.maximum(old, before_wall), np.minimum(old, after_wall)
        )
        contact[hit] = WALL
    return new_x


def _fall(
    grid: TileGrid,
    x: Ints,
    y: Ints,
    sides: Ints,
    height: Ints,
    dy: Ints,
    lands: Mask,
    clings: Mask,
    contact: Ints,
) -> Ints:
    """Move vertically as far as the floor, which may be up to a step above the feet."""
    falling = dy >= ZERO
    knees = (y >> SUB) - _KNEE
    one_way = (lands & falling) * _LANDING
    room = grid.gap_below((x >> SUB) + sides, knees + height, one_way)
    floor = ((knees + room) << SUB) | _PIXEL_END
    new_y = y + dy + (clings & falling & (room <= _CLING)) * _STEP_DOWN
    contact |= (new_y >= floor) & falling
    np.minimum(new_y, floor, out=new_y)
    return new_y


def _rise(
    grid: TileGrid,
    rising: Rows,
    x: Ints,
    y: Ints,
    new_y: Ints,
    sides: Ints,
    height: Ints,
    contact: Ints,
) -> Rows:
    """Stop at ceilings. Return the bodies that stepped up to where they do not fit after all."""
    top = y[rising] >> SUB
    columns = (x[rising] >> SUB) + sides.take(rising, axis=1)
    ceiling = (top - grid.gap_above(columns, top - ONE)) << SUB
    wanted = new_y[rising]
    new_y[rising] = reached = np.maximum(wanted, ceiling)
    contact[rising[wanted < ceiling]] |= CEILING
    wedged: Rows = rising[grid.gap_below(columns, reached >> SUB) < height[rising]]
    return wedged
