from game.render.looks import LOOKS, PICKUP, Look
from game.render.reactions import GLITTER, REACTIONS, SPARK, Reaction
from game.render.textart import sheet
from game.things.pickups.rules import PickupEvent
from game.things.pickups.spec import Intel, Key, Trinket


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


LOOKS[Intel] = Look.having(layer=PICKUP, unseen_fields=("text",))
REACTIONS[PickupEvent.TRINKET] = Reaction((SPARK, GLITTER))
