"""A few words on a plate, beside what they are about and clear of other words."""

from collections.abc import Iterable, Iterator

import pygame
from pygame import Rect, Surface

from game.assets.palette import BLOOD, INK, MIST, PETROL, Colour
from game.render import font
from game.render.frame import ViewFrame, inside

PADDING = 4
GAP = 2


def draw_plate(surface: Surface, place: Rect, edge: Colour) -> None:
    surface.fill(INK, place)
    pygame.draw.rect(surface, edge, place, 1)


@font.cached(64)
def label(text: str, colour: Colour, edge: Colour, badge: Surface | None = None) -> Surface:
    indent = badge.width + 2 if badge else 0
    surface = Surface((font.width(text) + indent + 2 * PADDING, font.HEIGHT + 2))
    draw_plate(surface, surface.get_rect(), edge)
    if badge:
        surface.blit(badge, badge.get_rect(midleft=(PADDING - 1, surface.height // 2)))
    font.draw(surface, text, (PADDING + indent, 1), colour)
    return surface


def name_label(name: str) -> Surface:
    return label(name.upper(), MIST, PETROL)


def pointing(words: str, way: str) -> str:
    return f"{way} {words}" if way == "←" else f"{words} {way}"


def beside(about: Rect, picture: Surface) -> Iterator[Rect]:
    """The places for a label, best first."""
    about = about.inflate(2 * GAP, 2 * GAP)
    yield picture.get_rect(midtop=about.midbottom)
    yield picture.get_rect(midbottom=about.midtop)
    yield picture.get_rect(midleft=about.midright)
    yield picture.get_rect(midright=about.midleft)


def clear_place(frame: ViewFrame, places: Iterable[Rect], taken: list[Rect]) -> Rect | None:
    """The first that covers neither the player nor what is `taken`."""
    room, taken = inside(frame.surface), [*taken, frame.box(frame.steered).inflate(4, 8)]
    shown = (place.clamp(room) for place in places)
    return next((place for place in shown if place.collidelist(taken) < 0), None)


def move_clear(box: Rect, taken: list[Rect], surface: Surface) -> None:
    """Up or down, toward the middle of the screen, until it covers nothing that is `taken`."""
    downward = box.centery < surface.height // 2
    while (n := box.collidelist(taken)) >= 0:
        box.y = taken[n].bottom if downward else taken[n].y - box.height


def put_label(frame: ViewFrame, picture: Surface, *places: Rect) -> None:
    """It has to be read, so it takes the first place if none is clear."""
    place = clear_place(frame, places, frame.labels) or places[0].clamp(inside(frame.surface))
    frame.surface.blit(picture, place)
    frame.labels.append(place)


def draw_label(
    frame: ViewFrame, text: str, colour: Colour, badge: Surface | None, about: Rect
) -> None:
    frame.labels.append(about)
    picture = label(text, colour, BLOOD, badge)
    put_label(frame, picture, *beside(about, picture))
