from typing import Literal

from game.formats.fields import KeyColour, Text
from game.formats.thing import Thing


class Trinket(Thing, frozen=True):
    """A keepsake, for the score."""

    number = 20


class Intel(Thing, frozen=True):
    """A document on a disc. The first line is its heading."""

    number, unplayed = 21, ("text",)
    text: Text = ""

    @property
    def document(self) -> str:
        return self.text


class Key(Thing, frozen=True):
    """Unlocks every target that needs its colour."""

    number = 22
    colour: KeyColour = "amber"


class Loot(Thing, frozen=True):
    """What the hero came for. It opens the exit, and drives its links once it is taken."""

    number, unplayed = 39, ("art",)
    art: Literal["core", "briefcase", "diamond", "gold", "idol"] = "core"
