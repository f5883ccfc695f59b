from typing import Annotated

from msgspec import Meta

from game.formats.fields import SECOND
from game.formats.thing import Thing

MOST_DOUBLES = 3  # at once, from all pads together
LONGEST_TAPE = 10 * SECOND

TapeTicks = Annotated[int, Meta(ge=SECOND, le=LONGEST_TAPE, description="ticks, 60 to a second")]
Stay = Annotated[int, Meta(ge=0, le=60 * SECOND, description="ticks, 60 to a second")]


class Echo(Thing, frozen=True):
    """Stand on it and hack it to record. Then time turns back, and a double does the same.

    It drives its links from then until its last double has gone.
    """

    number = 37
    hackable: bool = True
    records: TapeTicks = LONGEST_TAPE
    doubles: Annotated[int, Meta(ge=1, le=MOST_DOUBLES)] = MOST_DOUBLES
    stay: Stay = 0  # after a double's tape has run out; 0 is until another takes its place
