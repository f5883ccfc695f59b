from game.assets.palette import CYAN
from game.render.looks import BLOCK, LOOKS, SETTLED, Look
from game.render.particles import Ring, Spray, Word
from game.render.reactions import REACTIONS, Reaction
from game.things.carriers.rules import CarrierEvent
from game.things.carriers.spec import Bumper, Crate, Elevator, Teleporter


@LOOKS.of(Elevator)
class ElevatorLook(Look):
    verb, command = "REROUTE", "lift --express"
    layer, traced, icon_fields = BLOCK, False, (("width", 2),)

    def dress(self) -> None:
        self.add(self.usual(), self.widened, topleft=(0, 0))


@LOOKS.of(Bumper)
class BumperLook(Look):
    verb, command, clock = "SWITCH", "modprobe boing", "bounced_at"

    def dress(self) -> None:
        self.add(self.art("struck") if self.state.age < SETTLED else self.usual())


LOOKS[Crate] = Look.having(layer=BLOCK)
LOOKS[Teleporter] = Look.having(verb="SWITCH", command="ln -s here there")
_MOVED, _SPRUNG = Word("ELEVATOR", CYAN), Spray("8kz", 7, 22, 16, spread=70)
REACTIONS[CarrierEvent.ELEVATOR] = Reaction((Ring("ct", 22),), afar=_MOVED, outcome="rerouted")
REACTIONS[CarrierEvent.BOUNCE] = Reaction((Ring("8kz", 18), _SPRUNG), shake=1)
REACTIONS[CarrierEvent.TELEPORT] = Reaction((Ring("8ct", 22), Spray("8cte", 12, 18, 22, fall=-12)))
