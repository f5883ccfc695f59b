"""Lines over the level: the guides that things declare, and the marks of a selection."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, starmap

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.assets.palette import Colour
from game.editor.canvas.figures import Piece
from game.editor.canvas.viewport import Viewport
from game.editor.model.area import Place
from game.editor.model.level import Level
from game.editor.model.traits import Guide, traits_of
from game.formats.thing import Thing
from game.render import wires
from game.render.textart import blank
from game.ui import style

CONE_ALPHA = 60
Point = tuple[int, int]


def draw_guides(surface: Surface, view: Viewport, level: Level, thing: Thing, chosen: bool) -> None:
    for shape, places, colour in _guides(level, level.steps, thing, chosen):
        if shape == "cone":
            cone, left, top = _cone(places, view.zoom, colour, chosen)
            surface.blit(cone, cone.get_rect(topleft=view.point(*places[0])).move(left, top))
        elif shape == "dots":
            _dotted(surface, starmap(view.point, places), colour)
        else:
            (x, y), (to_x, to_y) = starmap(view.point, places)
            if shape == "circle":
                pygame.draw.circle(surface, colour, (x, y), to_x - x, 1)
            elif shape == "ledge":
                pygame.draw.rect(surface, colour, (x, y, to_x - x, 4), 1)
            else:
                marquee(surface, Rect(x, min(y, to_y), to_x - x, abs(to_y - y)), 0, colour)


def brackets(surface: Surface, box: Rect, colour: Colour) -> None:
    box = box.inflate(2, 2)
    arm = min(4, box.width // 3, box.height // 3)
    for x, across in (box.left, arm), (box.right - 1, -arm):
        for y, down in (box.top, arm), (box.bottom - 1, -arm):
            pygame.draw.lines(surface, colour, False, [(x + across, y), (x, y), (x, y + down)])


def marquee(surface: Surface, box: Rect, phase: int, colour: Colour = ink.WHITE) -> None:
    """Dashes that crawl around a box."""
    box = box.clip(surface.get_rect().inflate(4, 4))
    across, down = _dashes(colour, max(surface.size) + 16)
    for y, shift in (box.top, -phase % 8), (box.bottom - 1, phase % 8):
        surface.blit(across, (box.left, y), (shift, 0, box.width, 1))
    for x, shift in (box.left, phase % 8), (box.right - 1, -phase % 8):
        surface.blit(down, (x, box.top), (0, shift, 1, box.height))


def _dotted(surface: Surface, points: Iterable[Point], colour: Colour) -> None:
    screen, dot = surface.get_rect(), style.filled((1, 1), colour)
    for one, other in pairwise(points):
        if shown := screen.clipline(one, other):
            surface.fblits([(dot, at) for at in wires.beads([*shown], 0, 5, 128)])
        pygame.draw.circle(surface, colour, one, 2)
        pygame.draw.circle(surface, colour, other, 2)


@lru_cache(maxsize=4)
def _dashes(colour: Colour, length: int) -> tuple[Surface, Surface]:
    strip = style.filled((length, 1), ink.INK)
    for x in range(0, length, 8):
        strip.fill(colour, (x, 0, 4, 1))
    return strip, pygame.transform.rotate(strip, 90)


@lru_cache(maxsize=64)
def _guides(level: Level, steps: int, thing: Thing, chosen: bool) -> list[Guide]:
    return [*traits_of(thing).guides(thing, level.header.version, level.cells, chosen)]


@lru_cache(maxsize=32)
def _cone(places: Sequence[Place], zoom: int, colour: Colour, lit: bool) -> Piece:
    eye_x, eye_y = places[0]
    points = [(round((x - eye_x) * zoom), round((y - eye_y) * zoom)) for x, y in places]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    cone = blank(max(xs) - left + 1, max(ys) - top + 1)
    points = [(x - left, y - top) for x, y in points]
    pygame.draw.polygon(cone, colour, points)
    pygame.draw.polygon(cone, ink.WHITE, points, 1)
    cone.set_alpha(CONE_ALPHA * (3 if lit else 2) // 2, pygame.RLEACCEL)
    return cone, left, top
