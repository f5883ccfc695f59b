"""Water, drawn over what is in it. It is blue, calm and see-through, as nothing deadly is."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import sin, tau

import numpy as np
from pygame import Rect, Surface

from game.assets.palette import CYAN, MIST, WHITE, Colour
from game.formats.fields import TILE, Theme
from game.formats.tilemap import TILE_MASK, WATER, Cells, Tile
from game.render.terrain.ground import shapes
from game.render.textart import blank, quick

# The shallows and the depths. Each stands out from its theme's walls.
TINTS: dict[Theme, tuple[Colour, Colour]] = {
    "streets": ((44, 150, 214), (20, 84, 168)),
    "offices": ((56, 176, 232), (26, 108, 196)),
    "vaults": ((60, 164, 250), (28, 92, 212)),
    "mine": ((44, 182, 198), (16, 104, 152)),
}
ALPHA = 132
PERIOD = 8 * TILE  # pixels after which the ripples repeat
CREST, CREST_FRAMES, CREST_TICKS = 8, 12, 6
_WAVE = 2  # pixels by which a crest stands above the level
_SAME = re.compile(rb"([^\0])\1*")


class Water:
    """Draws a flood's box, or the water of some cells, alike."""

    def __init__(self, surface: Surface, left: int, top: int, theme: Theme, tick: int) -> None:
        self._surface, self._left, self._top = surface, left, top
        self._theme, self._tick = theme, tick

    def draw_terrain(self, cells: Cells, floods: Sequence[Rect] = ()) -> None:
        """It has no surface of its own where one of the `floods` has risen over it."""
        view = self._surface.get_rect(topleft=(self._left, self._top))
        self._draw(cells, view, flood=False, under=floods)

    def draw_flood(self, cells: Cells, box: Rect) -> None:
        """`box` is in the stage's pixels. It fills all there that is neither wall nor water."""
        self._draw(cells, box, flood=True)

    def _draw(self, cells: Cells, box: Rect, *, flood: bool, under: Sequence[Rect] = ()) -> None:
        view = self._surface.get_rect(topleft=(self._left, self._top)).inflate(0, 2 * CREST)
        if not (shown := box.clip(view).clip(0, 0, cells.shape[1] * TILE, len(cells) * TILE)):
            return
        x, y = shown.left // TILE, max(shown.top // TILE - 1, 0)
        part = cells[y : (shown.bottom - 1) // TILE + 1, x : (shown.right - 1) // TILE + 1]
        for run, tile, open_above in _runs(part.tobytes(), part.shape[1], flood):
            place = run.move(x * TILE, y * TILE)
            if body := place.clip(shown):
                self._fill(body, place, tile)
                at_top = body.top == box.top if flood else open_above and body.top == place.top
                above = Rect(body.left, body.top - 1, body.width, 1)
                if at_top and not any(risen.contains(above) for risen in under):
                    self._crest(body)

    def _fill(self, body: Rect, whole: Rect, tile: int) -> None:
        ripples, drift = _ripples(self._theme), self._tick // 5
        at = body.move(-self._left, -self._top)
        if tile:  # only the open half of a ramp
            area = body.move(-whole.left, -whole.top)
            self._surface.blit(_over_ramp(self._theme, tile), at, area)
            return
        corner = (body.left + drift) % PERIOD, body.top % PERIOD
        for x, y in product(range(0, body.width, PERIOD), range(0, body.height, PERIOD)):
            size = min(PERIOD, body.width - x), min(PERIOD, body.height - y)
            self._surface.blit(ripples, at.move(x, y), (corner, size))

    def _crest(self, body: Rect) -> None:
        crest = _crest(self._theme, self._tick // CREST_TICKS % CREST_FRAMES)
        for x in range(body.left, body.right, PERIOD):
            area = x % PERIOD, 0, min(PERIOD, body.right - x), CREST
            self._surface.blit(crest, (x - self._left, body.top - _WAVE - self._top), area)


@lru_cache(maxsize=16)
def _runs(packed: bytes, width: int, flood: bool) -> list[tuple[Rect, int, bool]]:
    """Water, as rectangles: their pixels, the ramp if it is one, and if air is above."""
    cells = np.frombuffer(packed, np.uint8).reshape(-1, width)
    tiles, wet = cells & TILE_MASK, cells & WATER != 0
    ground = tiles == Tile.GROUND.value
    filled = (wet != flood) & ~ground & (tiles != Tile.GLASS.value)
    open_above = np.zeros_like(wet)
    if not flood:  # whose surface is the top of its box
        open_above[1:] = ~(wet | ground)[:-1]
    ramps = tiles * ((tiles == Tile.RAMP.value) | (tiles == Tile.RAMP_LEFT.value))
    kinds = np.zeros((len(cells), width + 1), np.uint8)  # a last, dry column parts the rows
    kinds[:, :-1] = filled * (ramps << 2 | open_above << 1 | 1)
    found, ending = [], dict[tuple[int, int, int], Rect]()  # by column, length and the next row
    for run in _SAME.finditer(kinds.tobytes()):
        (y, x), length, kind = divmod(run.start(), width + 1), len(run[0]), run[0][0]
        if kind == 1 and (box := ending.get((x, length, y))):
            box.height += TILE
        else:
            box = Rect(x * TILE, y * TILE, length * TILE, TILE)
            found.append((box, kind >> 2, bool(kind & 2)))
        if not kind >> 2:
            ending[x, length, y + 1] = box
    return found


@cache
def _ripples(theme: Theme) -> Surface:
    """Two periods each way, so that any one period of it is one blit."""
    light, dark = TINTS[theme]
    surface = Surface((2 * PERIOD, 2 * PERIOD))
    surface.fill(dark)
    for n in range(40):
        x, y, length = n * 53 % PERIOD, n * 29 % PERIOD, 5 + n * 7 % 14
        for shift in product((-PERIOD, 0, PERIOD), repeat=2):
            for streak in Rect(x, y, length, 1), Rect(x + 3, y + 1, length // 2, 1):
                surface.fill(light, streak.move(shift).clip(surface.get_rect()))
    surface.set_alpha(ALPHA)
    return surface


@cache
def _over_ramp(theme: Theme, tile: int) -> Surface:
    surface = blank(TILE, TILE)
    for y, x in zip(*(~shapes()[tile]).nonzero(), strict=True):
        surface.set_at((int(x), int(y)), TINTS[theme][1])
    surface.set_alpha(ALPHA)
    return surface


@cache
def _crest(theme: Theme, frame: int) -> Surface:
    surface, turn = blank(2 * PERIOD, CREST), tau * frame / CREST_FRAMES
    for x in range(surface.width):
        swell = sin(tau * x / 32 + turn) + 0.6 * sin(tau * x / 64 - turn)
        y = round(_WAVE - 0.5 - 0.7 * swell)
        surface.fill(TINTS[theme][0], (x, y, 1, _WAVE + 2 - y))
        surface.set_at((x, y), WHITE if swell > 1.2 else MIST if swell > 0.8 else CYAN)
        if x % 2:
            surface.set_at((x, _WAVE + 2), TINTS[theme][0])
    return quick(surface)
