from game.render.looks import LOOKS
from game.things.backdoors.spec import Backdoor
from game.things.player.look import ExitLook


@LOOKS.of(Backdoor)
class BackdoorLook(ExitLook):
    whole_icon = True

    def effect(self) -> str:
        return "SHUT" if self.world.at.on[self.row] else "OPEN"
