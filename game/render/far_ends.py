"""Where a chosen target's wires leave the screen, a tag says what they lead to."""

from itertools import pairwise

import pygame
from pygame import Rect

from game.assets.palette import CYAN, INK
from game.engine.sight import Point
from game.render import font, wires
from game.render.console import MOST_NAMED, counted, driven_by
from game.render.frame import ViewFrame, inside, way_to


def name_far_ends(frame: ViewFrame, row: int) -> None:
    """There is one tag for each side of the screen, on the first wire to leave by it."""
    world, screen = frame.world, frame.surface.get_rect()
    named = driven_by(world, row)
    exits: dict[int, tuple[str, Point]] = {}
    tags: dict[str, tuple[Point, dict[str, list[int]]]] = {}
    for source, target, _ in wires.circuit(world, row):
        if target in exits or screen.colliderect(wires.body_of(frame, target)):
            continue
        way, place = exits[target] = exits.get(source) or _exit(frame, source, target)
        if target in named:
            _, kinds = tags.setdefault(way, (place, {}))
            kinds.setdefault(world.things[target].tag, []).append(target)
    for way, (place, kinds) in tags.items():
        names = ", ".join([counted(world, rows) for rows in kinds.values()][:MOST_NAMED]).upper()
        text = f"{way} {names}" if way == "←" else f"{names} {way}"
        plate = Rect(0, 0, font.width(text) + 8, font.HEIGHT + 2).move_to(center=place)
        frame.surface.fill(INK, plate := plate.clamp(inside(frame.surface)))
        pygame.draw.rect(frame.surface, CYAN, plate, 1)
        font.draw(frame.surface, text, plate.center, CYAN, anchor="center")


def _exit(frame: ViewFrame, source: int, target: int) -> tuple[str, Point]:
    """The side by which a wire leaves the screen, and its last point on it."""
    screen, points = frame.surface.get_rect(), wires.between(frame, source, target)
    shown = [line for a, b in pairwise(points) if (line := screen.clipline(a, b))]
    place = shown[-1][1] if shown else points[-1]
    return way_to(screen.inflate(-4, -4), place), place
