"""A stage that can be changed, and changed back."""

import zlib
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from game.editor.model.area import Area
from game.editor.model.index import Index
from game.editor.model.rooms import fault_in
from game.formats.fields import (
    MAX_MOUNTS,
    MAX_REGIONS,
    MAX_STAGE_BYTES,
    MAX_THINGS,
    Point,
    Record,
    Region,
    Terrain,
)
from game.formats.model import Stage
from game.formats.regions import region_count, regions_of
from game.formats.thing import Exit, Hero, Thing
from game.formats.tilemap import LAYERS, TILE_MASK, Cells, Tile, painted
from game.formats.versions import novelty
from game.rulesets import NEWEST

START, EXIT = ENDS = 0, 1  # the keys of the two things that every level has, once
REGION_BYTES = 70  # the most that one takes as JSON
HEADER_BYTES = 2048
TOO_MANY = f"A level can hold {MAX_THINGS:,} things."


class LimitError(ValueError):
    """An edit that no link could carry. The message is fit to show."""


class _Edit(NamedTuple):
    """What an edit replaced. Putting it back makes the step that redoes the edit."""

    header: Stage
    things: dict[int, Thing | None]
    area: Area | None
    cells: bytes


class Level:
    """Changes show at once. `commit` makes all since the last one a step that can be undone.

    A thing keeps its key for life, and keys give the order of the stage's things.
    """

    def __init__(self, stage: Stage) -> None:
        self.header = replace(stage, regions=(), things=())
        self.cells = painted(stage.width, stage.height, stage.regions)
        self._given = self.cells.copy(), stage.regions  # which may be far fewer than a fresh cut
        self.things: dict[int, Thing] = {}
        self.index = Index()
        self.changes = 0  # counts every change, committed or not
        self.steps = 0  # counts commits, undos and redos
        self.repainted: Area | None = None  # for whoever draws the terrain, to read and clear
        self._undo: list[_Edit] = []
        self._redo: list[_Edit] = []
        self._regions: tuple[Region, ...] | None = None
        self._replaced: dict[int, Thing | None] = {}
        self._touched: Area | None = None
        self._next_key = 0
        self.add(Hero(stage.start.x, stage.start.y))
        self.add(Exit(stage.exit.x, stage.exit.y))
        for thing in stage.things:
            self.add(thing)
        self._replaced = {}
        self._settled_header, self._settled_cells = self.header, self.cells.copy()

    # Reading

    @property
    def bounds(self) -> Area:
        return Area(0, 0, self.header.width, self.header.height)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def tile(self, x: int, y: int) -> int:
        return int(self.cells[y, x]) & TILE_MASK if self.bounds.holds(x, y) else Tile.EMPTY

    def regions(self) -> tuple[Region, ...]:
        if self._regions is None:
            cells, given = self._given
            self._regions = given if np.array_equal(cells, self.cells) else regions_of(self.cells)
        return self._regions

    def stage(self, *, terrain: bool = True) -> Stage:
        start, exit_, *things = map(self.things.__getitem__, sorted(self.things))
        return replace(
            self.header,
            start=Point(start.x, start.y),
            exit=Point(exit_.x, exit_.y),
            regions=self.regions() if terrain else (),
            things=tuple(things),
        )

    def too_new(self) -> str:
        """The name of something added since the last commit that the level's version lacks."""
        version = self.header.version
        if version == NEWEST:
            return ""
        added: list[Record] = [self.header, *filter(None, map(self.things.get, self._replaced))]
        if self._touched:
            cells = self.cells[self._touched.within(self.bounds).slices]
            for terrain in get_args(Terrain):
                if novelty(dab := Region(terrain, 0, 0, 1, 1), version):
                    cell, mask = painted(1, 1, [dab])[0, 0], LAYERS.get(terrain, TILE_MASK)
                    added += [dab] * bool((cells & np.uint8(mask) == cell).any())
        return next((found.name for one in added if (found := novelty(one, version))), "")

    # Changing

    def add(self, thing: Thing) -> int:
        self._next_key += 1
        self.put(self._next_key - 1, thing)
        return self._next_key - 1

    def put(self, key: int, thing: Thing | None) -> None:
        """Replace a thing, or with None remove it."""
        old = self.things.get(key)
        if old == thing:
            return
        self._replaced.setdefault(key, old)
        self.changes += 1
        self.index.change(key, old, thing)
        if thing:
            self.things[key] = thing
        else:
            del self.things[key]

    def canvas(self, area: Area) -> Cells:
        """The cells of as much of an area as is in the level, to be painted on."""
        area = area.within(self.bounds)
        self._touched, self.repainted = area.joined(self._touched), area.joined(self.repainted)
        self._regions = None
        self.changes += 1
        return self.cells[area.slices]

    def describe(self, header: Stage) -> None:
        """Change anything but the size."""
        self.header = replace(header, width=self.header.width, height=self.header.height)
        self.changes += 1

    def reshape(self, cells: Cells) -> None:
        self.cells, (height, width) = cells, cells.shape
        self.header = replace(self.header, width=width, height=height)
        self.canvas(self.bounds)

    # History

    def commit(self) -> bool:
        """Whether anything had changed. Past a limit, takes it back and raises `LimitError`."""
        if excess := self._excess():
            self.cancel()
            raise LimitError(excess)
        step = self._close()
        if not step.things and not step.area and step.header == self.header:
            return False
        self._undo.append(step)
        self._redo.clear()
        self.steps += 1
        return True

    def cancel(self) -> None:
        """Take back everything since the last commit."""
        for key, thing in list(self._replaced.items()):
            self.put(key, thing)
        if self.cells.shape != self._settled_cells.shape:
            self.reshape(self._settled_cells.copy())
        elif self._touched:
            area = self._touched.within(self.bounds)
            self.canvas(area)[...] = self._settled_cells[area.slices]
        self.header, self._replaced, self._touched = self._settled_header, {}, None

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Edit], target: list[_Edit]) -> bool:
        if not source:
            return False
        self.cancel()
        step = source.pop()
        for key, thing in step.things.items():
            self.put(key, thing)
        if self.cells.shape != (step.header.height, step.header.width):
            self.reshape(np.zeros((step.header.height, step.header.width), np.uint8))
        if step.area:
            cells = np.frombuffer(zlib.decompress(step.cells), np.uint8)
            self.canvas(step.area)[...] = cells.reshape(step.area.height, step.area.width)
        self.describe(step.header)
        target.append(self._close())
        self.steps += 1
        return True

    def _close(self) -> _Edit:
        header, settled = self._settled_header, self._settled_cells
        things = {key: old for key, old in self._replaced.items() if old != self.things.get(key)}
        area, cells = self._touched and self._touched.within(self.bounds), b""
        if settled.shape != self.cells.shape:
            area, cells = Area(0, 0, header.width, header.height), settled.tobytes()
            self._settled_cells = self.cells.copy()
        elif area and (settled[area.slices] != self.cells[area.slices]).any():
            cells = settled[area.slices].tobytes()
            settled[area.slices] = self.cells[area.slices]
        else:
            area = None
        self._settled_header, self._replaced, self._touched = self.header, {}, None
        return _Edit(header, things, area, cells and zlib.compress(cells, 1))

    def _excess(self) -> str:
        if len(self.things) - len(ENDS) > MAX_THINGS:
            return TOO_MANY
        if self._replaced and sum(map(len, self.index.riders.values())) > MAX_MOUNTS:
            return f"A level can have {MAX_MOUNTS} mounted things."
        if name := self.too_new():
            return f"{name} needs the newest rules."
        if self.header.rooms != self._settled_header.rooms and (
            fault := fault_in(self.header.rooms)
        ):
            return fault
        if not self._touched and not self._replaced:
            return ""
        room = min(MAX_REGIONS, (MAX_STAGE_BYTES - HEADER_BYTES - self.index.bytes) // REGION_BYTES)
        if self._regions is None and self._most_regions() <= room:
            return ""
        at_hand = self._regions is not None or np.array_equal(self._given[0], self.cells)
        count = len(self.regions()) if at_hand else region_count(self.cells)
        return "That is more detail than a level can hold." if count > room else ""

    def _most_regions(self) -> int:
        """A quick bound: no more are needed than there are runs of like cells along the rows."""
        total, flat = 1, self.cells.ravel()
        for bits in (TILE_MASK, *LAYERS.values()):
            plane = flat & np.uint8(bits)
            total += int(np.count_nonzero(plane[1:] != plane[:-1])) + self.header.height
        return total
