import numpy as np

from game.assets.palette import YELLOW
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.looks import FRONT, LOOKS, Look, Sprite
from game.render.particles import Word
from game.render.passes import PASSES, Painter
from game.render.reactions import REACTIONS, Reaction
from game.things.floods.rules import FloodEvent
from game.things.floods.spec import Flood

MOST_FLOODS = 8
COOLANT_SHADES = "wwwzzk88"  # a flood in the vaults is as pink as their lava


@LOOKS.of(Flood)
class FloodLook(Look):
    layer, icon_fields = FRONT, (("width", 1),)

    def dress(self) -> None:
        """Its box changes, so `Floods` draws it afresh each frame."""

    @staticmethod
    def sketch(thing: Flood) -> tuple[Sprite, ...]:
        wave = sprites.tiled(sprites.find("flood").frame(), thing.width * TILE, TILE)
        return (Sprite([wave], 1, 0, 0),)


@PASSES["liquids"].append
class Floods(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._floods = np.array([type(thing) is Flood for thing in world.things])
        self._any = self._floods.any()

    def draw(self, frame: ViewFrame) -> None:
        if not self._any:
            return
        surface, wave = frame.surface, sprites.find("flood").frame(frame.tick)
        pattern = sprites.find("flood", "depths").frame()
        if self.world.stage.theme == "vaults":
            wave, pattern = (sprites.in_shades(art, COOLANT_SHADES) for art in (wave, pattern))
        depths = sprites.tiled(pattern, *surface.get_rect().inflate(pattern.size).size)
        for row in frame.nearest(frame.visible[self._floods[frame.visible]], MOST_FLOODS):
            box = frame.box(row).inflate(0, 2).move(0, -1)
            shown = box.clip(surface.get_rect())
            if body := shown.clip(box.move(0, wave.height)):
                x, y = body.left - box.left, body.top - box.top + frame.tick // 6
                surface.blit(depths, body, (x % pattern.width, y % pattern.height, *body.size))
            first = box.left + (shown.left - box.left) // TILE * TILE
            surface.fblits((wave, (x, box.top)) for x in range(first, shown.right, TILE))


_WARNING = Word("RISING!", YELLOW, 120)
REACTIONS[FloodEvent.FLOOD] = Reaction((_WARNING,), shake=4, always=True, outcome="rising")
