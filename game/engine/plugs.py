"""Plugs: a hero who holds one can hack it into anything on its circuit, hackable or not."""

from typing import get_args

from game.engine.columns import NEAR, NOBODY
from game.engine.scalars import Rows
from game.engine.world import World
from game.formats.fields import Circuit

CIRCUIT_NUMBERS = {name: number for number, name in enumerate((None, *get_args(Circuit)))}


def fits(world: World, jack: int, row: int) -> bool:
    """Whether a row is on the circuit of a jack, which may be NOBODY."""
    circuit = world.at.circuit
    return row != jack and circuit[row] == circuit[jack] != 0


def plug_for(world: World, hero: int, row: int) -> int:
    """The jack whose plug his hack would put into a row, or NOBODY if it would be a plain hack."""
    jack = world.at.plug[hero]
    return jack if fits(world, jack, row) and not world.steerer(row) else NOBODY


def inlets(world: World, jack: int) -> Rows:
    """All that is about and could take a jack's plug."""
    rows = world.rows(NEAR)
    found: Rows = rows[(world.circuit[rows] == world.at.circuit[jack]) & (rows != jack)]
    return found if world.at.circuit[jack] else found[:0]


def cable_reaches(world: World, jack: int, row: int) -> bool:
    """In a straight line, to the nearest part of the row's box."""
    (x, y), (left, top, right, bottom) = world.centre(jack), world.box(row)
    across, down = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
    length = world.at.cable[jack]
    return not length or across * across + down * down <= length * length
