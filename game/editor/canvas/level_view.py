"""The level itself on the screen: its distance, terrain and things, at any zoom."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.canvas import figures
from game.editor.canvas.viewport import Viewport
from game.editor.model.area import Area
from game.editor.model.level import ENDS, Level
from game.editor.model.traits import traits_of
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.formats.tilemap import OVERLAY, SHADOW, WATER, Cells, lean_ramps
from game.render.terrain.distance import Distance
from game.render.terrain.mood import mood_of, patches_of
from game.render.terrain.plain import plain_picture
from game.render.terrain.view import TerrainView, terrain_of
from game.render.terrain.water import Water
from game.render.textart import blank, quick
from game.ui import style

SMALLEST_FIGURES = 4  # pixels to a tile; further out, a thing is a dot
MOST_FIGURES = 700  # in one view; a greater crowd is dots too
MOST_TILES = 6000  # and so is one that covers more than this, since its art would fill the memory
NEW_ART = 48  # small looks that are made in one frame; the rest are dots until their turn
GRID_ALPHA = 20
OUTSIDE = (70, 80, 96)  # multiplies what lies beyond the level's edge

_sheet = lru_cache(maxsize=4)(Surface)  # to draw on afresh in each frame


class LevelView:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.in_view: list[int] = []  # the keys of the things that were last drawn
        self._listed_for: object = None
        self._pieces: list[figures.Piece] = []
        self._looks: set[Thing] = set()  # whose art has been made
        self._mapped_for: object = None
        self._map = Surface((1, 1))
        self._start_over()

    def terrain(self) -> TerrainView:
        """Brought up to date. Only what really changed is greeblized again."""
        level = self.level
        if _look_of(level) != self._made_for:
            self._start_over()
        elif level.repainted:
            # A ramp leans by its neighbours, which need their own neighbours to be worked out.
            area, wider = (level.repainted.grown(n).within(level.bounds) for n in (1, 2))
            inner = area.moved(-wider.left, -wider.top).slices
            fresh, shown = lean_ramps(level.cells[wider.slices])[inner], self._terrain.cells
            for changed in _differences(fresh, shown[area.slices]):
                self._terrain.invalidate(changed.move(area.left, area.top))
            shown[area.slices] = fresh
        level.repainted = None
        return self._terrain

    def draw(self, surface: Surface, view: Viewport, frame: int, *, secrets: bool = True) -> None:
        """Without `secrets` it is as a player would see it, with no grid."""
        (left, top), zoom = view.origin, view.zoom
        if zoom <= TILE:
            self._draw(surface, left, top, zoom, frame)
        else:
            half = _sheet(((surface.width + 1) // 2, (surface.height + 1) // 2))
            self._draw(half, left // 2, top // 2, TILE, frame)
            doubled = _sheet((2 * half.width, 2 * half.height))
            surface.blit(pygame.transform.scale(half, doubled.size, doubled))
        level = view.box(self.level.bounds)
        if not secrets:
            self._terrain.draw_front(surface, left, top)
            return
        shown = view.shown.within(self.level.bounds)
        if zoom > SMALLEST_FIGURES:
            corner = view.point(shown.left, shown.top)
            _draw_layers(surface, corner, self.level.cells[shown.slices], zoom)
        if zoom >= TILE:
            with style.clipped(surface, level):
                surface.blit(_grid(surface.size, zoom), (-(left % zoom), -(top % zoom)))
        _dim_around(surface, level)

    def prepare(self) -> bool:
        return self._terrain.build_more(soon=True)

    def minimap(self, size: tuple[int, int]) -> Surface:
        """Sampled, so that it costs the same for a level of any size."""
        level = self.level
        if self._mapped_for != (size, level.steps):
            self._mapped_for = size, level.steps
            (height, width), (across, down) = level.cells.shape, size
            xs, ys = np.arange(across) * width // across, np.arange(down) * height // down
            self._map = style.filled(size, ink.ABYSS)
            self._map.blit(plain_picture(level.cells.take(ys, 0).take(xs, 1), 1))
            for key, colour in zip(ENDS, (ink.LIME, ink.YELLOW), strict=True):
                end = level.things[key]
                self._map.fill(colour, (end.x * across // width, end.y * down // height - 1, 2, 2))
        return self._map

    def _start_over(self) -> None:
        level = self.level
        self._made_for = _look_of(level)
        self._terrain = terrain_of(level.header, lean_ramps(level.cells))
        self._distance = Distance(level.header)

    def _draw(self, surface: Surface, left: int, top: int, zoom: int, frame: int) -> None:
        terrain, scale = self.terrain(), TILE // zoom
        right, bottom = left + surface.width, top + surface.height
        shown = Area(left // zoom, top // zoom, right // zoom + 1, bottom // zoom + 1)
        shown = shown.within(self.level.bounds)
        distance = self._distance if zoom == TILE else self._distance.usual
        distance.draw(surface, left * scale, bottom * scale - surface.height, frame)
        if zoom == TILE:
            terrain.draw_behind(surface, left, top, frame)
            self._distance.draw_near(surface, left, top, frame)
            Water(surface, left, top, self.level.header.theme, frame).draw_terrain(terrain.cells)
        else:
            terrain.draw_zoomed(surface, left * scale, top * scale, zoom)
        corner = shown.left * zoom - left, shown.top * zoom - top
        self._list(shown, zoom)
        surface.fblits([(piece, (x - left, y - top)) for piece, x, y in self._pieces])
        if not self.in_view or self._listed_for is None:
            _draw_dots(surface, corner, self.level.index.counts[shown.slices] > 0, zoom)

    def _list(self, shown: Area, zoom: int) -> None:
        """Decide what to draw only when the level changes, or the view has moved some way."""
        level = self.level
        area = Area(*(side // 4 * 4 for side in shown)).grown(figures.LARGEST_ART + 4)
        if self._listed_for == (area, zoom, level.changes):
            return
        self._listed_for = area, zoom, level.changes
        keys = level.index.near(area) if zoom >= SMALLEST_FIGURES else []
        footprints = (level.things[key].footprint for key in keys)
        crowded = len(keys) > MOST_FIGURES or sum(w * h for w, h in footprints) > MOST_TILES
        self.in_view = keys = [] if crowded else keys
        things = [level.things[key] for key in keys or ENDS]
        things.sort(key=lambda thing: not traits_of(thing).behind)
        self._pieces, allowance = [], NEW_ART
        for thing in things:
            look = figures.look_of(traits_of(thing).shown(thing, level.cells))
            if look not in self._looks:
                if allowance <= 0:
                    self._listed_for = None
                    continue
                reach = traits_of(look).reach(look)
                allowance -= 1 + max(reach.width, reach.height) // 16
                self._looks.add(look)
            left, top = thing.x * zoom, thing.y * zoom
            self._pieces += [(art, left + x, top + y) for art, x, y in figures.pieces(look, zoom)]


def _look_of(level: Level) -> object:
    return mood_of(level.header), patches_of(level.header), level.cells.shape


def _draw_layers(surface: Surface, at: tuple[int, int], cells: Cells, zoom: int) -> None:
    """Shadow and secrets, as hatching that leaves what they hide to be seen."""
    for flag in (SHADOW, OVERLAY) if zoom >= TILE else (WATER, SHADOW, OVERLAY):
        ys, xs = (cells & np.uint8(flag)).nonzero()
        places = zip((xs * zoom + at[0]).tolist(), (ys * zoom + at[1]).tolist(), strict=True)
        hatching = _hatching(flag, zoom)
        surface.fblits([(hatching, place) for place in places])


def _differences(fresh: Cells, shown: Cells) -> list[Rect]:
    """A rectangle for each band of rows that changed alike: a block that grows has two."""
    changed = fresh != shown
    rows = changed.any(1).nonzero()[0]
    lefts, rights = changed[rows].argmax(1), changed.shape[1] - changed[rows, ::-1].argmax(1)
    bands: list[Rect] = []
    for y, left, right in zip(rows.tolist(), lefts.tolist(), rights.tolist(), strict=True):
        if bands and (bands[-1].left, bands[-1].right, bands[-1].bottom) == (left, right, y):
            bands[-1].height += 1
        else:
            bands.append(Rect(left, y, right - left, 1))
    return bands if len(bands) <= 4 else [bands[0].unionall(bands)]


def _draw_dots(surface: Surface, at: tuple[int, int], mask: NDArray[np.bool], zoom: int) -> None:
    if mask.any():
        dots = pygame.image.frombytes(mask.tobytes(), (mask.shape[1], mask.shape[0]), "P")
        dots.set_palette_at(1, ink.AMBER)
        dots = pygame.transform.scale_by(dots, zoom)
        dots.set_colorkey(0)
        surface.blit(dots, at)


def _dim_around(surface: Surface, level: Rect) -> None:
    width, height = surface.size
    for side in (
        Rect(0, 0, width, level.top),
        Rect(0, level.bottom, width, height - level.bottom),
        Rect(0, level.top, level.left, level.height),
        Rect(level.right, level.top, width - level.right, level.height),
    ):
        if side.width > 0 and side.height > 0:
            with style.clipped(surface, side):
                style.tint(surface, OUTSIDE)
    pygame.draw.rect(surface, ink.ASH, level.inflate(2, 2).clip(-2, -2, width + 4, height + 4), 1)


@lru_cache(maxsize=4)
def _grid(size: tuple[int, int], zoom: int) -> Surface:
    grid = blank(size[0] + zoom, size[1] + zoom)
    for at in range(0, max(grid.size), zoom):
        grid.fill(ink.MIST, (at, 0, 1, grid.height))
        grid.fill(ink.MIST, (0, at, grid.width, 1))
    grid.set_alpha(GRID_ALPHA, pygame.RLEACCEL)
    return quick(grid)


@lru_cache(maxsize=8)
def _hatching(flag: int, zoom: int) -> Surface:
    tile = blank(zoom, zoom)
    for x, y in np.ndindex(zoom, zoom):
        if flag == SHADOW and (x + y) % 2:
            tile.set_at((x, y), ink.INK)
        elif flag == OVERLAY and (x + y) % 4 == 0:
            tile.set_at((x, y), ink.ASH)
        elif flag == WATER and y % 2 == 0:
            tile.set_at((x, y), ink.TEAL)
    return tile
