"""The moves that keep the hero's speed: zips, flings and slides."""

from collections.abc import Sequence
from typing import NamedTuple

from game.autopilot.moves import LONGEST_FLIGHT, Hands, Move, toward
from game.autopilot.navigation import RELEASES
from game.engine.grid import LINTEL, RAMP, RAMP_LEFT
from game.engine.hacking import line_to
from game.engine.units import sign
from game.formats.fields import SECOND, TILE
from game.formats.run import DOWN, JUMP, Input

LONGEST_REACH = SECOND  # of waiting for a line to an anchor
LONGEST_ZIP = 2 * SECOND
LONGEST_SLIDE = 10 * SECOND
FLAT_SLIDE = 7 * TILE // 2
LOOKAHEAD = TILE + 4


class Timing(NamedTuple):
    """How a chain is played."""

    jumps: bool = False  # from the ground and off each anchor, toward the next
    patience: int = 0  # ticks for which he lets each of those flights run
    cuts: int = 0  # ticks after which he leaves one zip for the next, unfinished; 0 for never


def zip_along(hands: Hands, rows: Sequence[int], timing: Timing) -> Move:
    """It ends as the last anchor lets go, or as soon as one proves to be out of reach."""
    world = hands.world

    def in_line(row: int) -> bool:
        return line_to(world, world.steered, row) is not None

    for row, following in zip(rows, [*rows[1:], None], strict=True):
        gap = world.centre(row)[0] - hands.x
        way = toward(gap) * (abs(gap) > TILE // 2)
        for tick in range(LONGEST_REACH):
            if tick >= timing.patience and in_line(row):
                break
            yield Input(way | JUMP * timing.jumps)
        else:
            return
        for tick in range(1, LONGEST_ZIP):
            yield Input(way, row * (tick == 1))
            if released(hands) or (following and 0 < timing.cuts <= tick and in_line(following)):
                break


def released(hands: Hands) -> bool:
    world = hands.world
    return any(event.what in RELEASES and event.row == world.steered for event in world.events)


def fling(hands: Hands, buttons: int) -> Move:
    """Keep all his speed until he lands."""
    way = toward(hands.at.vx[hands.world.steered])
    for _ in range(LONGEST_FLIGHT):
        yield Input(way | buttons)
        if hands.supported or hands.bounced:
            return


def slide_to(hands: Hands, x: int, jumps: bool) -> Move:
    """He slides wherever that is faster than running, and for the last stretch. A jump out of it
    ends at its top, so that whatever comes next can begin in the air.
    """
    at, body, grid = hands.at, hands.world.steered, hands.world.grid
    way = sign(x - hands.x)
    for _ in range(LONGEST_SLIDE):
        if (gap := (x - hands.x) * way) <= 0:
            break
        ahead, speed = hands.x + way * LOOKAHEAD, at.vx[body] * way
        downhill = grid.shapes[grid.index(ahead, hands.feet + 4)] == (RAMP, RAMP_LEFT)[way > 0]
        vent = grid.shapes[grid.index(ahead, hands.feet - 4)] == LINTEL
        ready = speed == hands.gait.pace and (downhill or gap <= FLAT_SLIDE)
        low = at.height[body] < hands.gait.size[1] and gap <= FLAT_SLIDE
        yield Input(toward(way) | DOWN * (speed > hands.gait.pace or ready or vent or low))
    for tick in range(SECOND * jumps):
        yield Input(toward(way) | JUMP | DOWN * (tick == 0))
        if at.vy[body] >= 0:
            return
