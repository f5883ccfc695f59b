"""What is written over any thing: a countdown, kept at the edge when out of view, or a pointer."""

from functools import lru_cache
from math import tau

import pygame
from pygame import Rect, Surface

from game.assets.palette import AMBER, INK, LIME, SLATE, WHITE, Colour
from game.formats.fields import SECOND
from game.render import font, sprites
from game.render.frame import ViewFrame, inside, way_to
from game.render.labels import beside, clear_place, move_clear, name_label, pointing
from game.render.looks import look_of
from game.render.textart import blank, quick

MOST_COUNTDOWNS = 12
MOST_LABELLED = 3  # with more, their names would fill the screen's edges
HURRY = 3 * SECOND
CLOCK_STEPS = 24


def draw_marks(frame: ViewFrame, console: Rect | None = None) -> None:
    """Countdowns keep clear of each other and the `console`. Dodging more, they would jitter."""
    world, taken = frame.world, [console] if console else []
    timed = frame.nearest(world.reset_at.nonzero()[0], MOST_COUNTDOWNS)
    for row in timed:
        taken.append(place := _countdown(frame, row, taken))
        if len(timed) <= MOST_LABELLED:
            _name_if_out_of_view(frame, row, place)
    for player in world.living_players():
        if (robot := world.at.steers[player]) == player:
            continue
        box = frame.box(robot)
        pointer = sprites.silhouette(sprites.mark("pointer").frame(), LIME)
        frame.put(pointer, midbottom=(box.centerx, box.top - 16 - frame.clock // 15 % 2))


def _countdown(frame: ViewFrame, row: int, taken: list[Rect]) -> Rect:
    world = frame.world
    left, box = world.at.reset_at[row] - frame.tick, frame.box(row)
    steps = -(-left * CLOCK_STEPS // max(world.things[row].reset, left, 1))
    clock = _clock(-(-left // SECOND), steps, AMBER if left <= HURRY else LIME)
    beat = left % SECOND > SECOND - 4
    ridden = world.at.riding[frame.player] == row
    y = box.bottom + 12 if ridden else box.top - 19 - 2 * beat
    place = clock.get_rect(center=(box.centerx, y)).clamp(inside(frame.surface))
    move_clear(place, taken, frame.surface)
    frame.surface.blit(clock, place)
    frame.labels.append(place)
    return place


def _name_if_out_of_view(frame: ViewFrame, row: int, clock: Rect) -> None:
    world = frame.world
    if (way := way_to(frame.view, world.centre(row))) and (name := look_of(world, row).name()):
        whose = name_label(pointing(name, way))
        if clear := clear_place(frame, beside(clock, whose), frame.labels):
            frame.labels.append(frame.put(whose, topleft=clear.topleft))


@lru_cache(maxsize=64)
def _clock(seconds: int, steps: int, colour: Colour) -> Surface:
    surface = blank(20, 20)
    centre = pygame.Vector2(10, 10)
    pygame.draw.circle(surface, INK, centre, 10)
    pygame.draw.circle(surface, SLATE, centre, 9, 2)
    for step in range(2 * steps):
        x, y = centre + pygame.Vector2(0, -8).rotate_rad(-tau * step / (2 * CLOCK_STEPS))
        surface.fill(colour, (round(x) - 1, round(y) - 1, 2, 2))
    text = str(seconds) if seconds < 100 else f"{min(seconds // 60, 9)}m"
    font.draw(surface, text, (10, 10), WHITE, anchor="center")
    return quick(surface)
