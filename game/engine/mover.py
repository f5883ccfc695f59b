"""The one mover: sweeps any number of bodies against the tiles, an axis at a time.

A body meets the tiles with its two outermost columns of pixels, which is all that it takes for
bodies up to a tile wide. It never ends a move with either of them in anything solid.
"""

import numpy as np
from msgspec import Struct

from game.engine.columns import CEILING, FLOOR, WALL
from game.engine.grid import IN_TILE, LANDING, TileGrid
from game.engine.scalars import ONE, SUB, ZERO, Ints, Mask, Rows, bounded, scalar
from game.engine.units import PIXEL

STEP = 4  # pixels that a body steps up, which is what carries it up ramps, or slips round a corner
# Longer moves are cut up: a stride on a ramp must fit in a step, and a fall in one lookup.
_ACROSS, _DOWN = scalar(STEP * PIXEL), scalar(10 * PIXEL)
# Against a floor or a wall on its right, a body rests at the far end of its pixel, so that the
# slightest further move touches again.
PIXEL_END = PIXEL - 1
_STEP, _KNEE, _CLING, _STEP_DOWN = map(scalar, (STEP, STEP + 1, 2 * STEP + 1, STEP * PIXEL))
_PIXEL_END, _WALL, _CEILING = map(scalar, (PIXEL_END, WALL, CEILING))
_LANDING = np.array(LANDING, np.intp)


class Mover(Struct):
    """Some bodies, with a value for each in every array."""

    grid: TileGrid
    width: Ints
    height: Ints
    lands: Mask  # stops on one-way floors
    clings: Mask  # follows the ground down a step

    def move(self, x: Ints, y: Ints, dx: Ints, dy: Ints) -> tuple[Ints, Ints, Ints]:
        """Return the new `x` and `y`, and the FLOOR, WALL and CEILING bits of what each met."""
        if not (fast := ((abs(dx) > _ACROSS) | (abs(dy) > _DOWN)).nonzero()[0]).size:
            return self._stride(x, y, dx, dy)
        across, down = bounded(dx, -_ACROSS, _ACROSS), bounded(dy, -_DOWN, _DOWN)
        x, y, contact = self._stride(x, y, across, down)
        met = contact[fast]
        rest_x = (dx - across)[fast] * (met & _WALL == ZERO)
        rest_y = (dy - down)[fast] * (met & (FLOOR | CEILING) == ZERO)
        size = self.width[fast], self.height[fast]
        onward = Mover(self.grid, *size, self.lands[fast], self.clings[fast])
        x[fast], y[fast], last = onward.move(x[fast], y[fast], rest_x, rest_y)
        contact[fast] = last | (met & ~FLOOR)
        return x, y, contact

    def _stride(self, x: Ints, y: Ints, dx: Ints, dy: Ints) -> tuple[Ints, Ints, Ints]:
        """`move`, for moves that are short enough."""
        span, top = self.width - ONE, y >> SUB
        new_x, walled = self._slide(x, top, span, dx)
        left = new_x >> SUB
        new_y, floored = self._fall(left, top, span, y, dy)
        contact = floored.astype(np.int32)
        if walled.size:
            contact[walled] |= _WALL
        if (rising := (new_y < y).nonzero()[0]).size:
            wedged = self._rise(rising, left[rising], top[rising], span[rising], new_y, contact)
            if wedged.size:
                new_x[wedged], new_y[wedged] = x[wedged], y[wedged]
                contact[wedged] |= _WALL
        return new_x, new_y, contact

    def _slide(self, x: Ints, top: Ints, span: Ints, dx: Ints) -> tuple[Ints, Rows]:
        """Move sideways up to a wall, and return those that met one.

        Whatever is no higher than a step is left for `_fall`.
        """
        new_x = x + dx
        left = new_x >> SUB
        room = self.grid.gap_below(left, span, top)
        if (hit := (room + _STEP < self.height).nonzero()[0]).size:
            old, left, span = x[hit], left[hit], span[hit]
            before_wall = np.maximum(old, ((((left + span) & ~IN_TILE) - span) << SUB) - ONE)
            after_wall = np.minimum(old, ((left | IN_TILE) + ONE) << SUB)
            new_x[hit] = np.where(dx[hit] > ZERO, before_wall, after_wall)
        return new_x, hit

    def _fall(self, left: Ints, top: Ints, span: Ints, y: Ints, dy: Ints) -> tuple[Ints, Mask]:
        """Move vertically as far as the floor, which may be up to a step above the feet."""
        falling, knees = dy >= ZERO, top - _KNEE
        one_way = (self.lands & falling) * _LANDING
        room = self.grid.gap_below(left, span, knees + self.height, one_way)
        floor = ((knees + room) << SUB) | _PIXEL_END
        new_y = y + dy + (self.clings & falling & (room <= _CLING)) * _STEP_DOWN
        return np.minimum(new_y, floor), (new_y >= floor) & falling

    def _rise(
        self, rows: Rows, left: Ints, top: Ints, span: Ints, new_y: Ints, contact: Ints
    ) -> Rows:
        """Stop at ceilings. Return those that stepped up to where they do not fit after all."""
        ceiling = (top - self.grid.gap_above(left, span, top - ONE)) << SUB
        if (capped := (new_y[rows] < ceiling).nonzero()[0]).size:
            new_y[rows[capped]] = ceiling[capped]
            contact[rows[capped]] |= _CEILING
        return rows[self.grid.gap_below(left, span, new_y[rows] >> SUB) < self.height[rows]]
