"""The ring of a noise. It stops at walls by the rule of sight, as the noise does."""

from itertools import groupby
from math import cos, sin, tau
from operator import itemgetter
from typing import NamedTuple

import pygame

from game.assets.palette import ASH, MIST, SILVER, WHITE
from game.engine.columns import AWAKE, THINKS
from game.engine.events import Event
from game.engine.grid import TileGrid
from game.engine.sight import Point, first_wall
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.things.noise.rules import radius_of

MOST_RINGS = 6
WARNING = 5 * TILE  # a ring shows only if an enemy is within this of its edge
LOUD = 6 * TILE  # or if it is as large as this
GROWING, LINGERING = 12, 12  # ticks
RAYS = 72
_FADING = WHITE, MIST, SILVER, ASH
_HEADINGS = [(cos(tau * n / RAYS), sin(tau * n / RAYS)) for n in range(RAYS)]


class Ring(NamedTuple):
    centre: Point
    radius: int
    born: int
    rays: list[tuple[float, float, float]]  # a heading, and how far the noise gets along it


class Rings(Painter):
    def cut(self) -> None:
        self._rings: list[Ring] = []

    def react(self, event: Event) -> None:
        world = self.world
        if not (radius := radius_of(world, event)):
            return
        now, (x, y), far = world.status.tick, (event.x, event.y), radius + WARNING
        self._rings = [ring for ring in self._rings if now - ring.born < GROWING + LINGERING]
        ears = world.within(world.rows(THINKS | AWAKE), x - far, y - far, x + far, y + far)
        if len(self._rings) < MOST_RINGS and (ears.size or radius >= LOUD):
            headings = _HEADINGS[:: 1 if radius >= LOUD else 2]
            rays = [(*way, _reach(world.grid, (x, y), way, radius)) for way in headings]
            self._rings.append(Ring((x, y), radius, now, [*rays, rays[0]]))

    def draw(self, frame: ViewFrame) -> None:
        for ring in self._rings:
            if 0 <= (age := frame.tick - ring.born) < GROWING + LINGERING:
                size = ring.radius * (1 - (1 - min((age + 1) / GROWING, 1)) ** 2)
                fading = _FADING[ring.radius < LOUD :]  # footsteps must not outshine a lure
                colour = fading[len(fading) * age // (GROWING + LINGERING)]
                x, y = frame.on_screen(ring.centre)
                width = 1 + (ring.radius >= LOUD and age < GROWING)
                points = [(far >= size, x + dx * size, y + dy * size) for dx, dy, far in ring.rays]
                for through, run in groupby(points, itemgetter(0)):
                    arc = [point[1:] for point in run]
                    if through and len(arc) > 1:
                        pygame.draw.lines(frame.surface, colour, False, arc, width)


def _reach(grid: TileGrid, start: Point, heading: tuple[float, float], radius: float) -> float:
    for at, way, tiles in zip(start, heading, (grid.width, grid.height), strict=True):
        if abs(way) > 0.01:  # to the edge of the stage at most, since sight stops outside it
            radius = min(radius, ((way > 0) * tiles * TILE - at) / way)
    end = start[0] + round(heading[0] * radius), start[1] + round(heading[1] * radius)
    if (wall := first_wall(grid, start, end)) is None:
        return radius
    sides = zip(grid.corner(wall), start, heading, strict=True)
    return max((low + TILE * (way < 0) - at) / way for low, at, way in sides if abs(way) > 0.01)
