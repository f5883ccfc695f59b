from typing import Annotated, Literal

from msgspec import Meta

from game import rulesets
from game.formats.errors import StageError, quoted, suggestion
from game.formats.fields import SECOND, Facing, Name, Offset, Stops, Ticks
from game.formats.thing import SELF_MOVING, Thing

SightRange = Annotated[int, Meta(ge=1, le=16, description="tiles")]
SightAngle = Annotated[int, Meta(ge=10, le=170, description="degrees, edge to edge")]
Tilt = Annotated[int, Meta(ge=-90, le=90, description="degrees below level")]
Sweep = Annotated[int, Meta(ge=0, le=90, description="degrees to each side")]
Pace = Annotated[int, Meta(ge=25, le=200, description="percent of its usual speed")]
Hearing = Annotated[int, Meta(ge=0, le=200, description="percent of a noise's radius")]


class Enemy(Thing, frozen=True):
    """Follows the behaviour graph named by `variant`, or else by its type.

    It drives its links while it is after the hero. A link into it wakes it, if `inert`.
    """

    variant: Name = ""
    facing: Facing = "left"
    sight: SightRange = 7
    angle: SightAngle = 40
    tilt: Tilt = 0
    sweep: Sweep = 0
    patrol: Stops = ()
    inert: bool = False
    pace: Pace = 100
    hearing: Hearing = 100
    wait: Ticks = 0  # at each stop of its patrol, if not the usual

    def fault(self, version: int) -> StageError | None:
        if not self.variant or self.variant in (known := rulesets.behaviours(version)):
            return None
        cause = f"there is no behaviour {quoted(self.variant)}{suggestion(self.variant, known)}"
        return StageError(cause, "variant")


class Guard(Enemy, frozen=True):
    """Patrols, chases and shoots. The variant "heavy" is slower and takes no stun."""

    number = 23
    unmountable = SELF_MOVING
    patrol: Stops = (Offset(dx=-3), Offset(dx=3))


class Drone(Enemy, frozen=True):
    """Flies, and beams at close range. Hacked, it stuns enemies and can be ridden."""

    number = 24
    unmountable = SELF_MOVING
    hackable: bool = True
    reset: Ticks = 10 * SECOND
    sight: SightRange = 5
    angle: SightAngle = 60
    tilt: Tilt = 25
    patrol: Stops = (Offset(dx=-3), Offset(dx=3))


class Crawler(Enemy, frozen=True):
    """A low robot that spikes and lasers do not harm. Hacked, the player steers it."""

    number = 25
    unmountable = SELF_MOVING
    hackable: bool = True
    sight: SightRange = 4
    patrol: Stops = (Offset(dx=-2), Offset(dx=2))


class Turret(Enemy, frozen=True):
    """Sweeps and fires. Hacked, it fires at enemies."""

    number = 26
    hackable: bool = True
    reset: Ticks = 8 * SECOND
    sight: SightRange = 9
    angle: SightAngle = 24
    sweep: Sweep = 15


class Camera(Enemy, frozen=True):
    """Raises the alarm. Hacked, it is blind, and relays hacks to what it can see."""

    number = 27
    hackable: bool = True
    sight: SightRange = 8
    angle: SightAngle = 30
    tilt: Tilt = 40
    sweep: Sweep = 25


class Hatch(Thing, frozen=True):
    """Lets out a thing every `interval` while active, until `cap` of them are about."""

    number = 15
    spawns: Literal["guard", "heavy", "drone", "crawler", "crate"] = "guard"
    cap: Annotated[int, Meta(ge=1, le=8)] = 1
    interval: Ticks = 2 * SECOND


class Switch(Thing, frozen=True):
    """Up or a hack flips its links. Guards press it too, to put its lamps back on."""

    number = 32
    hackable: bool = True
