from enum import auto

from game.engine.columns import PLAYERS
from game.engine.events import Happened, Happening
from game.engine.hacking import KEY_BITS, refusal
from game.engine.rules import RULES, Rules, T
from game.things.pickups.spec import Intel, Key, Loot, Trinket
from game.things.player.rules import WayOut


class PickupEvent(Happening):
    TRINKET = auto()
    LOOT = auto()
    EXIT_OPEN = auto()  # row: an exit that the last of the loot has opened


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


@RULES.of(Loot)
class LootRules(Pickup[Loot]):
    loot = True

    def collect(self) -> None:
        world = self.world
        self.turn(True, None)
        self.emit(PickupEvent.LOOT)
        world.budget.spend(5 + len(world.loot) // 100)
        for row in () if world.loot_left else world.budget.afford(world.exits, 3):
            if isinstance(way := world.rules[row], WayOut) and way.is_open():
                way.emit(PickupEvent.EXIT_OPEN)
