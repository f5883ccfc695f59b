"""Putting things into a level, taking them out, and changing its size around them."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from game.arithmetic import clamped
from game.editor.model import mounting, rooms, wiring
from game.editor.model.area import Area, Spot
from game.editor.model.level import ENDS, Level
from game.editor.model.traits import traits_of
from game.formats.fields import MAX_HEIGHT, MAX_WIDTH
from game.formats.thing import Exit, Hero, Thing
from game.formats.tilemap import FLOORS

SMALLEST = 4  # tiles along a side
DROP = 2  # tiles that a standing thing falls to find a floor


def fitted(level: Level, thing: Thing, spot: Spot) -> Thing:
    """Where it was meant to go: on the floor that was nearly hit, and fitted to its walls."""
    x, y = level.bounds.nearest(*spot)
    if traits_of(thing).stands:
        rows = (row for row in (y, y - 1, *range(y + 1, y + DROP + 1)) if row >= 0)
        y = next((row for row in rows if _can_stand(level, x, row)), y)
    return traits_of(thing).fitted(replace(thing, x=x, y=y), level.cells)


def place(level: Level, thing: Thing) -> int:
    """Returns its key, or that of its like which was there already."""
    if isinstance(thing, Hero | Exit):
        level.put(key := ENDS[isinstance(thing, Exit)], thing)
        return key
    for key in level.index.near(Area.under(thing)):
        there = level.things[key]
        if (there.tag, there.x, there.y) == (thing.tag, thing.x, thing.y):
            return key
    return level.add(thing)


def remove(level: Level, keys: Iterable[int]) -> None:
    """Their wires and mounts go with them. The start and the exit stay."""
    gone = [(key, level.things[key].id) for key in keys if key not in ENDS]
    for key, _ in gone:
        level.put(key, None)
    for _, name in gone:
        for source in list(level.index.drivers.get(name, ())):
            wiring.cut(level, source, name)
        for rider in list(level.index.riders.get(name, ())):
            mounting.unmount(level, rider)


def allowed(bounds: Area, wanted: Area) -> Area:
    """The nearest to `wanted` that a level can be. Only the edges that moved give way."""
    left, top, right, bottom = wanted
    width = clamped(wanted.width, SMALLEST, MAX_WIDTH)
    height = clamped(wanted.height, SMALLEST, MAX_HEIGHT)
    left = right - width if left != bounds.left else left
    top = bottom - height if top != bounds.top else top
    return Area(left, top, left + width, top + height)


def resize(level: Level, wanted: Area) -> int:
    """Make this area the level. The terrain at an edge that grows goes on outward.

    Returns how many things were left outside, and so removed.
    """
    area, count = allowed(level.bounds, wanted), len(level.things)
    if area == level.bounds:
        return 0
    remove(level, [key for key, one in level.things.items() if not area.holds(one.x, one.y)])
    for key, thing in list(level.things.items()):
        x, y = area.nearest(thing.x, thing.y)
        level.put(key, replace(thing, x=x - area.left, y=y - area.top))
    level.describe(rooms.cropped(level.header, area))
    rows, columns = np.arange(area.top, area.bottom), np.arange(area.left, area.right)
    level.reshape(level.cells.take(rows, 0, mode="clip").take(columns, 1, mode="clip"))
    return count - len(level.things)


def _can_stand(level: Level, x: int, y: int) -> bool:
    return level.tile(x, y) not in FLOORS and level.tile(x, y + 1) in FLOORS
