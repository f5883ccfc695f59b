"""Turns a stage into a world that is ready for its first tick."""

from collections import Counter
from collections.abc import Iterator

from game.engine.rules import RULES
from game.engine.systems.signals import switch_on_at_load
from game.engine.systems.sleep import rezone
from game.engine.world import World
from game.formats.model import Stage
from game.formats.thing import Exit, Hero, Thing

MOST_SPAWNED = 1024  # rows for all hatches together; those past it stay shut
ROWS_A_STEP = 256


def load(stage: Stage, players: int = 1) -> World:
    *_, world = load_in_steps(stage, players)
    return world


def load_in_steps(stage: Stage, players: int = 1) -> Iterator[World]:
    """Yields the same world after each step, none of which takes long. Only the last is ready."""
    things = [Thing(0, 0), *stage.things, Exit(stage.exit.x, stage.exit.y)]
    placed = range(1, len(things))
    pools = _add_pools(things)
    things += [Hero(stage.start.x, stage.start.y)] * players
    world = World(stage, things, players)
    world.pools = pools
    yield world
    world.rules = [RULES[type(thing)](world, row, thing) for row, thing in enumerate(things)]
    world.trinket_total = sum(rules.trinket for rules in world.rules)
    yield world
    world.connect()
    for count, row in enumerate((*world.players, *placed)):
        if count % ROWS_A_STEP == 0:
            yield world
        world.rules[row].spawn()
    for _ in switch_on_at_load(world):
        yield world
    rezone(world)
    world.events.clear()
    world.initial = world.table.copy()
    yield world


def _add_pools(things: list[Thing]) -> dict[int | type[Thing], range]:
    """Append a row for all that can be spawned during play."""
    pools: dict[int | type[Thing], range] = {}

    def add(owner: int | type[Thing], pooled: list[Thing]) -> None:
        pools[owner] = range(len(things), len(things) + len(pooled))
        things.extend(pooled)

    bodies = 0
    for row, thing in enumerate(things[:]):
        if offspring := RULES[type(thing)].offspring(thing):
            trinkets = RULES[type(offspring[0])].trinket
            bodies += 0 if trinkets else len(offspring)
            if trinkets or bodies <= MOST_SPAWNED:
                add(row, offspring)
    for pool, users in Counter(RULES[type(thing)].shared_pool for thing in things).items():
        if pool:
            add(pool.kind, [pool.kind(0, 0)] * min(pool.each * users, pool.most))
    return pools
