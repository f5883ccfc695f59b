"""The warnings of any stage, and a few more for one that is still being wired."""

from collections.abc import Iterator
from itertools import islice

from game.editor.model.level import EXIT, Level
from game.editor.model.warnings import MOST_CONCERNS, Concern, warnings
from game.formats.thing import Thing
from game.things.doors.spec import Breakable, Door
from game.things.enemies.spec import Hatch
from game.things.logic.spec import Plate, Terminal, Trigger
from game.things.pickups.spec import Intel, Trinket
from game.things.scenery.spec import Sign


def concerns(level: Level) -> list[Concern]:
    found = warnings(level.stage(terrain=False), level.cells)
    return found + list(islice(_unfinished(level), MOST_CONCERNS - len(found)))


def _unfinished(level: Level) -> Iterator[Concern]:
    for thing in level.things.values():
        kind, message = type(thing), ""
        if kind in (Terminal, Plate, Trigger):
            gives = isinstance(thing, Terminal) and (thing.intel or thing.gives_key)
            message = "" if thing.links or gives else f"the {thing.tag} is wired to nothing"
        elif kind in (Door, Hatch):
            driven = thing.hackable or thing.needs_key or level.index.drivers.get(thing.id)
            message = "" if driven else f"nothing is wired to the {thing.tag}"
        elif isinstance(thing, Sign | Intel) and not thing.text:
            message = f"the {thing.tag} has no text"
        if message:
            yield Concern(message, thing.x, thing.y)
    if level.header.goal == "trinkets" and not any(map(_gives_trinket, level.things.values())):
        way_out = level.things[EXIT]
        yield Concern("the goal is all trinkets, but there are none", way_out.x, way_out.y)


def _gives_trinket(thing: Thing) -> bool:
    return isinstance(thing, Trinket) or (isinstance(thing, Breakable) and thing.trinket)
