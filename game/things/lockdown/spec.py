from typing import Annotated

from msgspec import Meta

from game.formats.fields import SECOND, Text, Ticks
from game.formats.thing import Thing

TRADES = {"r": "runner", "s": "sneak", "h": "hacker"}  # by their letters in `waves`
PAUSE = "."


class Breach(Thing, frozen=True):
    """In Lockdown, intruders come in here, wave after wave.

    In `waves`, r is a runner, s a sneak, h a hacker and a dot a pause. A comma ends a wave.
    Each wave that begins drives one more of its links.
    """

    number = 50
    unmountable = "intruders plan their way from where it was placed"
    waves: Annotated[str, Meta(max_length=120)] = "r, rr, rs, rsh"


class Desk(Thing, frozen=True):
    """In Lockdown, it sets the budget and the time from one wave to the next."""

    number = 51
    funds: Annotated[int, Meta(ge=0, le=200)] = 60
    income: Annotated[int, Meta(ge=0, le=20)] = 3  # a second, while every terminal is held
    interval: Annotated[
        int, Meta(ge=2 * SECOND, le=120 * SECOND, description="ticks, 60 to a second")
    ] = 24 * SECOND


class Tip(Thing, frozen=True):
    """In Lockdown, it shows its text until an order is given to what is on its tile.

    If links lead into it, it waits to be driven. Once it has gone, it drives its own.
    """

    number, unplayed = 52, ("text",)
    text: Text = ""
    lasts: Ticks = 10 * SECOND  # 0 holds the waves back until the order, for half a minute at most
