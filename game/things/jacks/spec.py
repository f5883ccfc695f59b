from typing import Annotated

from msgspec import Meta

from game.formats.fields import Circuit
from game.formats.thing import Thing


class Jack(Thing, frozen=True):
    """Passes its signal to what its plug is in, which can be anything on its `circuit`.

    The plug starts in what it links to. With `reset`, it springs back there.
    """

    number = 29
    hackable: bool = True
    circuit: Circuit | None = "blue"
    length: Annotated[int, Meta(ge=0, le=64, description="tiles, or 0 for no limit")] = 0
