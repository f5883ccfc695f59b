from game.render import sprites
from game.render.looks import LOOKS, SCENERY, Look
from game.render.passes import PASSES
from game.things.scenery.signs import Signs
from game.things.scenery.spec import Decal, Sign


@LOOKS.of(Decal)
class DecalLook(Look):
    layer, whole_icon = SCENERY, True

    def dress(self) -> None:
        self.add(sprites.find(f"decals/{self.thing.art}"), flip=self.thing.flipped)


LOOKS[Sign] = Look.having(unseen_fields=("text",))
PASSES["hints"].append(Signs)
