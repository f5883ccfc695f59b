from typing import Annotated, Any

from msgspec import Meta

from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import CONDITIONS, NAVIGATION, Navigation
from game.engine.units import DEGREE
from game.things.launchers.rules import LauncherEvent
from game.things.launchers.spec import Launcher

NEAR_ENOUGH = 2 * DEGREE


@NAVIGATION.of(Launcher)
class LauncherNavigation(Navigation[Launcher]):
    launches = LauncherEvent.LAUNCH


def _aims(at: Any, row: int, degrees: int) -> bool:
    return bool(abs(at.heading[row] + degrees * DEGREE) <= NEAR_ENOUGH)


CONDITIONS["aim"] = Annotated[int, Meta(ge=-270, le=270)], _aims


MECHANICS["launcher"] = Mechanic(upon(LauncherEvent.LAUNCH))
