from game.assets.palette import LIME, YELLOW
from game.render.looks import LOOKS, PICKUP, Look
from game.render.particles import Ring, Spray, Word
from game.render.reactions import GLITTER, REACTIONS, SPARK, Reaction
from game.render.textart import sheet
from game.things.pickups.rules import PickupEvent
from game.things.pickups.spec import Intel, Key, Loot, Trinket


@LOOKS.of(Trinket)
class TrinketLook(Look):
    layer = PICKUP

    def dress(self) -> None:
        keepsakes = list(sheet("sprites/trinket").values())
        art = keepsakes[(self.thing.x // 8 + self.thing.y) % len(keepsakes)]
        self.add(art, center=self.box.center)


@LOOKS.of(Key)
class KeyLook(Look):
    layer = PICKUP

    def dress(self) -> None:
        self.add(self.usual(self.thing.colour))


@LOOKS.of(Loot)
class LootLook(Look):
    layer, verb, command = PICKUP, "TAKE", "mv loot ~"

    def dress(self) -> None:
        self.add(self.art(self.thing.art))


_HAUL = Ring("8ym", 56, 30), Spray("8yymo", 26, 44, 46, 3, 16), Word("LOOT", YELLOW, 90)
_OPEN = Word("EXIT OPEN", LIME, 120)
LOOKS[Intel] = Look.having(layer=PICKUP, unseen_fields=("text",))
REACTIONS[PickupEvent.TRINKET] = Reaction((SPARK, GLITTER))
REACTIONS[PickupEvent.LOOT] = Reaction(_HAUL, shake=2, stop=6, flash=YELLOW, always=True)
REACTIONS[PickupEvent.EXIT_OPEN] = Reaction((Ring("8lg", 40, 26), _OPEN), afar=_OPEN)
