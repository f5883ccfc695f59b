"""Lockdown as the rest of the game sees it: the orders that can be given, and how things stand.

An order is an `Input` whose target is the row to order. Directions held with a hatch as the target
carry its flag a tile a tick, and Jump plants it, so that a run needs no positions of its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from game.engine.units import sign
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP, Input

Spot = tuple[int, int]  # a tile


class Order(NamedTuple):
    row: int
    to: Spot | None = None  # for a hatch: where its flag goes


class Offer(NamedTuple):
    verb: str
    price: int  # below 0 for a bonus
    refusal: str = ""


class Report(NamedTuple):
    funds: int
    most_funds: int
    income: float  # a second
    wave: int  # how many have begun
    waves: int
    countdown: int  # ticks to the next
    at_large: int  # of their intruders, those who have yet to be stopped
    terminals: int
    held: int  # of them, now
    kept: int  # all along


class Building(Protocol):
    @property
    def targets(self) -> Sequence[int]:
        """The rows that take orders."""

    def offer(self, order: Order) -> Offer: ...

    def flag(self, row: int) -> Spot | None:
        """Where a hatch's squad gathers. None for anything else."""

    def has_footing(self, spot: Spot) -> bool: ...

    def report(self) -> Report: ...


def inputs_for(building: Building, order: Order) -> Iterator[Input]:
    """One for each tick, until the order is given."""
    if not (order.to and (flag := building.flag(order.row))):
        yield Input(0, order.row)
        return
    yield Input()  # puts back a flag that Rollback left in mid-air
    across, down = order.to[0] - flag[0], order.to[1] - flag[1]
    while across or down:
        yield Input((0, RIGHT, LEFT)[sign(across)] | (0, DOWN, UP)[sign(down)], order.row)
        across, down = across - sign(across), down - sign(down)
    yield Input(JUMP, order.row)
