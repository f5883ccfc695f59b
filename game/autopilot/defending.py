"""Plays Lockdown by a route's standing orders, at a pace that a person could keep."""

from collections.abc import Iterator, Sequence

from game.autopilot.names import rows_named
from game.autopilot.route import StandingOrder
from game.engine.columns import INTRUDES
from game.engine.orders import Building, Order, inputs_for
from game.engine.tick import tick
from game.engine.world import PLAYING, World
from game.formats.fields import MAX_RUN_TICKS, TILE
from game.formats.run import Input

GLANCE, BREATH = 10, 40  # ticks between looks at the building, and after an order


def defend(world: World, orders: Sequence[StandingOrder]) -> list[Input]:
    """Play to the end, won or lost. At each glance, the first order that applies is given."""
    assert world.building
    inputs = []
    for held in _inputs(world, world.building, orders):
        tick(world, held)
        inputs.append(held)
        if world.status.outcome != PLAYING or len(inputs) == MAX_RUN_TICKS:
            break
    return inputs


def _inputs(world: World, building: Building, orders: Sequence[StandingOrder]) -> Iterator[Input]:
    plain = [Order(rows_named(world, one.order)[0], one.to) for one in orders]
    while True:
        pairs = zip(orders, plain, strict=True)
        order = next((order for one, order in pairs if _applies(world, building, one, order)), None)
        yield from inputs_for(building, order) if order else ()
        yield from [Input()] * (BREATH if order else GLANCE)


def _applies(world: World, building: Building, standing: StandingOrder, order: Order) -> bool:
    report, intruders = building.report(), world.rows(INTRUDES)
    if not standing.waves[0] <= report.wave <= standing.waves[1]:
        return False
    if standing.near is not None:
        left, top, right, bottom = world.box(order.row)
        reach = standing.near * TILE
        near = world.within(intruders, left - reach, top - TILE // 2, right + reach, bottom)
        if near.size < standing.crowd:
            return False
    if standing.quiet and report.at_large:
        return False
    out = sum(world.at.flags[row] != 0 for row in world.pools.get(order.row, ()))
    if (order.to and order.to == building.flag(order.row)) or out >= standing.most:
        return False
    offer = building.offer(order)
    return not offer.refusal and report.funds - offer.price >= standing.spare
