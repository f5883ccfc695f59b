from game.formats.fields import Offset, Stops
from game.formats.thing import SELF_MOVING
from game.things.enemies.spec import Enemy, SightAngle, SightRange, Tilt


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
