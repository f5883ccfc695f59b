"""What every thing has. Each family's `spec` adds its kinds.

Readers, links and editor forms derive from these structs, so defaults are part of the format, and
numbers, fields and choices are append-only.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from game.formats.errors import StageError
from game.formats.fields import MAX_WIRES, Circuit, Column, KeyColour, Name, Record, Row, Ticks
from game.formats.story import Script

Passage = Literal["block", "deck", "door", "doorway", "opener"] | None
IN_THE_TILES = "it is part of the terrain"
SELF_MOVING = "it moves by itself, and rides an elevator by standing on it"


class Thing(Record, frozen=True, tag_field="type", tag=str.lower):
    """`x`, `y` is the tile that its feet are in; larger things extend right and up.

    A thing is *active* while it is hacked or driven by a wire, and then drives its own `links`.
    `needs_key` makes it a hack target too. A hack wears off after `reset` ticks, if that is set.
    It takes the plug of any jack on its `circuit`, and rides the elevator named by `mount`.
    """

    number: ClassVar[int]  # in a link. Each kind that a stage can list has its own
    unplayed: ClassVar[tuple[str, ...]] = ()  # the fields that its rules never read
    unmountable: ClassVar[str] = ""  # why it cannot ride an elevator
    takes_mounts: ClassVar[bool] = False

    x: Column
    y: Row
    id: Name = ""
    links: Annotated[tuple[Name, ...], Meta(max_length=MAX_WIRES)] = ()
    hackable: bool = False
    needs_key: KeyColour | None = None
    reset: Ticks = 0
    circuit: Circuit | None = None
    mount: Name = ""

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def footprint(self) -> tuple[int, int]:
        """Width and height in tiles."""
        return getattr(self, "width", 1), getattr(self, "height", 1)

    @property
    def document(self) -> str | None:
        """The Intel that it gives. Its row is `on` once a player has that."""
        return None

    @property
    def script(self) -> Script:
        """What is said when it reports `SPEECH`."""
        return ()

    @property
    def overheard(self) -> bool:
        """Whether its `script` is said by the guards nearest to it, in turn."""
        return False

    @property
    def advice(self) -> Script:
        """The hints that it holds while it is not active, the gentlest first."""
        return ()

    @property
    def passage(self) -> Passage:
        """What it is to the importers' rough walk across a stage as it starts."""
        return None

    def fault(self, version: int) -> StageError | None:
        """What makes it invalid in a stage of that version, beyond the bounds of its fields."""
        return None


class Hero(Thing, frozen=True):
    """Where the hero begins."""


class Exit(Thing, frozen=True):
    """Where the level ends."""
