from typing import Annotated, Literal

from msgspec import Meta

from game.formats.fields import MAX_WIDTH, Speed
from game.formats.thing import IN_THE_TILES, Thing


class Flood(Thing, frozen=True):
    """A level that climbs `rise` tiles from its own while active, and drains when not."""

    number = 17
    unmountable = IN_THE_TILES
    width: Annotated[int, Meta(ge=1, le=MAX_WIDTH, description="tiles")] = 16
    rise: Annotated[int, Meta(ge=1, le=256, description="tiles")] = 16
    speed: Speed = 14
    liquid: Literal["deadly", "water"] = "deadly"
