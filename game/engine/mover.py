"""The one mover: sweeps any number of bodies against the tiles, an axis at a time.

A body meets the tiles with its two outermost columns of pixels, which is all that it takes for
bodies up to a tile wide. It never ends a move with either of them in anything solid.
"""

from typing import NamedTuple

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


class Mover(NamedTuple):
    """Some bodies, with a value for each in every array."""

    grid: TileGrid
    width: Ints
    height: Ints
    lands: Mask  # stops on one-way floors
    clings: Mask  # follows the ground down a step

    def move(self, x: Ints, y: Ints, dx: Ints, dy: Ints) -> tuple[Ints, Ints, Ints]:
        """Return the new `x` and `y`, and the FLOOR, WALL and CEILING bits of what each met."""
        contact = np.zeros(len(x), np.int32)
        sides = (self.width - ONE) * _SIDES
        across, down = between(dx, *_ACROSS), between(dy, *_DOWN)

        new_x = self._slide(x, y, sides, across, contact)
        new_y = self._fall(new_x, y, sides, down, contact)
        if (rising := (new_y < y).nonzero()[0]).size:
            wedged = self._rise(rising, new_x, y, new_y, sides, contact)
            new_x[wedged], new_y[wedged] = x[wedged], y[wedged]
            contact[wedged] |= WALL

        if (fast := ((across != dx) | (down != dy)).nonzero()[0]).size:
            met = contact[fast]
            rest_x = (dx - across)[fast] * (met & WALL == 0)
            rest_y = (dy - down)[fast] * (met & (FLOOR | CEILING) == 0)
            size = self.width[fast], self.height[fast]
            onward = Mover(self.grid, *size, self.lands[fast], self.clings[fast])
            new_x[fast], new_y[fast], last = onward.move(new_x[fast], new_y[fast], rest_x, rest_y)
            contact[fast] = last | (met & ~FLOOR)
        return new_x, new_y, contact

    def _slide(self, x: Ints, y: Ints, sides: Ints, dx: Ints, contact: Ints) -> Ints:
        """Move sideways up to a wall. Whatever is no higher than a step is left for `_fall`."""
        new_x = x + dx
        columns = (new_x >> SUB) + sides
        room = self.grid.gap_below(columns, y >> SUB)
        if (hit := (room + _STEP < self.height).nonzero()[0]).size:
            old, left, span = x[hit], columns[0][hit], sides[1][hit]
            before_wall = np.maximum(old, ((((left + span) & ~IN_TILE) - span) << SUB) - 1)
            after_wall = np.minimum(old, ((left | IN_TILE) + 1) << SUB)
            new_x[hit] = np.where(dx[hit] > 0, before_wall, after_wall)
            contact[hit] = WALL
        return new_x

    def _fall(self, x: Ints, y: Ints, sides: Ints, dy: Ints, contact: Ints) -> Ints:
        """Move vertically as far as the floor, which may be up to a step above the feet."""
        falling = dy >= ZERO
        knees = (y >> SUB) - _KNEE
        one_way = (self.lands & falling) * _LANDING
        room = self.grid.gap_below((x >> SUB) + sides, knees + self.height, one_way)
        floor = ((knees + room) << SUB) | _PIXEL_END
        new_y = y + dy + (self.clings & falling & (room <= _CLING)) * _STEP_DOWN
        contact |= (new_y >= floor) & falling
        np.minimum(new_y, floor, out=new_y)
        return new_y

    def _rise(self, rows: Rows, x: Ints, y: Ints, new_y: Ints, sides: Ints, contact: Ints) -> Rows:
        """Stop at ceilings. Return those that stepped up to where they do not fit after all."""
        top = y[rows] >> SUB
        columns = (x[rows] >> SUB) + sides.take(rows, axis=1)
        ceiling = (top - self.grid.gap_above(columns, top - ONE)) << SUB
        wanted = new_y[rows]
        new_y[rows] = reached = np.maximum(wanted, ceiling)
        contact[rows[wanted < ceiling]] |= CEILING
        return rows[self.grid.gap_below(columns, reached >> SUB) < self.height[rows]]
