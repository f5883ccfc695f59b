"""Turns a stage into a world that is ready for its first tick."""

from collections.abc import Iterator

from game.sim.enemies import enemy  # noqa: F401  (importing rules registers them)
from game.sim.rules import RULES
from game.sim.systems.signals import settle_at_load
from game.sim.systems.sleep import rezone
from game.sim.things import beams, blocks, carriers, logic  # noqa: F401
from game.sim.things.hero import Hero
from game.sim.things.pickups import Exit
from game.sim.things.shots import Shot
from game.sim.wiring import Wiring
from game.sim.world import World
from game.stage.model import Stage
from game.stage.things import Enemy, Intel, Terminal, Thing, Trinket

MOST_SPAWNED = 1024  # rows for all hatches together; those past it stay shut
MOST_SHOTS = 256
ROWS_A_STEP = 256


def load(stage: Stage) -> World:
    *_, world = load_in_steps(stage)
    return world


def load_in_steps(stage: Stage) -> Iterator[World]:
    """Yields the same world after each step, none of which takes long. Only the last is ready."""
    things: list[Thing] = [Hero(stage.start.x, stage.start.y), *stage.things]
    things.append(Exit(stage.exit.x, stage.exit.y))
    placed = len(things)

    pools = {}
    bodies = 0
    for row, thing in enumerate(things[:placed]):
        if not (offspring := RULES[type(thing)].offspring(thing)):
            continue
        bodies += sum(not isinstance(child, Trinket) for child in offspring)
        if bodies <= MOST_SPAWNED or isinstance(offspring[0], Trinket):
            pools[row] = range(len(things), len(things) + len(offspring))
            things += offspring
    shots = min(12 * sum(isinstance(thing, Enemy) for thing in things), MOST_SHOTS)
    things += [Shot(0, 0)] * shots

    world = World(stage, things)
    world.pools, world.shots = pools, range(len(things) - shots, len(things))
    yield world
    world.wiring = Wiring(things)
    yield world
    world.trinket_total = sum(isinstance(thing, Trinket) for thing in things)
    world.intel_rows = [row for row, thing in enumerate(things) if intel_text(thing) is not None]
    world.rules = [RULES[type(thing)](world, row, thing) for row, thing in enumerate(things)]
    for row in range(placed):
        if row % ROWS_A_STEP == 0:
            yield world
        world.rules[row].spawn()
    for _ in settle_at_load(world):
        yield world
    rezone(world)
    world.events.clear()
    world.initial = world.table.copy()
    yield world


def intel_text(thing: Thing) -> str | None:
    """The document that a thing gives. Its row is `on` once the hero has it."""
    if isinstance(thing, Terminal):
        return thing.intel or None
    return thing.text if isinstance(thing, Intel) else None
