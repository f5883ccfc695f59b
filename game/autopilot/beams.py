"""Which anchors can be zipped to from a tile. Like arcs, these only suggest what to try."""

from collections.abc import Callable, Iterator
from math import isqrt
from typing import NamedTuple

from game.autopilot.layout import Grapple
from game.engine.grid import TileGrid
from game.engine.sight import Point, first_wall
from game.engine.units import PIXEL
from game.formats.fields import TILE

JUMP_TILES, JUMP_TICKS = 3, 18
SAMPLE = 6  # pixels between the places along a beam that are looked at


class Beam(NamedTuple):
    anchor: Grapple
    ticks: int
    jumps: bool  # he must, to get a line to it
    tiles: set[int]


def beams_from(
    grid: TileGrid, tile: int, anchors: list[Grapple], clear: Callable[[int], bool], can_jump: bool
) -> Iterator[Beam]:
    """`clear` says whether a body can pass through a tile."""
    x, y = (edge + TILE // 2 for edge in grid.corner(tile))
    headroom = can_jump and all(clear(tile - n * grid.stride) for n in range(1, JUMP_TILES + 1))
    for anchor in anchors:
        end = anchor.spot[0] * TILE + TILE // 2, anchor.spot[1] * TILE + TILE // 2
        if abs(end[0] - x) > anchor.reach[0] or end == (x, y):
            continue
        for rise in (0, JUMP_TILES * TILE) if headroom else (0,):
            if abs(end[1] - y + rise) > anchor.reach[1]:
                continue
            length = isqrt((end[0] - x) ** 2 + (end[1] - y + rise) ** 2)
            tiles = _swept(grid, (x, y - rise), end, length // SAMPLE + 1)
            if all(map(clear, tiles)) and first_wall(grid, (x, y - rise - 7), end) is None:
                ticks = length * PIXEL // anchor.speed + JUMP_TICKS * bool(rise)
                yield Beam(anchor, ticks, bool(rise), tiles)
                break


def _swept(grid: TileGrid, start: Point, end: Point, steps: int) -> set[int]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return {grid.index(x + across * n // steps, y + down * n // steps) for n in range(steps + 1)}
