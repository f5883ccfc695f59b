"""The designed rooms that a day's building is made of, and one of them put in its place.

Each is drawn to be entered from the left. A doorway is a tile above the floor: the hero runs up a
ramp to leave a room, and drops from the sill into the next.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from game import paths
from game.formats.fields import Record
from game.formats.kinds import AnyThing
from game.formats.tilemap import BACKDROP, SHADOW, WATER, Cells, Tile

FOLDER = f"{paths.ASSETS}/daily"
STOREY = 12  # tiles from one floor to the next
STANDING = 9  # the row of a storey that the hero's feet are in

OPEN_AIR = " "
LAYERS = {OPEN_AIR: 0, ".": BACKDROP, ":": BACKDROP | SHADOW, "~": BACKDROP | WATER}
TILES = {
    "#": Tile.GROUND, "%": Tile.GLASS, "=": Tile.PLATFORM, "/": Tile.RAMP, "H": Tile.LADDER,
    "^": Tile.SPIKES, "!": Tile.LAVA, "-": Tile.VENT,
}  # fmt: skip
START, EXIT, SPARE_TERMINAL = "@", "$", "?"
OPPOSITE = {"left": "right", "right": "left"}

Tape = tuple[tuple[int, int, str], ...]  # ticks, buttons, and the name of what is hacked


class Design(Record, frozen=True):
    """A letter of `map` is one of `things`, and a digit is a prop that the theme chooses."""

    name: str
    map: tuple[str, ...]
    things: dict[str, dict[str, Any]] = {}  # noqa: RUF012 (msgspec copies it)
    rise: int = 0  # storeys, for stairs, which are left on the side that they are entered by
    feeds: str = ""  # the thing whose signal goes on to another room
    takes: str = ""  # the things that a signal from another room drives
    defence: str = ""  # what those are called, if it is a help to have them switched
    # Its tapes begin as the `cue` sets off from home, or at a multiple of `beat` ticks.
    cue: str = ""
    beat: int = 1
    route: tuple[dict[str, Any], ...] = ()


@cache
def design_of(key: str) -> Design:
    return msgspec.json.decode(paths.read_bytes(FOLDER, "rooms", f"{key}.json"), type=Design)


@cache
def tapes() -> dict[str, tuple[Tape, Tape]]:
    """The inputs that cross each room, as it is drawn and mirrored."""
    data = paths.read_bytes(FOLDER, "tapes.json")
    return msgspec.json.decode(data, type=dict[str, tuple[Tape, Tape]])


class Placed:
    def __init__(self, key: str, left: int, top: int, mirrored: bool) -> None:
        self.key, self.design = key, design_of(key)
        self.left, self.top, self.mirrored = left, top, mirrored
        self.width, self.height = len(self.design.map[0]), len(self.design.map)

    @property
    def tape(self) -> Tape:
        return tapes()[self.key][self.mirrored]

    @property
    def entrance(self) -> tuple[int, int]:
        """The tile at the foot of the sill."""
        return self.tile(1, STANDING + STOREY * (self.design.rise > 0))

    @property
    def beyond(self) -> tuple[int, int]:
        """The next room's `entrance`."""
        rise = self.design.rise
        return self.tile(-2 if rise else self.width + 1, STANDING + STOREY * (rise < 0))

    @property
    def leads_left(self) -> bool:
        return self.mirrored != bool(self.design.rise)

    def tile(self, x: int, y: int, width: int = 1) -> tuple[int, int]:
        """In the building, of the left end of something that wide."""
        return self.left + (self.width - x - width if self.mirrored else x), self.top + y

    def spots(self, sign: str) -> list[tuple[int, int]]:
        return [self.tile(x, y) for found, x, y in self._signs if found == sign]

    def id_of(self, name: str) -> str:
        return f"{self.key}.{name}"

    def ids_of(self, letters: str) -> tuple[str, ...]:
        """A letter that is on the map three times names "a", "a2" and "a3"."""
        return tuple(self.id_of(name) for name, _, _ in self._named if name[0] in letters)

    def cells(self) -> Cells:
        rows = [[*_cells_of(row)] for row in self.design.map]
        return np.array(rows, np.uint8)[:, :: -1 if self.mirrored else 1]

    def things(self) -> Iterator[AnyThing]:
        for name, x, y in self._named:
            fields = self.design.things[name[0]]
            links = self.ids_of(fields.get("links", ""))
            thing = thing_of(fields | {"id": self.id_of(name), "links": links}, (0, 0))
            left, feet = self.tile(x, y, thing.footprint[0])
            yield replace(_mirrored(thing) if self.mirrored else thing, x=left, y=feet)

    @cached_property
    def _signs(self) -> list[tuple[str, int, int]]:
        return [
            (sign, x, y)
            for y, row in enumerate(self.design.map)
            for x, sign in enumerate(row)
            if sign not in TILES and sign not in LAYERS
        ]

    @cached_property
    def _named(self) -> list[tuple[str, int, int]]:
        met, named = Counter[str](), []
        for sign, x, y in self._signs:
            if sign in self.design.things:
                met[sign] += 1
                named.append((f"{sign}{met[sign] if met[sign] > 1 else ''}", x, y))
        return named


def thing_of(fields: dict[str, Any], tile: tuple[int, int]) -> AnyThing:
    return msgspec.convert(fields | {"x": tile[0], "y": tile[1]}, AnyThing)


def _cells_of(row: str) -> Iterator[int]:
    """A thing or a tile has the layers of the open tile to its left. Walls hold water back."""
    layers = next((LAYERS[sign] for sign in row if sign in LAYERS), BACKDROP)
    for sign in row:
        layers = LAYERS.get(sign, layers & BACKDROP if sign == "#" else layers)
        yield Tile.GROUND if sign == "#" else TILES.get(sign, 0) | layers


def _mirrored(record: Any) -> Any:
    """A thing, or one of its motions or stops."""
    changes: dict[str, Any] = {}
    for name, value in asdict(record).items():
        if name in ("facing", "direction"):
            changes[name] = OPPOSITE.get(value, value)
        elif name in ("dx", "aim"):
            changes[name] = 180 * (name == "aim") - value
        elif name in ("patrol", "stops"):
            changes[name] = tuple(map(_mirrored, value))
        elif isinstance(value, Record):
            changes[name] = _mirrored(value)
    return replace(record, **changes)
