"""Which small boxes overlap which others, found over a grid unless there are few."""

import numpy as np

from game.engine.scalars import ONE, Ints, Rows, scalar

CELL_BITS = 5
LARGEST_ACTIVE = 1 << CELL_BITS  # pixels
CELLS_IN_A_ROW = 1024  # more than the widest stage has, so that rows of cells never run together
# Thousands of things heaped on one spot would make millions of pairs. Past this many candidates,
# each passive box sees only the first few of its crowd.
MOST_CANDIDATES = 1 << 15
FEW_PAIRS = 1 << 13  # trying so many is quicker than filing the boxes
_CELL_BITS, _CELLS_IN_A_ROW = scalar(CELL_BITS), scalar(CELLS_IN_A_ROW)


def overlapping(active: Ints, passive: Ints) -> tuple[Rows, Rows]:
    """Indices into each of the pairs that overlap. Boxes are rows of left, top, right, bottom.

    The pairs of any one active box come in the order of the passive ones.
    """
    count = passive.shape[1]
    if active.shape[1] * count <= FEW_PAIRS:
        meet = (active[:2, :, None] < passive[2:, None]) & (passive[:2, None] < active[2:, :, None])
        return np.divmod((meet[0] & meet[1]).ravel().nonzero()[0], count)
    a, p = _neighbours(active, passive)
    for low, high in (0, 2), (1, 3):
        meet = (active[low][a] < passive[high][p]) & (passive[low][p] < active[high][a])
        found = meet.nonzero()[0]
        a, p = a[found], p[found]
    return a, p


def _neighbours(active: Ints, passive: Ints) -> tuple[Rows, Rows]:
    """The pairs that are near enough to be worth trying.

    Active boxes are filed under the cell of their top left corner, so a passive box, which may be
    of any size, looks at its own cells and one more up and to the left.
    """
    corners = active[:2] >> _CELL_BITS
    cells = corners[1] * _CELLS_IN_A_ROW + corners[0]
    order = cells.argsort(kind="stable")
    cells = cells[order]

    (left, top), (right, bottom) = (passive[:2] >> _CELL_BITS) - ONE, passive[2:] >> _CELL_BITS
    owner, cell_row = _spread(top, bottom - top + ONE)
    cell_row *= _CELLS_IN_A_ROW
    first = cells.searchsorted(cell_row + left[owner])
    crowd = cells.searchsorted(cell_row + right[owner], "right") - first
    if crowd.sum() > MOST_CANDIDATES:
        crowd = np.minimum(crowd, max(MOST_CANDIDATES // len(crowd), 1))
    strip, filed = _spread(first, crowd)
    return order[filed], owner[strip]


def _spread(starts: Ints | Rows, counts: Ints | Rows) -> tuple[Rows, Rows]:
    """Lay ranges end to end: for each member, the range that it is in and its own value."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts + counts - counts.cumsum())[which]
