"""Units, limits and bounded field types that the stage format is built from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

TILE = 16  # pixels
SECOND = 60  # ticks

MAX_WIDTH = 1024
MAX_HEIGHT = 256
MAX_THINGS = 8192
MAX_REGIONS = 32768
MAX_WIRES = 16
MAX_STOPS = 16
MAX_MOUNTS = 256
MAX_MOUNT_DEPTH = 4  # elevators that one thing rides on, each on the next
MAX_ROOMS = 64
MAX_SPEECHES = 24  # in a briefing, or from one thing
MAX_STAGE_BYTES = 2 * 1024 * 1024
MAX_FILE_BYTES = 2 * MAX_STAGE_BYTES  # a stage file, with room for its run
MAX_RUN_TICKS = 30 * 60 * SECOND

Column = Annotated[int, Meta(ge=0, lt=MAX_WIDTH)]
Row = Annotated[int, Meta(ge=0, lt=MAX_HEIGHT)]
Tiles = Annotated[int, Meta(ge=1, le=64, description="tiles")]
Ticks = Annotated[int, Meta(ge=0, le=MAX_RUN_TICKS, description="ticks, 60 to a second")]
Speed = Annotated[int, Meta(ge=1, le=480, description="pixels a second")]
Name = Annotated[str, Meta(max_length=32)]
Line = Annotated[str, Meta(max_length=80)]
Text = Annotated[str, Meta(max_length=2000)]

# The order of every choice is its number in a link: append, never insert.
Direction = Literal["up", "down", "left", "right"]
HEADINGS: dict[Direction, tuple[int, int]] = {
    "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0),
}  # fmt: skip
Facing = Literal["left", "right"]
KeyColour = Literal["amber", "cyan", "pink"]
Circuit = Literal["blue", "orange", "yellow", "white"]
Terrain = Literal[
    "empty", "ground", "glass", "platform", "ramp", "ladder", "spikes", "lava", "vent",
    "backdrop", "shadow", "overlay", "water",
]  # fmt: skip
Theme = Literal["streets", "offices", "vaults", "mine"]
Sky = Literal[
    "theme", "midnight", "dawn", "day", "sunset", "smog", "overcast", "aurora", "eclipse",
    "inferno", "neon", "frost",
]  # fmt: skip
Weather = Literal[
    "theme", "clear", "rain", "storm", "snow", "fog", "ash", "embers", "dust", "frost", "drips",
    "spores", "data",
]  # fmt: skip
Accent = Literal["theme", "amber", "ember", "rose", "teal", "cobalt", "ice", "brass", "bone"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value: immutable, written without its defaults, strict about its keys."""


class Point(Record, frozen=True):
    """A tile of the stage."""

    x: Column
    y: Row


class Region(Record, frozen=True):
    """A rectangle of tiles, painted over the ones before it. `right` and `bottom` are exclusive."""

    type: Terrain
    left: Annotated[int, Meta(ge=0, le=MAX_WIDTH)]
    top: Annotated[int, Meta(ge=0, le=MAX_HEIGHT)]
    right: Annotated[int, Meta(ge=0, le=MAX_WIDTH)]
    bottom: Annotated[int, Meta(ge=0, le=MAX_HEIGHT)]


class Offset(Record, frozen=True):
    """Tiles from a thing's own position, so that a path moves with its thing."""

    dx: Annotated[int, Meta(gt=-MAX_WIDTH, lt=MAX_WIDTH)] = 0
    dy: Annotated[int, Meta(gt=-MAX_HEIGHT, lt=MAX_HEIGHT)] = 0


Stops = Annotated[tuple[Offset, ...], Meta(max_length=MAX_STOPS)]


def as_lead(ticks: int, rival: str) -> str:
    side = "ahead of" if ticks > 0 else "behind"
    return f"{abs(ticks) / SECOND:.2f} s {side} {rival}" if ticks else "A dead heat"


def as_time(ticks: int) -> str:
    """A time as 1:02.35."""
    hundredths = ticks * 100 // SECOND
    return f"{hundredths // 6000}:{hundredths // 100 % 60:02}.{hundredths % 100:02}"
