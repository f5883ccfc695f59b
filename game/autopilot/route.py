"""A route: what a player would be told to do, with the finding of buttons left to the autopilot."""

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec.structs import asdict

from game import families
from game.autopilot.navigation import CONDITIONS, Count
from game.formats.documents import convert, parse
from game.formats.fields import Column, Facing, Record, Row

families.load("navigation")  # for their conditions

Spot = tuple[Column, Row]
Button = Literal["left", "right", "up", "down", "jump"]  # in the order of their bits
State = Literal["on", "off", "hacked", "unhacked", "hackable", "still", "gone", "here"]

# Each verb, and the keys that may go with it.
VERBS = {
    "hold": ("ticks", "hack"),
    "go": ("ducked",),
    "collect": ("ducked",),
    "hack": ("ducked",),
    "ride": (),
    "fly": (),
    "push": ("to",),
    "zip": (),
    "record": ("ducked",),
    "replay": ("ducked",),
    "player": ("ducked",),
    "slide": ("jump",),
    "hide": ("ducked",),
    "press": ("ducked",),
    "carry": (),
    "throw": ("hits",),
    "launch": ("aim",),
    "wait": ("until", "facing", "at", "left_of", "right_of", "ducked", *CONDITIONS),
}


class _Step(Record, frozen=True):
    """One verb. Things are named as `names.rows_named` reads them."""

    hold: tuple[Button, ...] | None = None
    go: Spot | str | None = None
    collect: str | None = None
    hack: str | None = None
    ride: str | None = None
    fly: Spot | None = None
    push: str | None = None
    zip: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] | None = None
    record: str | None = None
    replay: str | None = None
    player: Literal[1, 2] | None = None
    slide: Column | None = None
    hide: str | None = None
    press: str | None = None
    carry: str | None = None
    throw: Literal["left", "right", "up", "down", "up_left", "up_right"] | None = None
    launch: str | None = None
    wait: Count | str | None = None

    ticks: Count | None = None
    to: Column | None = None
    until: State | None = None
    facing: Facing | None = None
    at: Spot | None = None
    left_of: Column | None = None
    right_of: Column | None = None
    ducked: bool | None = None
    jump: bool | None = None
    hits: str | None = None
    note: str = ""

    def __post_init__(self) -> None:
        given = [key for key, value in asdict(self).items() if value is not None and key != "note"]
        if not given or given[0] not in VERBS:
            raise ValueError(f"a step needs one of {', '.join(VERBS)}")
        verb, *options = given
        for option in options:
            if option not in VERBS[verb]:
                raise ValueError(f'"{option}" does not go with "{verb}"')
        if verb == "push" and self.to is None:
            raise ValueError('"push" needs "to", a column')
        asks = bool(set(options) - {"ducked"})
        if verb == "wait" and asks != isinstance(self.wait, str):
            raise ValueError('"wait" takes ticks alone, or a thing and a condition such as "until"')

    @property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)

    @property
    def sets_the_place(self) -> bool:
        """Whether a hack after it is meant to be made from where it ends."""
        return self.verb not in ("collect", "hack", "carry")

    def __str__(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self), indent=0).decode()


if TYPE_CHECKING:
    Step = _Step
else:
    _FIELDS = [(key, kind | None, None) for key, (kind, _) in CONDITIONS.items()]
    Step = msgspec.defstruct("Step", _FIELDS, bases=(_Step,), frozen=True)


class StandingOrder(Record, frozen=True):
    """For Lockdown: it is given whenever it can be, and its conditions hold."""

    order: str  # the thing that it is given to
    to: Spot | None = None  # where a hatch's flag should be
    waves: tuple[int, int] = (0, 120)  # the first and last in which it holds; 0 is before any
    near: int | None = None  # tiles to the side, within which there must be a `crowd`
    crowd: int = 1
    most: int = 120  # out of a hatch at once
    spare: int = 0  # funds that must be left over
    quiet: bool = False  # only while nobody is at large


class Route(Record, frozen=True):
    """After its last step, the hero makes for the exit."""

    steps: tuple[Step, ...] = ()
    orders: tuple[StandingOrder, ...] = ()  # in Lockdown, in place of steps
    unseen: bool = False  # no enemy may raise its "!"
    on_foot: bool = False  # he takes no anchor on the way
    note: str = ""

    @property
    def for_two(self) -> bool:
        return any(step.player for step in self.steps)


def read_route(data: bytes | str) -> Route:
    return convert(parse(data), Route)
