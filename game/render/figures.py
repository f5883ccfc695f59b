"""Draws every thing in view, layer by layer."""

from collections.abc import Iterator
from itertools import compress

import numpy as np
from msgspec import Struct
from pygame import Surface

from game.engine.columns import BODY, THINKS
from game.engine.scalars import Rows, constant
from game.engine.sight import Point
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY
from game.render.frame import ViewFrame
from game.render.looks import BLOCK, ENEMY, FRONT, SHOT, Shine
from game.render.sightlines import Mask
from game.render.sprite_cache import SpriteCache

CROWD = 256  # with more rows than this in view, those hidden behind others are left out
CROWD_CELL = 8  # pixels
MOST_PIXELS = 8_000_000  # of the boxes in view: past this, those at the back are left out


class Arrangement(Struct):
    """A frame's pictures and their places. Shadow goes between the scenery and the things."""

    rows: Rows
    pictures: list[Surface]
    xs: list[int]
    ys: list[int]
    first_thing: int
    glowing: list[tuple[int, tuple[Shine, ...]]]

    def draw_scenery(self, surface: Surface) -> None:
        if self.first_thing:
            surface.fblits(self._blits(slice(self.first_thing)))

    def draw_things(self, surface: Surface, only: Mask | None = None) -> None:
        """`only` has a value for each row of the world."""
        surface.fblits(self._blits(slice(self.first_thing, None), only))

    def _blits(self, part: slice, only: Mask | None = None) -> Iterator[tuple[Surface, Point]]:
        places = zip(self.xs[part], self.ys[part], strict=True)
        blits = zip(self.pictures[part], places, strict=True)
        return blits if only is None else compress(blits, only[self.rows[part]].tolist())


class Figures:
    def __init__(self, world: World) -> None:
        self._sprites = SpriteCache(world)
        self.rehearse = self._sprites.rehearse
        self._layer = layer = self._sprites.layers
        self._vital: Mask = np.isin(layer, (BLOCK, ENEMY, SHOT)) | (self._sprites.deadly != 0)
        self._has_overlay = (world.cells & OVERLAY).any()
        fills_its_box = layer != FRONT
        areas = (world.width * world.height * fills_its_box).astype(np.int64)
        self._areas = areas if areas.sum() > MOST_PIXELS else None

    def arrange(self, frame: ViewFrame) -> Arrangement:
        """All in view but the players."""
        rows = frame.visible
        rows = rows[rows < constant(frame.world.players.start)]
        if rows.size > CROWD:
            rows = self._thinned(frame, rows[self._layer[rows].argsort(kind="stable")])
        if self._areas is not None:
            rows = rows[self._areas[rows][::-1].cumsum()[::-1] <= MOST_PIXELS]
        pieces = self._sprites.pieces(rows, frame.budget, frame.chores)
        rows, numbers, pictures = pieces.row, pieces.numbers, pieces.pictures(frame.tick)
        xs, ys = (frame.x[rows] + numbers[2]).tolist(), (frame.y[rows] + numbers[3]).tolist()
        return Arrangement(rows, pictures, xs, ys, pieces.first_thing, pieces.glowing)

    def vital(self, world: World) -> Mask:
        """Which rows can kill or be stood on, and are not behind overlay."""
        if not self._has_overlay:
            return self._vital.copy()
        x, y = world.x // (TILE * PIXEL), world.y // (TILE * PIXEL)
        covered = world.cells.take(y * world.grid.width + x, mode="clip") & OVERLAY
        vital: Mask = self._vital & (covered == 0)
        return vital

    def standing_out(self, shown: Arrangement, linked: list[int], lit: Mask) -> Iterator[int]:
        """Of the rows that have a picture: the `linked` ones, then the `lit` threats."""
        rows = shown.rows[lit[shown.rows]]
        yield from filter(set(rows.tolist()).__contains__, dict.fromkeys(linked))
        threats = rows[(self._layer[rows] == ENEMY) | (self._sprites.deadly[rows] != 0)]
        yield from dict.fromkeys(threats.tolist())

    def _thinned(self, frame: ViewFrame, rows: Rows) -> Rows:
        """Of the fixtures, the bodies and the large things at each place, the one in front."""
        world, (width, height) = frame.world, frame.view.size
        across, down = width // CROWD_CELL + 1, height // CROWD_CELL + 1
        x = ((frame.x[rows] + (world.width[rows] >> 1)) // CROWD_CELL).clip(0, across - 1)
        y = ((frame.y[rows] + world.height[rows] - 1) // CROWD_CELL).clip(0, down - 1)
        large = world.width[rows] + world.height[rows] > 3 * TILE
        moves = world.flags[rows] & (BODY | THINKS) != 0
        front = np.empty((3, down, across), np.int32)
        places, order = (np.where(large, 2, moves), y, x), np.arange(rows.size, dtype=np.int32)
        front[places] = order
        kept: Rows = rows[front[places] == order]
        return kept
