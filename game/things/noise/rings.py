"""The ring of a noise. It stops at walls by the rule of sight, as the noise does."""

import re

import numpy as np
import pygame
from msgspec import Struct
from numpy.typing import NDArray

from game.assets.palette import ASH, MIST, SILVER, WHITE
from game.engine.columns import AWAKE, THINKS
from game.engine.events import Event
from game.engine.sight import Box, Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.render.sightlines import Walls, square
from game.things.noise.rules import radius_of

MOST_RINGS = 6
WARNING = 5 * TILE  # a ring shows only if an enemy is within this of its edge
LOUD = 6 * TILE  # or if it is as large as this
GROWING, LINGERING = 12, 12  # ticks
SMALLEST_MARKED = 2 * TILE  # a ring wears a loudspeaker, once that is clear of what made it
RAYS = 72
_FADING = WHITE, MIST, SILVER, ASH
# None is quite level or upright, so each can be divided by.
_TURNS = 2 * np.pi * (np.arange(RAYS + 1) + 0.01) / RAYS  # the last closes the circle
_WAYS = np.array((np.cos(_TURNS), np.sin(_TURNS)))
_ARC = re.compile(b"\x01{4,}")  # a shorter one would not be taken for part of a ring

Floats = NDArray[np.float64]


class Ring(Struct):
    centre: Point
    radius: int
    born: int
    ways: NDArray[np.complex128]  # of its rays
    reaches: Floats  # how far the noise gets along each


class Rings(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._walls = Walls(world.grid)

    def cut(self) -> None:
        self._rings: list[Ring] = []
        self._noises: list[tuple[Point, int, int]] = []  # centres, radii and ticks, to be traced

    def react(self, event: Event) -> None:
        if len(self._noises) < MOST_RINGS and (radius := radius_of(self.world, event)):
            self._noises.append(((event.x, event.y), radius, self.world.status.tick))

    def _trace(self, centre: Point, radius: int, born: int) -> None:
        world, (x, y), far = self.world, centre, radius + WARNING
        self._rings = [ring for ring in self._rings if born - ring.born < GROWING + LINGERING]
        ears, around = world.rows(THINKS | AWAKE), (x - far, y - far, x + far, y + far)
        if len(self._rings) < MOST_RINGS and (radius >= LOUD or world.within(ears, *around).size):
            ways = _WAYS[:, :: 1 if radius >= LOUD else 2]
            reaches = _reaches(ways, self._walls.around(centre, square(radius)), radius)
            self._rings.append(Ring(centre, radius, born, ways[0] + 1j * ways[1], reaches))

    def draw(self, frame: ViewFrame) -> None:
        if self._noises and frame.chores.due("rings", 3 * len(self._noises)):
            for noise in self._noises:
                self._trace(*noise)
            self._noises.clear()
        if self._rings and frame.tick - self._rings[0].born >= GROWING + LINGERING:
            del self._rings[0]
        for ring in self._rings:
            shown = frame.view.inflate(2 * ring.radius, 2 * ring.radius).collidepoint(ring.centre)
            if shown and 0 <= (age := frame.tick - ring.born) < GROWING + LINGERING:
                _draw_ring(frame, ring, age)


def _draw_ring(frame: ViewFrame, ring: Ring, age: int) -> None:
    size = ring.radius * (1 - (1 - min((age + 1) / GROWING, 1)) ** 2)
    fading = _FADING[ring.radius < LOUD :]  # footsteps must not outshine a lure
    colour = fading[len(fading) * age // (GROWING + LINGERING)]
    width = 1 + (ring.radius >= LOUD and age < GROWING)
    ends = ring.ways * size + complex(*frame.on_screen(ring.centre))
    points, found = ends.view(np.float64).reshape(-1, 2), (ring.reaches >= size).tobytes()
    arcs = [points[arc.start() : arc.end()].tolist() for arc in _ARC.finditer(found)]
    for arc in arcs:
        pygame.draw.lines(frame.surface, colour, False, arc, width)
    if arcs and size > SMALLEST_MARKED and colour != fading[-1]:
        longest = max(arcs, key=len)
        frame.put(sprites.find("speaker", "noise").frame(), center=longest[len(longest) // 2])


def _reaches(ways: Floats, walls: tuple[Box, ...], radius: int) -> Floats:
    """How far each ray gets among walls that are measured from where it starts."""
    # Along each ray, to each side of each wall. It is in a wall between entering and leaving it.
    sides = (np.array(walls, np.float64).reshape(-1, 2, 2, 1) - 0.5) / ways
    nearer, further = np.minimum(sides[:, 0], sides[:, 1]), np.maximum(sides[:, 0], sides[:, 1])
    enters, leaves = (
        np.maximum(nearer[:, 0], nearer[:, 1]),
        np.minimum(further[:, 0], further[:, 1]),
    )
    blocked = (enters <= leaves) & (leaves > 0)
    found: Floats = np.where(blocked, enters, radius).min(axis=0, initial=radius)
    return found
