"""The ring of a noise. It stops at walls by the rule of sight, as the noise does."""

from itertools import groupby
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
import pygame

from game.assets.palette import ASH, MIST, SILVER, WHITE
from game.engine.columns import AWAKE, THINKS
from game.engine.events import Event
from game.engine.sight import Box, Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.render.sightlines import Walls, square
from game.things.noise.rules import radius_of

MOST_RINGS = 6
WARNING = 5 * TILE  # a ring shows only if an enemy is within this of its edge
LOUD = 6 * TILE  # or if it is as large as this
GROWING, LINGERING = 12, 12  # ticks
RAYS = 72
_FADING = WHITE, MIST, SILVER, ASH
# None is quite level or upright, so each can be divided by.
_HEADINGS = [(cos(turn), sin(turn)) for turn in (tau * (n + 0.01) / RAYS for n in range(RAYS))]
_WAYS = np.array(_HEADINGS, np.float32).T


class Ring(NamedTuple):
    centre: Point
    radius: int
    born: int
    rays: list[tuple[tuple[float, float], float]]  # a heading, and how far the noise gets along it


class Rings(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._walls = Walls(world.grid)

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
            reaches = _reaches(self._walls.around((x, y), square(radius)), radius)
            rays = [*zip(_HEADINGS, reaches, strict=True)][:: 1 if radius >= LOUD else 2]
            self._rings.append(Ring((x, y), radius, now, [*rays, rays[0]]))

    def draw(self, frame: ViewFrame) -> None:
        for ring in self._rings:
            if 0 <= (age := frame.tick - ring.born) < GROWING + LINGERING:
                size = ring.radius * (1 - (1 - min((age + 1) / GROWING, 1)) ** 2)
                fading = _FADING[ring.radius < LOUD :]  # footsteps must not outshine a lure
                colour = fading[len(fading) * age // (GROWING + LINGERING)]
                x, y = frame.on_screen(ring.centre)
                width = 1 + (ring.radius >= LOUD and age < GROWING)
                points = [
                    (x + dx * size, y + dy * size) if far >= size else None
                    for (dx, dy), far in ring.rays
                ]
                for through, run in groupby(points, bool):
                    if through and len(arc := [*filter(None, run)]) > 1:
                        pygame.draw.lines(frame.surface, colour, False, arc, width)


def _reaches(walls: tuple[Box, ...], radius: int) -> list[float]:
    """How far each ray gets among walls that are measured from where it starts."""
    # Along each ray, to each side of each wall. It is in a wall between entering and leaving it.
    sides = (np.array(walls, np.float32).reshape(-1, 2, 2, 1) - 0.5) / _WAYS
    nearer, further = np.minimum(sides[:, 0], sides[:, 1]), np.maximum(sides[:, 0], sides[:, 1])
    enters, leaves = nearer.max(axis=1), further.min(axis=1)
    blocked = (enters <= leaves) & (leaves > 0)
    found: list[float] = enters.min(axis=0, where=blocked, initial=radius).tolist()
    return found
