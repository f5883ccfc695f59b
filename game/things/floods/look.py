import numpy as np

from game.assets.palette import CYAN, ORANGE, PINK, YELLOW
from game.engine.events import Event
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.light import draw_glow_above
from game.render.looks import FRONT, LOOKS, Look, Sprite
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES, Painter
from game.render.reactions import REACTIONS, Reaction
from game.render.terrain.water import Water
from game.things.floods.rules import FloodEvent
from game.things.floods.spec import Flood
from game.things.floods.water import WaterEvent

MOST_FLOODS = 8
CREST = 4  # pixels of a wave that can be seen through
WATER_SHADES = "aadetcc8"
BIG_SPLASH = 200  # pixels a second
COOLANT_SHADES = "wwwzzk88"  # a flood in the vaults is as pink as their lava


@LOOKS.of(Flood)
class FloodLook(Look):
    layer, icon_fields = FRONT, (("width", 1),)

    def dress(self) -> None:
        """Its box changes, so `Floods` draws it afresh each frame."""

    @staticmethod
    def sketch(thing: Flood) -> tuple[Sprite, ...]:
        wave = sprites.tiled(sprites.find("flood").frame(), thing.width * TILE, TILE)
        if thing.liquid == "water":
            wave = sprites.in_shades(wave, WATER_SHADES)
        return (Sprite([wave], 1, 0, 0),)


@PASSES["liquids"].append
class Floods(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        liquids = [thing.liquid if type(thing) is Flood else "" for thing in world.things]
        self._floods = np.array([liquid == "deadly" for liquid in liquids])
        self._tides = np.array([liquid == "water" for liquid in liquids])
        self._any = self._floods.any()

    def draw(self, frame: ViewFrame) -> None:
        if self.world.grid.has_water:
            self._draw_water(frame)
        if self._any:
            self._draw_deadly(frame)

    def _draw_water(self, frame: ViewFrame) -> None:
        world, corner = self.world, frame.view.topleft
        water = Water(frame.surface, *corner, world.stage.theme, frame.tick)
        rows = frame.nearest(frame.visible[self._tides[frame.visible]], MOST_FLOODS)
        floods = [frame.box(row).move(corner) for row in rows]
        water.draw_terrain(world.cells, floods)
        for box in floods:
            water.draw_flood(world.cells, box)

    def _draw_deadly(self, frame: ViewFrame) -> None:
        surface, wave = frame.surface, sprites.find("flood").frame(frame.tick)
        pattern = sprites.find("flood", "depths").frame()
        if coolant := self.world.stage.theme == "vaults":
            wave, pattern = (sprites.in_shades(art, COOLANT_SHADES) for art in (wave, pattern))
        depths = sprites.tiled(pattern, *surface.get_rect().inflate(pattern.size).size)
        for row in frame.nearest(frame.visible[self._floods[frame.visible]], MOST_FLOODS):
            box = frame.box(row).inflate(0, 2).move(0, -1)
            shown = box.clip(surface.get_rect())
            if body := shown.clip(box.move(0, wave.height)):
                x, y = body.left - box.left, body.top - box.top + frame.tick // 6
                surface.blit(depths, body, (x % pattern.width, y % pattern.height, *body.size))
            xs = range(box.left + (shown.left - box.left) // TILE * TILE, shown.right, TILE)
            if shown.top == box.top:
                draw_glow_above(frame, xs, box.top + CREST, PINK if coolant else ORANGE)
            surface.fblits((wave, (x, box.top)) for x in xs)


_WARNING = Word("RISING!", YELLOW, 120)
REACTIONS[FloodEvent.FLOOD] = Reaction((_WARNING,), shake=4, always=True, outcome="rising")


@REACTIONS.of(FloodEvent.TIDE)
def _tide(world: World, event: Event) -> Reaction:
    way = "rising" if world.at.on[event.row] else "falling"
    return Reaction((Ring("8ct", 22),), afar=Word(f"WATER {way.upper()}", CYAN), outcome=way)


@REACTIONS.of(WaterEvent.SPLASH)
def _splash(world: World, event: Event) -> Reaction:
    specks, reach = (16, 30) if event.value > BIG_SPLASH else (8, 16)
    return Reaction((Spray("88cct", specks, reach, 26, fall=reach - 6, spread=90),), at_feet=True)
