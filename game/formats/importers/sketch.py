"""A stage under construction: the part of importing that every format shares."""

from collections import Counter
from typing import Any, get_args

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from game.arithmetic import clamped
from game.formats.checks import MAX_PAINTED_TILES
from game.formats.errors import StageError, printable
from game.formats.fields import MAX_HEIGHT, MAX_REGIONS, MAX_THINGS, MAX_WIDTH, Point, Terrain
from game.formats.importers.ends import invented_exit, invented_start
from game.formats.importers.reach import Reach, Spot
from game.formats.kinds import KIND_NAMED
from game.formats.model import STAGE_VERSION, Stage
from game.formats.plain import plain
from game.formats.reader import Opened, stage_from
from game.formats.regions import regions_of
from game.formats.tilemap import FLOORS, TILE_MASK, WALLS, paint

SMALLEST = 4  # tiles across or down
MOST_NOTES = 40

TERRAINS: dict[str, Terrain] = {name: name for name in get_args(Terrain)}


def check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_WIDTH and 0 < height <= MAX_HEIGHT):
        limit = f"{MAX_WIDTH:,}x{MAX_HEIGHT}"
        raise StageError(f"the map is {width:,}x{height:,} tiles; it can be 1x1 to {limit}")


class Sketch:
    def __init__(self, width: int, height: int, title: str = "") -> None:
        check_size(width, height)
        self.width, self.height = max(width, SMALLEST), max(height, SMALLEST)
        self.cells = np.zeros((self.height, self.width), np.uint8)
        self.settings: dict[str, Any] = {"title": printable(title)[:80]} if title else {}
        self.things: list[dict[str, Any]] = []
        self.markers: dict[str, Spot] = {}  # the start and the exit
        self._notes: Counter[str] = Counter()
        self._painted = self._noted = 0
        if (self.width, self.height) != (width, height):
            self.note(f"the map was enlarged to {self.width}x{self.height} tiles")

    def note(self, message: str, times: int = 1) -> None:
        self._notes[message] += times
        self._noted += 1

    def note_once(self, message: str) -> None:
        self._notes[message] = 1

    @property
    def has_many_notes(self) -> bool:
        """Further notes are not worth a search for a spelling."""
        return self._noted > MOST_NOTES

    def paint(self, terrain: Terrain, left: int, top: int, right: int, bottom: int) -> None:
        """Clipped to the map."""
        area = self.cells[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
        self.spend(area.size)
        paint(area, terrain)

    def spend(self, tiles: int) -> None:
        self._painted += tiles
        if self._painted > MAX_PAINTED_TILES:
            raise StageError(f"the map paints over {MAX_PAINTED_TILES:,} tiles, which is the limit")

    def stamp(self, meaning: str, mask: NDArray[np.bool_], left: int = 0, top: int = 0) -> None:
        """Puts terrain, or a thing, on every tile of a mask. Clipped to the map."""
        ys, xs = np.nonzero(mask)
        xs, ys = xs + left, ys + top
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        xs, ys = xs[inside], ys[inside]
        if not inside.all():
            self.note("a tile outside the map was dropped", int((~inside).sum()))
        if meaning in TERRAINS:
            cells = self.cells[ys, xs]
            paint(cells, TERRAINS[meaning])
            self.cells[ys, xs] = cells
        else:
            for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                self.place(meaning, x, y)

    def place(self, kind: str, x: int, y: int, fields: dict[str, Any] | None = None) -> None:
        """Adds a thing, the start or the exit. One that lies outside moves to the nearest edge."""
        inside = self.clamp(x, y)
        if inside != (x, y):
            self.note(f"{kind}: it lay outside the map, and was moved to the edge")
        if kind in self.markers:
            self.note(f"a further {kind} was dropped: a stage has one")
        elif kind in ("start", "exit"):
            self.markers[kind] = inside
        elif kind not in KIND_NAMED:
            self.note(f"{kind}: this game has no such thing, so it was dropped")
        elif len(self.things) == MAX_THINGS:
            raise StageError(f"the map has more than {MAX_THINGS:,} things, which is the limit")
        else:
            self.things.append({**(fields or {}), "type": kind, "x": inside[0], "y": inside[1]})

    def clamp(self, x: int, y: int) -> Spot:
        return clamped(x, 0, self.width - 1), clamped(y, 0, self.height - 1)

    def landing(self, x: int, y: int) -> Spot:
        """Where something at this tile comes to rest: up out of a wall, then down to a floor."""
        x_inside, y = self.clamp(x, y)
        column = (self.cells[:, x_inside] & TILE_MASK).tolist()
        y = next((row for row in range(y, -1, -1) if column[row] not in WALLS), y)
        return x, next((row - 1 for row in range(y + 1, self.height) if column[row] in FLOORS), y)

    def finish(self) -> Opened:
        stage = self._stage()
        if "start" not in self.markers and not Reach(stage).places:
            self.note("the map has nowhere to stand, so a floor was cleared along its bottom")
            self.paint("empty", 0, self.height - 3, self.width, self.height - 1)
            self.paint("ground", 0, self.height - 1, self.width, self.height)
            stage = self._stage()
        moves = self._settle_markers(stage)
        start, exit_ = (Point(*self.markers[name]) for name in ("start", "exit"))
        counted = self._notes.items()
        notes = [note if times == 1 else f"{note} ({times:,} times)" for note, times in counted]
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [f"and {len(notes) - MOST_NOTES:,} more notes"]
        return Opened(structs.replace(stage, start=start, exit=exit_), None, (*notes, *moves))

    def _stage(self) -> Stage:
        """With its start and exit in the corner."""
        regions = regions_of(self.cells)
        if len(regions) > MAX_REGIONS:
            cause = f"the terrain takes {len(regions):,} rectangles; the limit is {MAX_REGIONS:,}"
            raise StageError(cause)
        tree = {
            **self.settings,
            **{name: {"x": 0, "y": 0} for name in ("start", "exit")},
            "version": STAGE_VERSION,
            "width": self.width,
            "height": self.height,
            "regions": plain(regions),
            "things": self.things,
        }
        return stage_from(tree)

    def _settle_markers(self, stage: Stage) -> list[str]:
        """Returns its own notes, which matter too much to be cut off with the rest."""
        markers, notes = self.markers, []
        for name, (x, y) in markers.items():
            if self.cells[y, x] & TILE_MASK in WALLS and (free := self.landing(x, y))[1] < y:
                markers[name] = free
                notes.append(f"the {name} was inside a wall, and was lifted to {x}, {free[1]}")
        missing = [name for name in ("start", "exit") if name not in markers]
        if "start" in missing:
            markers["start"] = invented_start(stage, markers.get("exit"))
        if "exit" in missing:
            markers["exit"] = invented_exit(stage, markers["start"])
        for name in missing:
            x, y = markers[name]
            notes.append(f"the map has no {name}, so one was put at {x}, {y}")
        if missing and markers["start"] == markers["exit"]:
            notes.append("no other place can be reached from the start, so the exit is there too")
        return notes
