"""What is probably a mistake, though the stage may be valid. Quick enough to run on each edit."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from game.editor.model.area import Area, is_wall
from game.editor.model.traits import TRAITS, traits_of
from game.engine.build import load
from game.engine.landing import drop
from game.engine.rules import RULES
from game.formats.errors import quoted
from game.formats.fields import Point
from game.formats.model import Stage
from game.formats.regions import regions_of
from game.formats.thing import Thing
from game.formats.tilemap import Cells, painted

MOST_CONCERNS = 100
MOST_TRIED = 32  # threats near the start that are simulated, and as many other things
AROUND = 17  # tiles from the start within which a thing may bear on it


class Concern(NamedTuple):
    message: str
    x: int
    y: int


def warnings(stage: Stage, cells: Cells | None = None, *, draft: bool = False) -> list[Concern]:
    """Pass `cells` if they are already painted. A `draft` is told what is still unfinished."""
    cells = painted(stage.width, stage.height, stage.regions) if cells is None else cells
    ends = _lockdown(stage) if stage.goal == "lockdown" else _heist(stage, cells)
    found = chain(ends, _wiring(stage), _buried(stage, cells))
    return list(islice(chain(found, _unfinished(stage) if draft else ()), MOST_CONCERNS))


def _lockdown(stage: Stage) -> Iterator[Concern]:
    x, y, rules = stage.start.x, stage.start.y, [RULES[type(thing)] for thing in stage.things]
    if not any(one.loot for one in rules):
        yield Concern("Lockdown needs loot to defend", x, y)
    pairs = zip(stage.things, rules, strict=True)
    if not any(traits_of(thing).goal and one.offspring(thing) for thing, one in pairs):
        yield Concern("Lockdown needs a breach for intruders to come in by", x, y)


def _heist(stage: Stage, cells: Cells) -> Iterator[Concern]:
    yield from _start(stage, cells)
    for thing in stage.things:
        if goal := TRAITS[type(thing)].goal:
            yield _at(thing, f'does nothing until the level\'s "To clear" is {goal.capitalize()}')
    for name, point in (("start", stage.start), ("exit", stage.exit)):
        if is_wall(cells, point.x, point.y):
            yield Concern(f"the {name} is inside a wall", point.x, point.y)
    if stage.goal == "time" and not stage.time_limit:
        yield Concern("the goal is a time limit, but none is set", stage.exit.x, stage.exit.y)
    if stage.goal != "time" and stage.time_limit:
        yield Concern("a time limit is set, but it is not the goal", stage.exit.x, stage.exit.y)


def _wiring(stage: Stage) -> Iterator[Concern]:
    named = {thing.id for thing in stage.things}
    keys = {getattr(thing, key) for thing in stage.things if (key := TRAITS[type(thing)].key)}
    pairing = [thing for thing in stage.things if RULES[type(thing)].pairs]
    partners, led_to = {one.id for one in pairing}, {to for one in pairing for to in one.links}
    for thing in stage.things:
        for link in thing.links:
            if link not in named:
                yield _at(thing, f"links to {quoted(link)}, and no thing has that id")
        if thing.needs_key and thing.needs_key not in keys:
            yield _at(thing, f"needs the {thing.needs_key} key, and there is none")
    jacks = {thing.circuit for thing in stage.things if RULES[type(thing)].has_plug}
    sharing = Counter(thing.circuit for thing in stage.things)
    for thing in stage.things:
        if thing.circuit and thing.circuit not in jacks:
            yield _at(thing, f"is on the {thing.circuit} circuit, which has no jack")
        elif thing.circuit and sharing[thing.circuit] == 1:
            yield _at(thing, f"is alone on the {thing.circuit} circuit")
    for thing in pairing:
        if thing.id not in led_to and partners.isdisjoint(thing.links):
            yield _at(thing, "is not paired with another")


def _buried(stage: Stage, cells: Cells) -> Iterator[Concern]:
    for thing in stage.things:
        if is_wall(cells, thing.x, thing.y):
            allowed = traits_of(thing).in_walls
            if allowed == "never" or (allowed == "sunk" and is_wall(cells, thing.x, thing.y - 1)):
                yield _at(thing, "is inside a wall")


def _unfinished(stage: Stage) -> Iterator[Concern]:
    wired_to = set(chain.from_iterable(thing.links for thing in stage.things))
    for thing in stage.things:
        traits = TRAITS[type(thing)]
        excused = traits.ordered and stage.goal == "lockdown"
        if not excused and (message := traits.unfinished(thing, thing.id in wired_to)):
            yield Concern(message, thing.x, thing.y)
    held = (one for thing in stage.things for one in (thing, *RULES[type(thing)].offspring(thing)))
    if stage.goal == "trinkets" and not any(RULES[type(one)].trinket for one in held):
        yield Concern("the goal is all trinkets, but there are none", stage.exit.x, stage.exit.y)


def _at(thing: Thing, predicate: str) -> Concern:
    return Concern(f"the {thing.tag} {predicate}", thing.x, thing.y)


def _start(stage: Stage, cells: Cells) -> Iterator[Concern]:
    """Cuts out the start, all that is below it and the nearest things, unwired, to be simulated."""
    x, y = stage.start.x, stage.start.y
    if is_wall(cells, x, y):
        return
    near = []
    for number, thing in enumerate(stage.things):
        if abs(thing.x - x) <= 64:
            traits = TRAITS[type(thing)]
            left, top, right, bottom = traits.reach(thing)
            aside, above = max(left - x, x + 1 - right, 0), max(y + 1 - bottom, 0)
            if aside < AROUND > above:  # he falls, so what is below counts as nearer
                near.append((not traits.threat, 16 * (aside + above) + abs(top - y), number))
    sorts = groupby(sorted(near), itemgetter(0))  # so that no clutter crowds out the threats
    things = [stage.things[one[2]] for _, sort in sorts for one in islice(sort, MOST_TRIED)]
    area = reduce(Area.joined, map(Area.under, things), Area(x, y, x + 1, stage.height))
    left, top, _, _ = area = area.grown(2).within(Area(0, 0, stage.width, stage.height))
    cut = Stage(
        version=stage.version,
        width=area.width,
        height=area.height,
        start=Point(x - left, y - top),
        exit=Point(0, 0),
        regions=regions_of(cells[area.slices]),
        things=tuple(replace(one, x=one.x - left, y=one.y - top, links=()) for one in things),
    )
    yield from (Concern(f"the start is {danger}", x, y) for danger in _dangers(cut))


@lru_cache(maxsize=2)  # most edits are far from the start
def _dangers(stage: Stage) -> list[str]:
    """To a hero who presses nothing."""
    world = load(stage)
    left, top, right, feet = world.box(world.hero)
    hazard, bottom = drop(world, world.hero), world.box(world.hero)[3]
    named = "a bottomless pit" if hazard == "pit" else hazard
    fate = f"in {named}" if bottom == feet else f"over {named}"
    threats = ((row, traits_of(thing).threat) for row, thing in enumerate(stage.things, 1))
    found = [threat(world, row, (left, top, right, bottom)) for row, threat in threats if threat]
    return [*filter(None, (hazard and fate, *found))]
