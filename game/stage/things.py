"""Every kind of thing that a stage can hold. Readers, links and editor forms derive from these.

Defaults are part of the format. Wire numbers, fields and choices are append-only.
"""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from game.stage.fields import (
    MAX_LINKS,
    MAX_WIDTH,
    SECOND,
    Column,
    Direction,
    Facing,
    KeyColour,
    Name,
    Offset,
    Record,
    Row,
    Speed,
    Stops,
    Text,
    Ticks,
    Tiles,
)


class Thing(Record, frozen=True, tag_field="type", tag=str.lower):
    """`x`, `y` is the tile that its feet are in; larger things extend right and up.

    A thing is *active* while it is hacked or driven by a link, and then drives its own `links`.
    `needs_key` makes it a hack target too. A hack wears off after `reset` ticks, if that is set.
    """

    wire: ClassVar[int]

    x: Column
    y: Row
    id: Name = ""
    links: Annotated[tuple[Name, ...], Meta(max_length=MAX_LINKS)] = ()
    hackable: bool = False
    needs_key: KeyColour | None = None
    reset: Ticks = 0

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def footprint(self) -> tuple[int, int]:
        """Width and height in tiles."""
        return getattr(self, "width", 1), getattr(self, "height", 1)


class Terminal(Thing, frozen=True):
    """Drives its links when hacked, and may give Intel or a key."""

    wire = 0
    hackable: bool = True
    intel: Text = ""
    gives_key: KeyColour | None = None


class Door(Thing, frozen=True):
    """Solid while shut. Being active flips it; it never shuts on anyone."""

    wire = 1
    width: Tiles = 1
    height: Tiles = 2
    open: bool = False


class Motion(Record, frozen=True):
    """How an elevator moves. With fewer than two stops, its own position is the first.

    still: goes to the last stop and rests. oscillate: there and back, pausing at the ends.
    path: round and round. step: onward while stood on, and back when left.
    """

    mode: Literal["still", "oscillate", "path", "step"] = "still"
    stops: Stops = ()
    speed: Speed = 48


class Elevator(Thing, frozen=True):
    """A moving one-way platform, level with the top of its tile."""

    wire = 2
    width: Tiles = 3
    normal: Motion = Motion()
    hacked: Motion = Motion("oscillate", (Offset(dy=-4),))


class Laser(Thing, frozen=True):
    """A deadly beam, cut short by walls. With `dark` set, it pulses. Being active flips it."""

    wire = 3
    direction: Direction = "up"
    length: Tiles = 4
    on: bool = True
    lit: Ticks = 90
    dark: Ticks = 0
    phase: Ticks = 0


class Fan(Thing, frozen=True):
    """Blows bodies along a column or row. Being active flips it, or reverses it."""

    wire = 4
    direction: Direction = "up"
    length: Tiles = 6
    on: bool = True
    reverses: bool = False


class Bumper(Thing, frozen=True):
    """Throws bodies, at an angle set by where they hit. Being active flips it."""

    wire = 5
    on: bool = True


class Crate(Thing, frozen=True):
    """Pushed, stacked and stood on. Blocks sight and shots, and stuns what it falls on."""

    wire = 6


class Plate(Thing, frozen=True):
    """Drives its links while anything stands on it."""

    wire = 7
    width: Tiles = 1


class Socket(Thing, frozen=True):
    """Hacking moves a power cell out or in. Linked things work only while it holds one."""

    wire = 8
    hackable: bool = True
    cell: bool = False


class Teleporter(Thing, frozen=True):
    """A doorway, paired with the teleporter that it links to. Being active flips it."""

    wire = 9
    on: bool = True


class Crumbling(Thing, frozen=True):
    """A block that shakes when stood on, falls, and comes back."""

    wire = 10


class Breakable(Thing, frozen=True):
    """A block that breaks under a crate or a shot, and sets off its neighbours."""

    wire = 11
    trinket: bool = False


class Lamp(Thing, frozen=True):
    """Lights shadow, as far as walls allow. Being active flips it."""

    wire = 12
    hackable: bool = True
    radius: Annotated[int, Meta(ge=1, le=12, description="tiles")] = 5
    on: bool = True


class Trigger(Thing, frozen=True):
    """An unseen zone that drives its links while the hero is inside, or from then on."""

    wire = 13
    width: Tiles = 1
    height: Tiles = 3
    once: bool = True


class Gate(Thing, frozen=True):
    """Combines the links that lead into it."""

    wire = 14
    logic: Literal["and", "or", "not", "delay"] = "and"
    delay: Ticks = SECOND


class Hatch(Thing, frozen=True):
    """Lets out a thing every `interval` while active, until `cap` of them are about."""

    wire = 15
    spawns: Literal["guard", "heavy", "drone", "crawler", "crate"] = "guard"
    cap: Annotated[int, Meta(ge=1, le=8)] = 1
    interval: Ticks = 2 * SECOND


DecalArt = Literal[
    "arrow", "warning", "graffiti", "poster", "plant", "desk", "cooler", "barrel", "bin",
    "vending", "bench", "cart", "bones", "logo", "cat", "receptionist",
    # Landmarks, several tiles across.
    "truck", "noodle_stall", "billboard", "water_tower", "train",
    "statue", "monitor_wall", "aquarium", "copier", "clock",
    "generator", "mainframe", "router", "tape_reels", "coolant_tank",
    "headframe", "crystal", "drill", "fossil", "cryo_pod",
]  # fmt: skip


class Decal(Thing, frozen=True):
    """Scenery placed by hand."""

    wire = 16
    art: DecalArt = "arrow"
    flipped: bool = False


class Flood(Thing, frozen=True):
    """A deadly level that climbs `rise` tiles from its own while active, and drains when not."""

    wire = 17
    width: Annotated[int, Meta(ge=1, le=MAX_WIDTH, description="tiles")] = 16
    rise: Annotated[int, Meta(ge=1, le=256, description="tiles")] = 16
    speed: Speed = 14


class Checkpoint(Thing, frozen=True):
    """Where play resumes after a death."""

    wire = 18


class Sign(Thing, frozen=True):
    """Shows its text nearby. {move} {jump} {hack} {up} {down} {rollback} name the controls."""

    wire = 19
    text: Text = ""


class Trinket(Thing, frozen=True):
    """A keepsake, for the score."""

    wire = 20


class Intel(Thing, frozen=True):
    """A document on a disc. The first line is its heading."""

    wire = 21
    text: Text = ""


class Key(Thing, frozen=True):
    """Unlocks every target that needs its colour."""

    wire = 22
    colour: KeyColour = "amber"


SightRange = Annotated[int, Meta(ge=1, le=16, description="tiles")]
SightAngle = Annotated[int, Meta(ge=10, le=170, description="degrees, edge to edge")]
Tilt = Annotated[int, Meta(ge=-90, le=90, description="degrees below level")]
Sweep = Annotated[int, Meta(ge=0, le=90, description="degrees to each side")]


class Enemy(Thing, frozen=True):
    """Follows the behaviour graph named by `variant`, or else by its type.

    It drives its links while it is after the hero. A link into it wakes it, if `inert`.
    """

    variant: Name = ""
    facing: Facing = "left"
    sight: SightRange = 7
    angle: SightAngle = 40
    tilt: Tilt = 0
    sweep: Sweep = 0
    patrol: Stops = ()
    inert: bool = False


class Guard(Enemy, frozen=True):
    """Patrols, chases and shoots. The variant "heavy" is slower and takes no stun."""

    wire = 23
    patrol: Stops = (Offset(dx=-3), Offset(dx=3))


class Drone(Enemy, frozen=True):
    """Flies, and beams at close range. Hacked, it stuns enemies and can be ridden."""

    wire = 24
    hackable: bool = True
    reset: Ticks = 10 * SECOND
    sight: SightRange = 5
    angle: SightAngle = 60
    tilt: Tilt = 25
    patrol: Stops = (Offset(dx=-3), Offset(dx=3))


class Crawler(Enemy, frozen=True):
    """A low robot that spikes and lasers do not harm. Hacked, the player steers it."""

    wire = 25
    hackable: bool = True
    sight: SightRange = 4
    patrol: Stops = (Offset(dx=-2), Offset(dx=2))


class Turret(Enemy, frozen=True):
    """Sweeps and fires. Hacked, it fires at enemies."""

    wire = 26
    hackable: bool = True
    reset: Ticks = 8 * SECOND
    sight: SightRange = 9
    angle: SightAngle = 24
    sweep: Sweep = 15


class Camera(Enemy, frozen=True):
    """Raises the alarm. Hacked, it is blind, and relays hacks to what it can see."""

    wire = 27
    hackable: bool = True
    sight: SightRange = 8
    angle: SightAngle = 30
    tilt: Tilt = 40
    sweep: Sweep = 25


class Boss(Enemy, frozen=True):
    """Takes a turret's shot, a falling crate and a hack, in that order.

    The first blow drives its first link, the second its second, and the last all the rest.
    """

    wire = 28
    sight: SightRange = 16
    angle: SightAngle = 170
    tilt: Tilt = 90
    patrol: Stops = (Offset(dx=-8), Offset(dx=8))


AnyThing = (
    Terminal | Door | Elevator | Laser | Fan | Bumper | Crate | Plate | Socket | Teleporter
    | Crumbling | Breakable | Lamp | Trigger | Gate | Hatch | Decal | Flood | Checkpoint | Sign
    | Trinket | Intel | Key | Guard | Drone | Crawler | Turret | Camera | Boss
)  # fmt: skip
KINDS: tuple[type[AnyThing], ...] = get_args(AnyThing)
