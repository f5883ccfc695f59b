from functools import cached_property

from game.autopilot.arcs import Gait
from game.autopilot.navigation import NAVIGATION, Navigation
from game.formats.thing import Exit, Hero
from game.things.player.control import HERO_HEIGHT, HERO_WIDTH, Feel
from game.things.player.spec import Checkpoint

NAVIGATION[Exit] = Navigation


@NAVIGATION.of(Hero)
class HeroNavigation(Navigation[Hero]):
    @cached_property
    def gait(self) -> Gait:
        feel, version, size = Feel.of(self.world), self.world.version, (HERO_WIDTH, HERO_HEIGHT)
        grip = (rate * feel.air_control // 100 for rate in (feel.acceleration, feel.braking))
        return Gait(version, size, feel.run, feel.jump_speed, False, feel.coyote_ticks, *grip)


@NAVIGATION.of(Checkpoint)
class CheckpointNavigation(Navigation[Checkpoint]):
    checkpoint = touchy = True
