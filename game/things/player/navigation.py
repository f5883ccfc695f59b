from functools import cached_property
from math import isqrt

from game.autopilot.arcs import Gait
from game.autopilot.layout import Deck
from game.autopilot.mechanics import MECHANICS, Mechanic
from game.autopilot.names import tile_of
from game.autopilot.navigation import NAVIGATION, Navigation
from game.engine.columns import FLOOR, PLATFORM
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.thing import Exit, Hero
from game.things.player.control import HERO_HEIGHT, HERO_WIDTH, Feel
from game.things.player.slide import SlideColumns, SlideTuning
from game.things.player.spec import Checkpoint
from game.things.player.swim import SwimColumns


@NAVIGATION.of(Exit)
class ExitNavigation(Navigation[Exit]):
    def on(self) -> bool:
        """It has no shutter of its own."""
        return True


@NAVIGATION.of(Hero)
class HeroNavigation(Navigation[Hero]):
    @cached_property
    def gait(self) -> Gait:
        feel, version, size = Feel.of(self.world), self.world.version, (HERO_WIDTH, HERO_HEIGHT)
        grip = (rate * feel.air_control // 100 for rate in (feel.acceleration, feel.braking))
        return Gait(version, size, feel.run, feel.jump_speed, False, feel.coyote_ticks, *grip)

    @property
    def swimming(self) -> bool:
        return bool(SwimColumns.of(self.world).swimming[self.row])

    def feature(self) -> Deck | None:
        """His shoulders, to another, while he stands still."""
        at, row = self.at, self.row
        resting = at.contact[row] & FLOOR and not (at.carry_x[row] or at.carry_y[row])
        if row == self.world.hero or not (at.flags[row] & PLATFORM and resting):
            return None
        spot = (tile_of(self.world, row),)
        return Deck(row, 1, spot, spot, True, 1) if at.height[row] == HERO_HEIGHT else None

    def slid(self, speed: int, down: int) -> int:
        tuning = SlideTuning.of(self.world)
        gain = down * (tuning.downhill if down > 0 else tuning.uphill) - tuning.friction
        squared = (speed or tuning.kick) ** 2 + 2 * gain * TILE * PIXEL
        return min(isqrt(max(squared, 0)), tuning.top)


@NAVIGATION.of(Checkpoint)
class CheckpointNavigation(Navigation[Checkpoint]):
    checkpoint = touchy = True


def _slides_for_gain(world: World) -> bool:
    """Down a ramp, under something low or into a jump, since any duck at a run is a slide."""
    at, hero = SlideColumns.of(world), world.hero
    if world.status.tick >= at.rise_at[hero]:
        return False
    left, _, _, feet = world.box(hero)
    low = not world.grid.fits(left, feet - HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT)
    return bool(low or at.slope[hero] > 0 or at.jumping[hero])


MECHANICS["slide"] = Mechanic(_slides_for_gain)
