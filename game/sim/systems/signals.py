"""Runs power and signals down the links.

Signals are worked out afresh from their sources after every change, so a chain takes no time and
a cycle cannot hold itself on. Gates answer a tick later, which is what lets them feed back.
"""

import numpy as np

from game.sim.world import ALIVE, World
from game.stage.fields import MAX_LINKS
from game.stage.things import Gate, Socket

GATE_DEPTH_AT_LOAD = 8
MOST_SWITCHES = 128  # in a tick; the rest follow in the next, so that no wiring can hang the game


def settle(world: World) -> None:
    budget = MOST_SWITCHES
    while world.signals_stale or (world.status.backlog and budget):
        if world.signals_stale:
            before = np.stack([world.active, world.powered, world.inputs])
            _propagate(world)
            world.unswitched |= (before != (world.active, world.powered, world.inputs)).any(axis=0)
        waiting = world.unswitched.nonzero()[0]
        world.status.backlog = len(waiting) > budget
        for row in waiting[:budget].tolist():
            budget -= 1
            world.at.unswitched[row] = 0
            if world.at.flags[row]:
                world.rules[row].switch()


def settle_at_load(world: World) -> None:
    """Start every device as its wiring says, with no flicker in the first ticks."""
    _propagate(world)
    for row in world.rows(ALIVE).tolist():
        world.rules[row].switch()
    gates = [
        row
        for row, thing in enumerate(world.things)
        if isinstance(thing, Gate) and thing.logic != "delay"
    ]
    for _ in range(GATE_DEPTH_AT_LOAD):
        for row in gates:
            if world.at.due[row]:
                world.at.due[row] = 0
                world.rules[row].wake()
        settle(world)


def _supply_power(world: World) -> None:
    """From the sockets that need none themselves, on through every socket that holds a cell."""
    at, wiring = world.at, world.wiring
    for row in wiring.sockets:
        at.powered[row] = 0
    pending = list(wiring.mains)
    while pending:
        socket = pending.pop()
        for row in wiring.links[socket] if at.on[socket] else ():
            if not at.powered[row]:
                at.powered[row] = 1
                if isinstance(world.things[row], Socket):
                    pending.append(row)


def _propagate(world: World) -> None:
    world.signals_stale = False
    at, rules, signals = world.at, world.rules, world.wiring.signals
    _supply_power(world)

    world.inputs[:] = 0
    driving: dict[int, int] = {}  # how many of each row's links have been followed
    pending = [(row, at.drives[row]) for row in world.drives.nonzero()[0].tolist() if signals[row]]
    pending += [(row, MAX_LINKS) for row in world.hacked.nonzero()[0].tolist() if rules[row].relays]
    while pending:
        row, count = pending.pop()
        followed = driving.get(row, 0)
        if at.powered[row] and count > followed:
            driving[row] = count
            for target in signals[row][followed:count]:
                at.inputs[target] += 1
                if at.inputs[target] == 1 and rules[target].relays:
                    pending.append((target, MAX_LINKS))
    world.active[:] = ((world.hacked | world.inputs | world.drives) != 0) & world.powered
