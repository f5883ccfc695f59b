from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from game.formats.fields import SECOND, KeyColour, Text, Ticks, Tiles
from game.formats.thing import Passage, Thing


class Terminal(Thing, frozen=True):
    """Drives its links when hacked, and may give Intel or a key."""

    number, unplayed = 0, ("intel",)
    passage: ClassVar[Passage] = "opener"
    hackable: bool = True
    intel: Text = ""
    gives_key: KeyColour | None = None

    @property
    def document(self) -> str | None:
        return self.intel or None


class Plate(Thing, frozen=True):
    """Drives its links while anything stands on it."""

    number = 7
    width: Tiles = 1


class Socket(Thing, frozen=True):
    """Hacking moves a power cell out or in. Linked things work only while it holds one."""

    number = 8
    hackable: bool = True
    cell: bool = False


class Trigger(Thing, frozen=True):
    """An unseen zone that drives its links while the hero is inside, or from then on."""

    number = 13
    width: Tiles = 1
    height: Tiles = 3
    once: bool = True


class Gate(Thing, frozen=True):
    """Combines the links that lead into it."""

    number = 14
    logic: Literal["and", "or", "not", "delay", "xor", "toggle", "counter"] = "and"
    delay: Ticks = SECOND
    count: Annotated[int, Meta(ge=1, le=99)] = 3
