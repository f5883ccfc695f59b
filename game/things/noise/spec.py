from typing import Annotated, Literal

from msgspec import Meta

from game.formats.fields import SECOND, Ticks
from game.formats.thing import Thing


class Speaker(Thing, frozen=True):
    """Makes a noise while hacked or driven, and guards in earshot come to look."""

    number = 30
    hackable: bool = True
    reset: Ticks = 4 * SECOND
    model: Literal["phone", "radio", "vending"] = "phone"
    radius: Annotated[int, Meta(ge=1, le=16, description="tiles")] = 8
