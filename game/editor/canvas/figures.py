"""Things as the editor shows them: at any zoom, and as icons."""

from functools import cache, lru_cache
from typing import get_args

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.assets.palette import ASH, INK
from game.editor.model.area import Area
from game.editor.model.parts import Part
from game.editor.model.traits import traits_of
from game.formats.fields import TILE, Terrain, Theme
from game.formats.thing import Exit, Hero, Thing
from game.formats.tilemap import lean_ramps, paint
from game.render import sprites, stills
from game.render.terrain.view import TerrainView
from game.render.terrain.water import Water
from game.render.textart import blank, plain_copy, quick

Piece = tuple[Surface, int, int]  # a picture, and its offset from the top left of the thing's tile


LARGEST_ART = 5  # tiles that a picture may reach from its thing
SAMPLE = 3  # tiles from one terrain to the next, on the strip that their icons are cut from


def button_icon(name: str) -> Surface:
    return sprites.find("editor", name).frame()


def part_icon(part: Part, theme: Theme, size: int) -> Surface:
    if isinstance(part, str):
        return button_icon("empty") if part == "empty" else _swatches(theme)[part]
    if isinstance(part, Hero | Exit):
        picture = pieces(part, TILE)[0][0]
        return _scaled(picture, TILE if picture.height <= size else TILE // 2)
    return stills.icon(part, size)


@lru_cache(maxsize=4096)
def pieces(thing: Thing, zoom: int) -> tuple[Piece, ...]:
    if isinstance(thing, Hero | Exit):
        picture = stills.hero_picture() if isinstance(thing, Hero) else stills.exit_picture()
        whole = [(picture, *picture.get_rect(midbottom=(TILE // 2, TILE)).topleft)]
    else:
        whole = [(part.frames[0], part.x, part.y) for part in stills.parts_of(thing)]
    return tuple((_scaled(one, zoom), x * zoom // TILE, y * zoom // TILE) for one, x, y in whole)


@lru_cache(maxsize=1024)
def body(thing: Thing) -> Rect:
    """What can be grabbed, in the level's pixels. A beam is held by its emitter. It is shared."""
    area = Area.under(thing)
    box = Rect(area.left * TILE, area.top * TILE, area.width * TILE, area.height * TILE)
    if traits_of(thing).boxed:
        return box
    x, y = thing.x * TILE, thing.y * TILE
    drawn = [one.get_rect(topleft=(x + dx, y + dy)) for one, dx, dy in pieces(thing, TILE)]
    # Art may spill over a little, by an outline or a badge, without being any larger to hold.
    large = [one for one in drawn if max(one.width - box.width, one.height - box.height) > 6]
    return box.unionall(large)


def look_of(thing: Thing) -> Thing:
    """The same for things that differ only in their place and wires."""
    return replace(thing, x=0, y=0, id="", links=(), mount="")


@lru_cache(maxsize=512)
def _scaled(picture: Surface, zoom: int) -> Surface:
    if zoom == TILE:
        return picture
    size = max(1, picture.width * zoom // TILE), max(1, picture.height * zoom // TILE)
    return quick(pygame.transform.scale(plain_copy(picture), size))


@cache
def _swatches(theme: Theme) -> dict[Terrain, Surface]:
    """A tile of each terrain as this theme dresses it, cut from one strip of samples."""
    kinds: list[Terrain] = [kind for kind in get_args(Terrain) if kind != "empty"]
    cells = np.zeros((3, SAMPLE * len(kinds) + 2), np.uint8)
    for number, kind in enumerate(kinds):
        x = SAMPLE * number + 2
        paint(cells[:, x - 1 : x + 2] if kind == "backdrop" else cells[1:2, x : x + 1], kind)
        if kind in ("spikes", "ramp"):
            paint(cells[2:, x : x + 1], "ground")
    strip = TerrainView(lean_ramps(cells), theme).picture()
    swatches = {}
    for number, kind in enumerate(kinds):
        tile = Rect((SAMPLE * number + 2) * TILE, TILE, TILE, TILE)
        swatch = blank(TILE + 2, TILE + 2)
        if kind in ("backdrop", "shadow"):
            swatch.fill(ASH)
            swatch.fill(INK, (1, 1, TILE, TILE))
        swatch.blit(strip, (1, 1), tile)
        if kind == "backdrop":  # it is meant to stay in the background, which an icon is not
            wall = swatch.subsurface(1, 1, TILE, TILE)
            wall.blit(wall.copy(), special_flags=pygame.BLEND_RGB_ADD)
        if kind == "water":
            swatch.fill(INK, (1, 4, TILE, TILE - 3))
            Water(swatch, 0, 0, theme, 0).draw_flood(np.zeros_like(cells), Rect(1, 4, TILE, 13))
        if badge := {"shadow": "unseen", "overlay": "trinket"}.get(kind):
            mark = sprites.mark(badge).frame()
            swatch.blit(mark, mark.get_rect(center=swatch.get_rect().center))
        swatches[kind] = quick(swatch)
    return swatches
