from game.autopilot.layout import Wall
from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.engine.columns import CRATES
from game.engine.sight import Box
from game.formats.fields import TILE
from game.things.doors.rules import DoorEvent
from game.things.doors.spec import Breakable, Crumbling, Door


@NAVIGATION.of(Door)
class BlockerNavigation(Navigation[Door | Breakable]):
    def feature(self) -> Wall | None:
        return Wall(self.row, self.world.box(self.row)) if self.at.solid[self.row] else None


@NAVIGATION.of(Breakable)
class BreakableNavigation(BlockerNavigation):
    def sensor(self) -> tuple[int, Box]:
        left, top, right, _ = self.world.box(self.row)
        return CRATES, (left, top - TILE, right, top)


@NAVIGATION.of(Crumbling)
class CrumblingNavigation(Navigation[Crumbling]):
    def feature(self) -> Wall:
        return Wall(self.row, self.world.box(self.row), crumbles=True)


MECHANICS["door slam"] = Mechanic(upon(DoorEvent.SLAM))
