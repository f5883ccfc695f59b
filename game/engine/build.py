"""Turns a stage into a world that is ready for its first tick."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.engine.columns import HEROES
from game.engine.hooks import SharedPool
from game.engine.rules import AT_LOADING, RULES
from game.engine.systems.signals import switch_on_at_load
from game.engine.systems.sleep import rezone
from game.engine.world import SEATS, World
from game.formats.model import Stage
from game.formats.thing import Exit, Hero, Thing

MOST_SPAWNED = 1024  # rows for all hatches together; those past it stay shut
ROWS_A_STEP = 256


def load(stage: Stage) -> World:
    *_, world = load_in_steps(stage)
    return world


def load_in_steps(stage: Stage) -> Iterator[World]:
    """Yields the same world after each step, none of which takes long. Only the last is ready."""
    things = _placed(stage)
    placed = range(1, len(things))
    pools = _add_pools(things)
    heroes = _heroes(stage, things)
    things += heroes
    world = World(stage, things, len(heroes))
    world.pools = pools
    yield world
    world.rules = [RULES[type(thing)](world, row, thing) for row, thing in enumerate(things)]
    world.trinket_total = sum(rules.trinket for rules in world.rules)
    world.loot = np.array([rules.loot for rules in world.rules], bool).nonzero()[0]
    world.exits = [row for row, rules in enumerate(world.rules) if rules.leads_out]
    yield world
    world.connect()
    for count, row in enumerate((world.hero, *placed)):
        if count % ROWS_A_STEP == 0:
            yield world
        world.rules[row].spawn()
    for _ in switch_on_at_load(world):
        yield world
    for prepare in AT_LOADING:
        prepare(world)
    rezone(world)
    world.events.clear()
    world.initial = world.table.copy()
    yield world


def shared_rows(stage: Stage) -> dict[type[Thing], range]:
    """The rows of the heroes and of each shared pool, without loading the world."""
    pools = _add_pools(things := _placed(stage))
    heroes = range(len(things), len(things) + len(_heroes(stage, things)))
    return {kind: rows for kind, rows in pools.items() if isinstance(kind, type)} | {Hero: heroes}


def _placed(stage: Stage) -> list[Thing]:
    return [Thing(0, 0), *stage.things, Exit(stage.exit.x, stage.exit.y)]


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
    for kind, pooled in _shared_pools(things).items():
        if RULES[kind].group != HEROES:
            add(kind, pooled)
    return pools


def _heroes(stage: Stage, things: list[Thing]) -> list[Thing]:
    """The players, and then the pools of bodies like theirs."""
    pooled = (thing for pool in _shared_pools(things).values() for thing in pool)
    doubles = [thing for thing in pooled if RULES[type(thing)].group == HEROES]
    return [*[Hero(stage.start.x, stage.start.y)] * SEATS, *doubles]


def _shared_pools(things: list[Thing]) -> dict[type[Thing], list[Thing]]:
    users = Counter[SharedPool | None]()
    for kind, count in Counter(map(type, things)).items():
        users[RULES[kind].shared_pool] += count
    return {
        pool.kind: [pool.kind(0, 0)] * min(pool.each * count, pool.most)
        for pool, count in users.items()
        if pool
    }
