"""Which layers are the ground, where names leave that open."""

import numpy as np

from game.formats.fields import MAX_WIDTH
from game.formats.importers.tiled.marks import Figure, Mark, Tiles
from game.formats.importers.tiled.sheets import FlatLayer

NEARLY_FULL = 0.9
SMALL_PART = 0.25

Marked = list[tuple[FlatLayer, list[Mark]]]


def settled(layers: Marked, area: int) -> Marked:
    """Marks without a meaning become the ground if the map lacks one; other such tiles, scenery."""
    chosen = {id(mark) for mark in _missing_ground(layers, area)}

    def settle(mark: Mark) -> Mark:
        if id(mark) in chosen:
            return mark._replace(meaning="ground")
        is_scenery = mark.meaning is None and isinstance(mark, Tiles)
        return mark._replace(meaning="backdrop") if is_scenery else mark

    return [(sheet, [settle(mark) for mark in marks]) for sheet, marks in layers]


def _missing_ground(layers: Marked, area: int) -> list[Mark]:
    named = [mark for _, marks in layers for mark in marks if mark.meaning == "ground"]
    sparse, full, shapes, scenery = list[Mark](), list[Mark](), list[Mark](), list[Mark]()
    for sheet, marks in layers:
        tiles = [mark for mark in marks if mark.meaning is None and isinstance(mark, Tiles)]
        is_full = sum(int(mark.mask.sum()) for mark in tiles) > NEARLY_FULL * area
        if sheet.meaning is None:
            (full if is_full else sparse).extend(tiles)
            figures = (mark for mark in marks if mark.meaning is None and isinstance(mark, Figure))
            shapes += (figure for figure in figures if not figure.shape.is_point)
        elif tiles and not (is_full and scenery):
            scenery = [*tiles]  # the front layer of it
    # A layer of a few platforms, or the walls at a level's ends, is not all of its ground.
    if len(_columns(named)) < SMALL_PART * len(_columns(sparse)):
        return sparse
    return [] if named else full or shapes or scenery


def _columns(marks: list[Mark]) -> set[int]:
    columns: set[int] = set()
    for mark in marks:
        if isinstance(mark, Tiles):
            columns.update((np.flatnonzero(mark.mask.any(axis=0)) + mark.x).tolist())
        else:
            left, _, right, _ = mark.box
            columns.update(range(max(left, -MAX_WIDTH), min(right, MAX_WIDTH)))
    return columns
