from typing import Annotated, ClassVar

from msgspec import Meta

from game.formats.fields import Facing, Offset, Stops
from game.formats.thing import SELF_MOVING, Thing
from game.things.enemies.spec import Enemy, SightAngle, SightRange, Tilt

PHASES = 3


class Boss(Enemy, frozen=True):
    """Takes a turret's shot, a falling crate and a hack, in that order.

    The first blow drives its first link, the second its second, and the last all the rest.
    """

    number = 28
    unmountable = SELF_MOVING
    sight: SightRange = 16
    angle: SightAngle = 170
    tilt: Tilt = 90
    patrol: Stops = (Offset(dx=-8), Offset(dx=8))


class Warden(Thing, frozen=True):
    """A boss that follows the fight named by its type, within `range` of its post.

    After each blow it falls back to the next of its `posts`. The first blow drives its first link,
    the second its second, and the last all the rest. A link into it holds it asleep until driven.
    """

    unmountable = SELF_MOVING
    tiles: ClassVar[tuple[int, int]]
    facing: Facing = "left"
    range: Annotated[int, Meta(ge=1, le=32, description="tiles")] = 10
    posts: Annotated[tuple[Offset, ...], Meta(max_length=PHASES - 1)] = ()

    @property
    def footprint(self) -> tuple[int, int]:
        return self.tiles


class Hound(Warden, frozen=True):
    """A blind boss that charges at noise. Run it into a wall, then zip into its hook."""

    number, tiles = 43, (4, 3)


class Auditor(Warden, frozen=True):
    """A boss that stamps on the hero, and on plates. Only a laser across its piston hurts it."""

    number, tiles = 44, (3, 8)


class Angler(Warden, frozen=True):
    """A boss that hunts swimmers in a flood. Strand and hack it twice, then lure it to a laser."""

    number, tiles = 45, (5, 2)


class Root(Warden, frozen=True):
    """A boss that takes over lasers and undoes hacks. Throw a crate into its jaw, then its eye."""

    number, tiles = 46, (20, 13)
