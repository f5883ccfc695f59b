from game.assets.palette import MIST
from game.render.looks import LOOKS, Look
from game.render.particles import Spray, Word
from game.render.passes import PASSES
from game.render.reactions import REACTIONS, Reaction
from game.things.noise.rings import Rings
from game.things.noise.rules import SpeakerEvent
from game.things.noise.spec import Speaker

_NAMES = {"vending": "vending machine"}
_VERBS = {"phone": "RING", "radio": "PLAY", "vending": "DROP CANS"}


@LOOKS.of(Speaker)
class SpeakerLook(Look):
    command, shows_hack, headroom = "cat /dev/urandom > /dev/audio", True, 4

    def name(self) -> str:
        return _NAMES.get(self.thing.model, str(self.thing.model))

    def effect(self) -> str:
        hushing = self.world.at.hacked[self.row] and not self.thing.reset
        return "HUSH" if hushing else _VERBS[self.thing.model]

    def dress(self) -> None:
        self.add(self.art(self.thing.model + "_on" * self.state.on))


PASSES["ghosts"].append(Rings)
_NOTES = Spray("8yl", 4, 16, 24, fall=-8, spread=120)
REACTIONS.of(*SpeakerEvent)(Reaction((_NOTES,), afar=Word("NOISE", MIST, 40), outcome="on"))
