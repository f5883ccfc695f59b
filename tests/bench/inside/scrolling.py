"""A camera that circles over the largest map, with 200 animated sprites always in view.

pyscroll gets the very same pixels as finished tiles and sprites. Only drawing is timed.
"""

import math
from functools import cache
from random import Random

import pygame.sprite
import pyscroll
from editing import stage_of
from msgspec.structs import replace
from timing import timed

from game.engine.build import load
from game.engine.units import PIXEL
from game.formats.fields import TILE
from game.host.protocol import WIDE
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.sprite_cache import SpriteCache
from game.render.terrain.view import TerrainView
from game.things.enemies.spec import Guard
from game.things.pickups.spec import Trinket

SPRITES, FRAMES = 200, 600
RADIUS = 300  # pixels, which makes for three a frame: a little faster than the hero runs
TOUR = [
    (round(4000 + RADIUS * math.cos(turn)), round(2000 + RADIUS * math.sin(turn)))
    for turn in (math.tau * frame / FRAMES for frame in range(FRAMES))
]
_chance = Random(1)
PLACES = [(_chance.randrange(WIDE[0]), _chance.randrange(WIDE[1])) for _ in range(SPRITES)]
ROWS = slice(1, SPRITES + 1)
surface = pygame.Surface(WIDE)


@cache
def _parts():
    things = tuple((Trinket, Guard)[n % 2](2, 7) for n in range(SPRITES))
    world = load(replace(stage_of("largest"), things=things))
    return world, TerrainView(world.cells, world.stage.theme), Figures(world)


def ours(fresh=False, turning=False):
    """`fresh` terrain is yet to be greeblized, but for a screen. `turning` sprites change looks."""
    world, terrain, figures = _parts()
    if fresh:
        terrain = TerrainView(world.cells, world.stage.theme)
        terrain.draw_behind(surface, *TOUR[0])

    def draw(left, top):
        terrain.draw_behind(surface, left, top, world.status.tick)
        figures.arrange(still_frame(surface, world, left, top)).draw_things(surface)

    total = 0
    for world.status.tick, (left, top) in enumerate(TOUR, 1):
        world.x[ROWS] = [(left + x) * PIXEL for x, _ in PLACES]
        world.y[ROWS] = [(top + y) * PIXEL for _, y in PLACES]
        world.facing[1 + world.status.tick % SPRITES] *= -1 if turning else 1
        total += timed(draw, left, top)
    return total / FRAMES


class Tiles(pyscroll.PyscrollDataAdapter):
    tile_size, visible_tile_layers = (TILE, TILE), (0,)

    def __init__(self, terrain):
        super().__init__()
        self.map_size = terrain.cells.shape[::-1]
        left, top = (min(axis) // TILE - 2 for axis in zip(*TOUR, strict=True))
        across, down = ((2 * RADIUS + side) // TILE + 6 for side in WIDE)
        whole = pygame.Surface((across * TILE, down * TILE))
        terrain.draw_behind(whole, left * TILE, top * TILE)
        self._tiles = {
            (left + x, top + y): whole.subsurface(x * TILE, y * TILE, TILE, TILE).copy()
            for x in range(across)
            for y in range(down)
        }

    def _get_tile_image(self, x, y, layer):
        return self._tiles.get((x, y))

    def get_animations(self):
        return ()


@cache
def _group():
    world, terrain, _ = _parts()
    renderer = pyscroll.BufferedRenderer(Tiles(terrain), WIDE)
    group = pyscroll.PyscrollGroup(renderer, default_layer=1)  # so no tile is drawn again over them
    for parts in map(SpriteCache(world).look, range(ROWS.start, ROWS.stop)):
        sprite = pygame.sprite.Sprite(group)
        sprite.image = parts[0].frames[0]
        sprite.rect = sprite.image.get_rect()
    return group


def in_pyscroll():
    group = _group()

    def draw(left, top):
        group.center((left + WIDE[0] // 2, top + WIDE[1] // 2))
        group.draw(surface)

    total = 0
    for left, top in TOUR:
        for sprite, (x, y) in zip(group, PLACES, strict=True):
            sprite.rect.topleft = left + x, top + y
        total += timed(draw, left, top)
    return total / FRAMES
