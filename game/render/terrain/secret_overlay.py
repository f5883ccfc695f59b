"""Overlay: false ground that dissolves while the hero is behind it."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.arithmetic import clamped
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, Cells
from game.render.terrain.board import CHUNK
from game.render.terrain.canvas import Canvas
from game.render.terrain.chunk import secret
from game.render.terrain.grade import Pixels, as_surface, cleared
from game.render.terrain.noise import Mask, bayer
from game.render.terrain.store import Key
from game.render.terrain.survey import CHUNK_PIXELS, grown, magnified

_GONE = 16  # sixteenths dissolved
_SPEED = 2
_SEARCH = 6 * CHUNK  # tiles from the hero's chunk in which a secret is followed: beyond any screen

Place = tuple[float, float]


class Veil:
    """Only the secret that the hero is in opens: the tiles of overlay that connect with his."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self.exists = bool((cells & OVERLAY).any())
        self.dissolved = 0
        self._centre: Key | None = None
        self._corner = (0, 0)  # of `_room` and `_opened`, in tiles
        self._room: Mask = np.zeros((0, 0), np.bool_)
        self._opened = self._room  # the room and the ground around it
        self._pictures: dict[Key, tuple[Pixels, int, Surface]] = {}

    def follow(self, hero: Place | None) -> None:
        """Take one frame's step toward open or shut."""
        x, y = (int(hero[0] // TILE), int(hero[1] // TILE)) if hero else (-1, -1)
        height, width = self._cells.shape
        inside = 0 <= x < width and 0 <= y < height and bool(self._cells[y, x] & OVERLAY)
        if inside:
            left, top = self._corner
            if self._centre != (x // CHUNK, y // CHUNK) or not self._room[y - top, x - left]:
                self._trace(x, y)
        self.dissolved = clamped(self.dissolved + (_SPEED if inside else -_SPEED), 0, _GONE)

    def picture(self, key: Key, cover: Pixels) -> Surface:
        """A chunk's cover, as far as it has dissolved."""
        known = self._pictures.get(key)
        if known and known[0] is cover and known[1] == self.dissolved:
            return known[2]
        pixels = cover
        x, y = key[0] * CHUNK - self._corner[0], key[1] * CHUNK - self._corner[1]
        opened = self._opened[y : y + CHUNK, x : x + CHUNK]
        if self.dissolved and min(x, y) >= 0 and opened.any():
            faded = bayer(CHUNK_PIXELS, CHUNK_PIXELS) < self.dissolved
            pixels = cleared(cover, magnified(opened) & faded)
        self._pictures[key] = cover, self.dissolved, as_surface(pixels, holes=True)
        return self._pictures[key][2]

    def keep_only(self, keys: list[Key]) -> None:
        self._pictures = {key: self._pictures[key] for key in keys if key in self._pictures}

    def _trace(self, x: int, y: int) -> None:
        self._centre = x // CHUNK, y // CHUNK
        area = Rect(x - x % CHUNK, y - y % CHUNK, CHUNK, CHUNK).inflate(2 * _SEARCH, 2 * _SEARCH)
        self._corner = area.topleft
        ys, xs = np.arange(area.top, area.bottom), np.arange(area.left, area.right)
        hidden = secret(self._cells.take(ys, 0, mode="clip").take(xs, 1, mode="clip"))
        hidden[y - area.top, x - area.left] = True
        plan = Canvas(*area.size)
        plan.fill("0", hidden)
        room = pygame.mask.from_surface(plan.image).connected_component((x - area.x, y - area.y))
        self._room = pygame.surfarray.array_red(room.to_surface()).T > 0
        self._opened = grown(self._room)
        self._pictures.clear()
