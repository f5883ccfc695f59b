from collections.abc import Hashable

from game.assets.palette import AMBER, LIME
from game.render.looks import LOOKS, Look
from game.render.particles import Ring, Word
from game.render.reactions import DUST, REACTIONS, Reaction
from game.things.hiding.rules import HidingEvent
from game.things.hiding.spec import Locker


@LOOKS.of(Locker)
class LockerLook(Look):
    def likeness(self) -> Hashable:
        return Locker, self.thing.hackable, self.thing.needs_key

    def describe(self) -> list[str]:
        return [("empty", "hiding", "seen going in")[self.world.at.on[self.row]]]

    def dress(self) -> None:
        swinging = not self.age(6)
        self.add(self.art("ajar" if swinging else ("idle", "shut", "ajar")[self.state.on]))


REACTIONS[HidingEvent.HIDE] = Reaction((Word("HIDDEN", LIME, 36),))
REACTIONS[HidingEvent.SPOTTED] = Reaction((Ring("8RB", 18), Word("SEEN GOING IN", AMBER)), shake=1)
REACTIONS[HidingEvent.UNHIDE] = Reaction((DUST,), at_feet=True)
