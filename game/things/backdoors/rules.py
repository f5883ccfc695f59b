from game.engine.rules import RULES
from game.things.backdoors.spec import Backdoor
from game.things.player.rules import WayOut


@RULES.of(Backdoor)
class BackdoorRules(WayOut[Backdoor]):
    """`on` while its shutter is up."""

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.open))

    def shuttered(self) -> bool:
        return not self.at.on[self.row]
