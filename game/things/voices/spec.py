from typing import Annotated, Literal

from msgspec import Meta

from game.formats.fields import Facing, Speed, Stops, Ticks
from game.formats.story import Script
from game.formats.thing import Thing

Character = Literal["oona", "mo", "teo", "miner", "anka", "elder", "dennis", "bunce", "crake"]


class Radio(Thing, frozen=True):
    """Says its lines over play when it is driven, or when the hero comes within its radius.

    The voice "remote" has no set to be seen, and "guards" is what those nearest say to each other.
    """

    number, unplayed = 38, ("lines", "voice")
    lines: Script = ()
    radius: Annotated[int, Meta(ge=0, le=16, description="tiles")] = 0
    voice: Literal["set", "remote", "guards"] = "set"
    once: bool = True

    @property
    def script(self) -> Script:
        return self.lines

    @property
    def overheard(self) -> bool:
        return self.voice == "guards"


class Actor(Thing, frozen=True):
    """Walks its path when driven, waits, and then drives its links. It speaks its radio lines."""

    number, unplayed = 41, ("who", "enters", "leaves", "cheers")
    who: Character = "miner"
    facing: Facing = "left"
    path: Stops = ()
    speed: Speed = 48
    wait: Ticks = 0
    enters: bool = False  # unseen until it sets out
    leaves: bool = False  # unseen once it has waited
    cheers: bool = False  # at the end of its path


class Hint(Thing, frozen=True):
    """Advice for a player who is stuck nearby, each line plainer than the last, until driven."""

    number, unplayed = 42, ("lines",)
    lines: Script = ()

    @property
    def advice(self) -> Script:
        return self.lines
