from typing import Annotated

from msgspec import Meta

from game.formats.fields import Direction, Ticks, Tiles
from game.formats.thing import Thing


class Laser(Thing, frozen=True):
    """A deadly beam, cut short by walls. With `dark` set, it pulses. Being active flips it."""

    number = 3
    direction: Direction = "up"
    length: Tiles = 4
    on: bool = True
    lit: Ticks = 90
    dark: Ticks = 0
    phase: Ticks = 0


class Fan(Thing, frozen=True):
    """Blows bodies along a column or row. Being active flips it, or reverses it."""

    number = 4
    direction: Direction = "up"
    length: Tiles = 6
    on: bool = True
    reverses: bool = False


class Lamp(Thing, frozen=True):
    """Lights shadow, as far as walls allow. Being active flips it."""

    number = 12
    hackable: bool = True
    radius: Annotated[int, Meta(ge=1, le=12, description="tiles")] = 5
    on: bool = True
