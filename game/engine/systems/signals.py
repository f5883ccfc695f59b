"""Runs power and signals down the wires.

Signals are worked out afresh from their sources after every change, so a chain takes no time and
a cycle cannot hold itself on. Gates answer a tick later, which is what lets them feed back.
"""

from collections.abc import Iterator

from game.engine.columns import ALIVE, SIGNALS
from game.engine.scalars import Rows
from game.engine.world import World
from game.formats.fields import MAX_WIRES

GATE_DEPTH_AT_LOAD = 8
MOST_SWITCHES = 128  # in a tick; the rest follow in the next, so that no wiring can hang the game


def propagate_signals(world: World) -> None:
    left = MOST_SWITCHES
    while world.status.signals_stale or (world.status.backlog and left):
        if world.status.signals_stale:
            signals = world.table[SIGNALS]
            before = signals.copy()
            _propagate(world)
            world.unswitched |= (before != signals).any(axis=0)
        waiting = world.unswitched.nonzero()[0]
        switched = _switch(world, waiting[:left])
        world.status.backlog = switched < len(waiting)
        left = 0 if world.budget.exhausted else left - switched


def _switch(world: World, rows: Rows) -> int:
    """Returns how many of them the budget allowed."""
    count = 0
    for row in world.budget.afford(rows.tolist(), 3):
        count += 1
        world.at.unswitched[row] = 0
        if world.at.flags[row]:
            world.rules[row].switch()
    return count


def switch_on_at_load(world: World) -> Iterator[None]:
    """Start every device as its wiring says, with no flicker in the first ticks. Yields often."""
    _propagate(world)
    waiting = world.rows(ALIVE)
    while waiting.size and not world.budget.exhausted:
        yield
        waiting = waiting[_switch(world, waiting[:MOST_SWITCHES]) :]
    world.unswitched[waiting], world.status.backlog = 1, bool(waiting.size)
    gates = [row for row, rules in enumerate(world.rules) if rules.wakes_at_load()]
    for _ in world.budget.afford(range(GATE_DEPTH_AT_LOAD), 0):
        yield
        for row in gates:
            if world.at.due[row]:
                world.budget.spend(4)
                world.at.due[row] = 0
                world.rules[row].wake()
        propagate_signals(world)


def _supply_power(world: World) -> None:
    """From the sockets that need none themselves, on through every socket that holds a cell."""
    at, wiring = world.at, world.wiring
    for row in wiring.sockets:
        at.powered[row] = 0
    pending = list(wiring.mains)
    while pending:
        socket = pending.pop()
        world.budget.spend(len(wiring.wires[socket]) // 10)
        for row in wiring.wires[socket] if at.on[socket] else ():
            if not at.powered[row]:
                at.powered[row] = 1
                if world.rules[row].supplies_power:
                    pending.append(row)


def _propagate(world: World) -> None:
    world.status.signals_stale = False
    at, rules, signals = world.at, world.rules, world.wiring.signals
    _supply_power(world)

    inputs = at.inputs
    world.inputs.fill(0)
    driving: dict[int, int] = {}  # how many of each row's wires have been followed
    pending = [(row, at.drives[row]) for row in world.drives.nonzero()[0].tolist() if signals[row]]
    pending += [(row, MAX_WIRES) for row in world.hacked.nonzero()[0].tolist() if rules[row].relays]
    while pending:
        row, count = pending.pop()
        followed = driving.get(row, 0)
        if at.powered[row] and count > followed:
            driving[row] = count
            for target in signals[row][followed:count]:
                if not inputs[target] and rules[target].relays:
                    pending.append((target, MAX_WIRES))
                inputs[target] += 1
    world.budget.spend(len(driving) + int(world.inputs.sum()) // 10)
    world.active[:] = ((world.hacked | world.inputs | world.drives) != 0) & world.powered
