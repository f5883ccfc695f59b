from game.autopilot.layout import Grapple
from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, RELEASES, Navigation
from game.engine.columns import TARGET
from game.engine.hacking import refusal
from game.formats.fields import TILE
from game.things.anchors.rules import AnchorEvent, AnchorTuning
from game.things.anchors.spec import Anchor


@NAVIGATION.of(Anchor)
class AnchorNavigation(Navigation[Anchor]):
    worth_hacking = False  # it is a way to travel

    def feature(self) -> Grapple | None:
        world, row = self.world, self.row
        if not self.at.flags[row] & TARGET or refusal(world, row):
            return None
        (x, y), tuning = world.centre(row), AnchorTuning.of(world)
        reach = world.physics.reach_across, world.physics.reach_up
        return Grapple(row, (x // TILE, y // TILE), reach, tuning.speed, tuning.vault)


RELEASES.add(AnchorEvent.FLING)


MECHANICS["anchor"] = Mechanic(upon(AnchorEvent.ZIP))
