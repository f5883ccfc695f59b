from game.autopilot.layout import Pool
from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.engine.world import World
from game.formats.fields import TILE
from game.things.floods.rules import FloodEvent
from game.things.floods.spec import Flood


@NAVIGATION.of(Flood)
class FloodNavigation(Navigation[Flood]):
    def feature(self) -> Pool | None:
        """Water as high as it is or soon will be. The search learns of the deadly by drowning."""
        flood, (left, top, right, bottom) = self.thing, self.world.box(self.row)
        if flood.liquid != "water":
            return None
        level = flood.y - flood.rise if self.at.on[self.row] else (top + 2) // TILE
        return Pool((left, level * TILE, right, bottom))


def _uses_water(world: World) -> bool:
    return bool(world.at.depth[world.steered] or upon(FloodEvent.TIDE)(world))


MECHANICS["water"] = Mechanic(_uses_water)
