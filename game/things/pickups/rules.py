from enum import auto

from game.engine.columns import PLAYERS
from game.engine.events import Happened, Happening
from game.engine.hacking import KEY_BITS, refusal
from game.engine.rules import RULES, Rules, T
from game.things.pickups.spec import Intel, Key, Trinket


class PickupEvent(Happening):
    TRINKET = auto()


class Pickup(Rules[T]):
    """`on` once collected. From then on it drives its wires."""

    cares = PLAYERS

    def touch(self, body: int) -> None:
        if refusal(self.world, self.row):
            return
        self.collect()
        self.turn(True, None)
        self.drive()
        self.world.remove(self.row)

    def hack(self) -> None:
        self.touch(self.world.acting)

    def collect(self) -> None:
        raise NotImplementedError


@RULES.of(Trinket)
class TrinketRules(Pickup[Trinket]):
    trinket = True

    def collect(self) -> None:
        self.world.status.trinkets += 1
        self.emit(PickupEvent.TRINKET)


@RULES.of(Intel)
class IntelRules(Pickup[Intel]):
    def collect(self) -> None:
        self.world.status.intel += 1
        self.emit(Happened.INTEL)


@RULES.of(Key)
class KeyRules(Pickup[Key]):
    def collect(self) -> None:
        self.world.status.keys |= KEY_BITS[self.thing.colour]
        self.emit(Happened.KEY)
