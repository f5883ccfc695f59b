"""Wires between things. Their ids are made here, so that nobody has to type one."""

from itertools import count

from msgspec.structs import replace

from game.editor.model.level import ENDS, Level, LimitError
from game.editor.model.traits import traits_of
from game.engine.rules import RULES
from game.formats.fields import MAX_WIRES


def free_id(level: Level, tag: str, first: int = 1) -> str:
    """One that no thing has, and that no stray wire would latch on to."""
    names = (f"{tag}{number}" for number in count(first))
    index = level.index
    return next(name for name in names if name not in index.named and not index.drivers.get(name))


def toggle(level: Level, source: int, target: int) -> bool:
    """Wire two things together, or cut the wire between them. Returns whether there now is one."""
    one, other = level.things[source], level.things[target]
    if source in ENDS or target in ENDS:
        raise LimitError("The start and the exit take no wires.")
    to_switch = traits_of(other).role == "switch"
    if traits_of(one).role == "machine" and not one.hackable and to_switch:
        return toggle(level, target, source)  # dragged from the door to its terminal
    # A pair of teleporters works both ways, and a wire back to a switch is never what was meant.
    pair = RULES[type(one)].pairs and RULES[type(other)].pairs
    back = one.id in other.links and (pair or to_switch)
    if other.id in one.links or back:
        cut(level, source, other.id)
        if back:
            cut(level, target, one.id)
        return False
    if len(one.links) >= MAX_WIRES:
        raise LimitError(f"A thing can drive {MAX_WIRES} others. Pass the signal on with a gate.")
    name = other.id or free_id(level, other.tag)
    level.put(target, replace(other, id=name))
    level.put(source, replace(level.things[source], links=(*one.links, name)))
    return True


def cut(level: Level, source: int, name: str) -> None:
    thing = level.things[source]
    level.put(source, replace(thing, links=tuple(link for link in thing.links if link != name)))


def wires(level: Level, key: int) -> set[tuple[int, int]]:
    """Those that leave a thing or reach it, each as its source and its target."""
    thing, index = level.things[key], level.index
    leaving = {(key, index.named[link]) for link in thing.links if link in index.named}
    return leaving | {(source, key) for source in index.drivers.get(thing.id, ())}
