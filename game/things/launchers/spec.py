from typing import Annotated

from msgspec import Meta

from game.formats.fields import SECOND, Speed
from game.formats.thing import Thing


class Launcher(Thing, frozen=True):
    """Takes in any body, and fires it along its aim when driven or hacked.

    It swings by `swivel` to each side of `aim`, there and back in each `period`.
    """

    number = 35
    hackable: bool = True
    aim: Annotated[int, Meta(ge=-180, le=180, description="degrees: 0 is right, 90 is up")] = 45
    speed: Speed = 400
    swivel: Annotated[int, Meta(ge=0, le=90, description="degrees to each side")] = 0
    period: Annotated[int, Meta(ge=30, le=20 * SECOND, description="ticks")] = 4 * SECOND
    automatic: bool = False
