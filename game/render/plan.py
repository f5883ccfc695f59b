"""A stage as a plan: as much of it as the player has seen, with the wires that he knows of."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.engine.columns import ALIVE
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import BACKDROP, OVERLAY, Tile
from game.render import font, sprites, wires
from game.render.looks import LOOKS, SCENERY
from game.render.sprite_cache import SpriteCache
from game.render.terrain.plain import plain_picture
from game.render.textart import plain_copy

MOST_THINGS, MOST_WIRES = 192, 96  # in view
BLUEPRINT = {ink.ASH: ink.PETROL, ink.COAL: ink.ABYSS}  # for plain ground and backdrop


class Explored:
    """The tiles that have been on the screen, and all of each room that has been entered."""

    def __init__(self, world: World) -> None:
        self._stage = world.stage
        self.seen = np.zeros(world.cells.shape, np.bool_)
        self._last = Rect()

    def note(self, view: Rect, hero: Point) -> None:
        x, y, width, height = view
        tiles = Rect(x // TILE - 1, y // TILE - 1, width // TILE + 2, height // TILE + 2)
        if tiles == self._last:
            return
        self._last = tiles
        self.seen[max(tiles.top, 0) : tiles.bottom, max(tiles.left, 0) : tiles.right] = True
        if room := self._stage.room_at(hero[0] // TILE, hero[1] // TILE):
            self.seen[room.top : room.bottom, room.left : room.right] = True

    @property
    def bounds(self) -> Rect:
        """In pixels."""
        xs, ys = (np.flatnonzero(self.seen.any(axis)).tolist() or [0] for axis in (0, 1))
        return Rect(*(n * TILE for n in (xs[0], ys[0], xs[-1] + 1 - xs[0], ys[-1] + 1 - ys[0])))


class Plan:
    """Of a world that stands still."""

    def __init__(self, world: World, explored: Explored) -> None:
        self._world, self._seen = world, explored.seen
        # A secret passes for ground, with whatever is in it.
        secret = (world.cells & OVERLAY) != 0
        cells = np.where(secret, np.uint8(Tile.GROUND), world.cells | np.uint8(BACKDROP))
        self._cells = cells * self._seen
        rows = world.rows(ALIVE)
        xs, ys = world.centres(rows)
        height, width = cells.shape
        at = np.clip(ys // TILE, 0, height - 1), np.clip(xs // TILE, 0, width - 1)
        self._rows = rows[self._seen[at] & ~secret[at]]
        self._parts = cache(SpriteCache(world).look)
        self._shrunk = cache(_shrunk)

    def draw(self, surface: Surface, middle: tuple[float, float], shrink: int) -> None:
        """`middle` is in the stage's pixels, `shrink` of which make one of the plan's."""
        left = round(middle[0] / shrink) - surface.width // 2
        top = round(middle[1] / shrink) - surface.height // 2

        def shown(x: int, y: int) -> Point:
            return x // shrink - left, y // shrink - top

        world, size = self._world, TILE // shrink
        surface.fill(ink.INK)
        x, y = max(left // size, 0), max(top // size, 0)
        cells = self._cells[y : y + surface.height // size + 2, x : x + surface.width // size + 2]
        if cells.size:
            surface.blit(plain_picture(cells, size), shown(x * TILE, y * TILE))
        with pygame.PixelArray(surface) as pixels:
            for grey, blue in BLUEPRINT.items():
                pixels.replace(grey, blue)
        xs, ys = world.centres(self._rows)
        nearest = (np.abs(xs - int(middle[0])) + np.abs(ys - int(middle[1]))).argsort(kind="stable")
        rows = [row for row in self._rows[nearest[:MOST_THINGS]].tolist() if self._shows(row)]
        for _, (source, target) in zip(range(MOST_WIRES), self.wires(rows), strict=False):
            route = [shown(*at) for at in wires.route(self._socket(source), self._socket(target))]
            wires.draw_cable(surface, route, ink.LIME if wires.is_live(world, source) else ink.TAN)
            pygame.draw.circle(surface, ink.AMBER, route[-1], 3)
        for row in rows:
            x, y, _, _ = world.box(row)
            for part in self._parts(row):
                surface.blit(self._shrunk(part.frames[0], shrink), shown(x + part.x, y + part.y))
        for room in world.stage.rooms:
            if room.name and self._seen[room.top : room.bottom, room.left : room.right].all():
                extent = (room.right - room.left) * size, (room.bottom - room.top) * size
                box = Rect(shown(room.left * TILE, room.top * TILE), extent).clip(
                    surface.get_rect()
                )
                if box.height > font.LINE:
                    name = font.fit(room.name.upper(), max(box.width - 6, 8))
                    font.draw(surface, name, box.move(3, 1).topleft, ink.CYAN, outline=True)
        for player in world.living_players():
            hero = sprites.outlined(sprites.find("hero", "idle").frame(), ink.WHITE)
            feet = shown(world.centre(player)[0], world.box(player)[3])
            surface.blit(hero, hero.get_rect(midbottom=feet))

    def wires(self, rows: list[int]) -> Iterator[tuple[int, int]]:
        """A wire is known once its source has been seen, unless it leads to nothing visible."""
        for row in rows:
            yield from ((row, to) for to in self._world.wiring.wires[row] if self._shows(to))

    def _shows(self, row: int) -> bool:
        world, thing = self._world, self._world.things[row]
        if row in world.heroes or not world.at.flags[row] or LOOKS[type(thing)].layer == SCENERY:
            return False
        return bool(self._parts(row))

    def _socket(self, row: int) -> Point:
        thing = self._world.things[row]
        if LOOKS[type(thing)].rooted:
            return thing.x * TILE + TILE // 2, thing.y * TILE + TILE // 2
        return self._world.centre(row)


def _shrunk(picture: Surface, shrink: int) -> Surface:
    size = max(1, picture.width // shrink), max(1, picture.height // shrink)
    return pygame.transform.scale(plain_copy(picture), size)
