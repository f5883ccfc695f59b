from game.autopilot.layout import Hazard, Wind
from game.autopilot.mechanics import MECHANICS, Mechanic, hacking
from game.autopilot.navigation import NAVIGATION, Navigation
from game.formats.fields import HEADINGS
from game.things.beams.rules import BeamTuning
from game.things.beams.spec import Fan, Lamp, Laser


@NAVIGATION.of(Laser)
class LaserNavigation(Navigation[Laser]):
    def feature(self) -> Hazard | None:
        steady = self.on() and not self.thing.dark
        return Hazard(self.row, self.world.box(self.row)) if steady else None


@NAVIGATION.of(Fan)
class FanNavigation(Navigation[Fan]):
    def feature(self) -> Wind | None:
        if not (draught := self.at.on[self.row]):
            return None
        tuning, (across, down) = BeamTuning.of(self.world), HEADINGS[self.thing.direction]
        rise = (tuning.fan_lift - self.world.physics.gravity) * tuning.fan_drag
        way, speed = (across * draught, down * draught), rise if down else tuning.fan_push
        return Wind(self.row, self.world.box(self.row), way, speed)


@NAVIGATION.of(Lamp)
class LampNavigation(Navigation[Lamp]):
    worth_hacking = False


MECHANICS["fan"] = Mechanic(hacking(Fan), featured=False)
MECHANICS["lamp"] = Mechanic(hacking(Lamp), featured=False)
