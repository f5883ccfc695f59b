"""How to tell that a run uses a mechanic. The families declare theirs in `navigation.py`."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.columns import RELAY
from game.engine.events import Event, Happened, Happening
from game.engine.world import World
from game.formats.thing import Thing

InUse = Callable[[World], object]  # asked after each tick


class Mechanic(NamedTuple):
    in_use: InUse
    featured: bool = True  # the campaign must come back to it


def upon(
    *whats: Happening | str, when: Callable[[World, Event], object] = lambda *_: True
) -> InUse:
    """Another family's event goes by its name, since the game may be built without that one."""
    names = {what if isinstance(what, str) else what.name for what in whats}
    return lambda world: any(e.what.name in names and when(world, e) for e in world.events)


def hacking(*kinds: type[Thing]) -> InUse:
    return upon(Happened.HACK, when=lambda world, event: type(world.things[event.row]) in kinds)


def _relayed(world: World, event: Event) -> bool:
    return bool(world.at.flags[event.value] & RELAY)


MECHANICS: dict[str, Mechanic] = {"camera relay": Mechanic(upon(Happened.HACK, when=_relayed))}
