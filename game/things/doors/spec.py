from typing import ClassVar

from game.formats.fields import Tiles
from game.formats.thing import IN_THE_TILES, Passage, Thing


class Door(Thing, frozen=True):
    """Solid while shut. Being active flips it; it never shuts on anyone.

    Opened into a guard, it stuns him. Guards open a `staff` door for themselves.
    """

    number = 1
    unmountable = IN_THE_TILES
    width: Tiles = 1
    height: Tiles = 2
    open: bool = False
    staff: bool = False

    @property
    def passage(self) -> Passage:
        return None if self.open or self.hackable else "door"


class Crumbling(Thing, frozen=True):
    """A block that shakes when stood on, falls, and comes back."""

    number = 10
    unmountable = IN_THE_TILES
    passage: ClassVar[Passage] = "block"


class Breakable(Thing, frozen=True):
    """A block that breaks under a crate or a shot, and sets off its neighbours."""

    number = 11
    unmountable = IN_THE_TILES
    passage: ClassVar[Passage] = "block"
    trinket: bool = False
