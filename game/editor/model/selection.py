"""Part of a level, to be moved, flipped, copied or deleted as one, with its wires."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, ClassVar, NamedTuple

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.arithmetic import clamped
from game.editor.model import mounting, placing, wiring
from game.editor.model.area import Area, Spot
from game.editor.model.level import ENDS, TOO_MANY, Level, LimitError
from game.editor.model.traits import traits_of
from game.formats.fields import MAX_THINGS, MAX_WIRES, Offset
from game.formats.thing import Thing
from game.formats.tilemap import TILE_MASK, Cells

# What each field becomes in a mirror: sideways, then upside down.
_OPPOSITES = {"left": "right", "right": "left"}, {"up": "down", "down": "up"}


class Clip(NamedTuple):
    """A copy, which can be pasted into any level."""

    origin: Level
    area: Area
    cells: Cells | None
    things: tuple[Thing, ...]
    drivers: tuple[tuple[int, str], ...]  # things outside it, and what they drive inside it


class Clipboard:
    """The parts that were last copied, in any level. Ctrl+V may mean them, or a pasted level."""

    clip: Clip | None = None
    fresh = False  # nothing can have been copied in another window since
    known: ClassVar[set[str | bytes]] = set()  # levels that have been pasted or shared already

    @classmethod
    def outranks(cls, level: str | bytes) -> bool:
        """Whether the parts are what is meant, though this level was pasted along with them."""
        stale = cls.fresh or level in cls.known
        cls.known.add(level)
        return cls.clip is not None and stale


class Selection:
    """Things, and the terrain of `area` if that is given.

    The terrain floats: whatever it is dragged across comes back when it moves on.
    """

    def __init__(self, level: Level, keys: Iterable[int] = (), area: Area | None = None) -> None:
        self.level, self.keys, self.area = level, set(keys), area
        self._cells = level.cells[area.slices].copy() if area else np.zeros((0, 0), np.uint8)
        self._under = np.zeros_like(self._cells)
        self._bounds, self._bounded_at = level.bounds, -1

    @staticmethod
    def of_area(level: Level, area: Area) -> "Selection":
        area, things = area.within(level.bounds), level.things
        keys = [key for key in level.index.near(area) if area.holds(things[key].x, things[key].y)]
        return Selection(level, keys, area if level.cells[area.slices].any() else None)

    @staticmethod
    def pasted(level: Level, clip: Clip, middle: Spot) -> "Selection":
        """Paste as much of a clip as fits. Wires inside it are its own; the others are shared."""
        width, height = clip.area.width, clip.area.height
        left = clamped(middle[0] - width // 2, 0, level.header.width - width)
        top = clamped(middle[1] - height // 2, 0, level.header.height - height)
        across, down = left - clip.area.left, top - clip.area.top
        fitting = [one for one in clip.things if level.bounds.holds(one.x + across, one.y + down)]
        if len(level.things) - len(ENDS) + len(fitting) > MAX_THINGS:
            raise LimitError(TOO_MANY)
        names = {name: name for name in level.index.named} if clip.origin is level else {}
        keys = []
        for number, thing in enumerate(fitting, 1):
            name = thing.id and wiring.free_id(level, thing.tag, number)
            names[thing.id] = name
            moved = replace(thing, x=thing.x + across, y=thing.y + down, id=name, links=())
            keys.append(level.add(moved))
        for key, thing in zip(keys, fitting, strict=True):
            links = tuple(names[link] for link in thing.links if link in names)
            mount = thing.mount and names.get(thing.mount, "")
            level.put(key, replace(level.things[key], links=links, mount=mount))
        for key, name in clip.drivers if clip.origin is level else ():
            driver, copy = level.things.get(key), names.get(name)
            if driver and copy and copy not in driver.links and len(driver.links) < MAX_WIRES:
                level.put(key, replace(driver, links=(*driver.links, copy)))
        selection = Selection(level, keys)
        if clip.cells is not None:
            selection.area = area = clip.area.moved(across, down).within(level.bounds)
            selection._cells = clip.cells[: area.height, : area.width]
            selection._lay(area)
        return selection

    def __bool__(self) -> bool:
        return bool(self.keys or self.area)

    @property
    def only(self) -> int | None:
        """The key of its thing, if it is one thing and nothing else."""
        return min(self.keys) if len(self.keys) == 1 and not self.area else None

    @property
    def bounds(self) -> Area:
        if self.area:
            return self.area.within(self.level.bounds)
        if self._bounded_at != self.level.changes:  # it is asked for in every frame
            areas = (Area.under(self.level.things[key]) for key in self.keys)
            lefts, tops, rights, bottoms = zip(*areas, strict=True)
            self._bounds = Area(min(lefts), min(tops), max(rights), max(bottoms))
            self._bounded_at = self.level.changes
        return self._bounds.within(self.level.bounds)

    def move(self, across: int, down: int) -> Spot:
        """Returns how far it went, which is never out of the level."""
        level, bounds = self.level, self.bounds
        across = clamped(across, -bounds.left, level.header.width - bounds.right)
        down = clamped(down, -bounds.top, level.header.height - bounds.bottom)
        if across or down:
            for key in mounting.with_riders(level, self.keys):
                thing = level.things[key]
                x, y = level.bounds.nearest(thing.x + across, thing.y + down)
                level.put(key, replace(thing, x=x, y=y))
            if self.area:
                level.canvas(self.area)[...] = self._under
                self._lay(self.area.moved(across, down))
        return across, down

    def flip(self, *, vertical: bool = False) -> None:
        level, bounds = self.level, self.bounds
        for key in self.keys:
            thing = level.things[key]
            thing = traits_of(thing).mirrored(_mirrored(thing, vertical), vertical)
            body = Area.under(thing)
            x = thing.x if vertical else bounds.left + bounds.right - body.right
            y = bounds.top + bounds.bottom - 1 - body.top if vertical else thing.y
            x, y = bounds.nearest(x, y)
            level.put(key, replace(thing, x=x, y=y))
        if self.area:
            level.canvas(self.area)[...] = self._under
            self._cells = self._cells[::-1] if vertical else self._cells[:, ::-1]
            self._lay(self.area)

    def delete(self) -> None:
        placing.remove(self.level, self.keys)
        if self.area:
            self.level.canvas(self.area)[...] = self._under
        self.keys, self.area = set(), None

    def copy(self) -> Clip:
        level = self.level
        things = tuple(level.things[key] for key in sorted(self.keys) if key not in ENDS)
        drivers = tuple(
            (source, thing.id)
            for thing in things
            for source in sorted(level.index.drivers.get(thing.id, ()))
            if source not in self.keys
        )
        return Clip(level, self.bounds, self._cells if self.area else None, things, drivers)

    def _lay(self, area: Area) -> None:
        canvas = self.level.canvas(area)
        self.area, self._under = area, canvas.copy()
        canvas[self._cells & TILE_MASK != 0] &= 0xFF ^ TILE_MASK
        canvas |= self._cells


@cache
def _sided_fields(kind: type[Struct]) -> list[str]:
    """Those that a mirror changes, or that hold others which it may."""
    return [
        field.name
        for field in msgspec.structs.fields(kind)
        if field.name in ("facing", "direction")
        or (isinstance(field.default, Struct | tuple) and field.name != "links")
    ]


@lru_cache(maxsize=256)
def _mirrored_path(stops: tuple[Offset, ...], vertical: bool) -> tuple[Offset, ...]:
    across, down = (1, -1) if vertical else (-1, 1)
    return tuple(Offset(across * stop.dx, down * stop.dy) for stop in stops)


def _mirrored(value: Any, vertical: bool) -> Any:
    if isinstance(value, tuple):
        return _mirrored_path(value, vertical)
    if isinstance(value, Struct):
        fields = _sided_fields(type(value))
        return replace(value, **{f: _mirrored(getattr(value, f), vertical) for f in fields})
    return _OPPOSITES[vertical].get(value, value)
