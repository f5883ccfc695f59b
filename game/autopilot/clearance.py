"""Which arcs from a node are clear of the terrain around it."""

from functools import cache
from typing import NamedTuple

from game.autopilot.arcs import ACROSS, DOWN, UP, Arc, Launch, arcs, window_origin


class Window(NamedTuple):
    """The masks around one node."""

    walls: int
    deadly: int
    floors: int
    targets: int
    against_left: int
    against_right: int


@cache
def sweepable(stride: int) -> int:
    """The tiles that arcs can sweep, to which a `Window` is cut."""
    row = (1 << 2 * ACROSS + 3) - 1
    mask = 0
    for down in range(-UP - 1, DOWN + 1):
        mask |= row << window_origin(stride) + down * stride - ACROSS - 1
    return mask


@cache  # most of a graph is the same as in the layout before
def clear_arcs(launch: Launch, window: Window, needed: int, stride: int) -> list[tuple[int, Arc]]:
    """For each node in reach, as an offset, the most natural arc that nothing obstructs."""
    origin, found = window_origin(stride), []
    walls = window.walls
    if launch.how == "drop":
        walls &= ~(1 << origin)  # out of a vent
    for down in range(-UP, DOWN + 1):
        row = window.targets >> origin + down * stride - ACROSS & (1 << 2 * ACROSS + 1) - 1
        while row:
            across = row.bit_length() - 1 - ACROSS
            row ^= 1 << across + ACROSS
            offset = down * stride + across
            end = 1 << origin + offset
            ends = end | end >> stride | 1 << origin | 1 << origin - stride
            headwind = window.against_left if across < 0 else window.against_right
            deadly, floors = window.deadly & ~ends | headwind * bool(across), window.floors & ~end
            for arc in arcs(launch, across, down, stride):
                blocked = arc.body & walls or arc.core & deadly or arc.floors & floors
                if not blocked and arc.core & needed == needed:
                    found.append((offset, arc))
                    break
    return found
