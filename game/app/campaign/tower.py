"""A cut through the building: a floor for every five levels, a door for each, and the lift."""

from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.app.catalogue import Catalogue
from game.assets import palette as ink
from game.formats.fields import TILE, Region, Theme
from game.formats.tilemap import painted
from game.render import font
from game.render.sprites import find
from game.render.terrain.view import TerrainView
from game.saves.model import Marks
from game.ui import style

COLUMNS, ROWS = 17, 4  # tiles in a floor, its ceiling slab included
WIDTH, STOREY = COLUMNS * TILE, ROWS * TILE
DOORS = 5
SHAFT = Rect(TILE, 0, 2 * TILE, 0)
FIRST_DOOR, PITCH = 72, 40
WIDEST_LABEL = PITCH - 6


class Floor(NamedTuple):
    zone: str
    theme: Theme
    levels: tuple[str, ...]


def floors_of(catalogue: Catalogue) -> list[Floor]:
    floors = []
    for zone in catalogue.campaign.zones:
        levels = tuple(each.id for each in zone.exploits)
        for start in range(0, len(levels), DOORS):
            stage = catalogue.readable.get(levels[start])
            theme = stage.theme if stage else "streets"
            floors.append(Floor(zone.name, theme, levels[start : start + DOORS]))
    return floors


def doorway(floor: int, place: int) -> Rect:
    """The part of the tower that belongs to a door, from the ceiling to its marks."""
    return Rect(FIRST_DOOR + place * PITCH - PITCH // 2, floor * STOREY + TILE, PITCH, STOREY)


@cache
def storey(theme: Theme) -> Surface:
    """A floor with the slabs above and below it."""
    regions = (
        Region("ground", 0, 0, COLUMNS, ROWS + 1),
        Region("empty", 1, 1, COLUMNS - 1, ROWS),
        Region("backdrop", 1, 1, COLUMNS - 1, ROWS),
    )
    surface = Surface((WIDTH, STOREY + TILE))
    surface.blit(TerrainView(painted(COLUMNS, ROWS + 1, regions), theme).picture())
    return surface


def draw_door(
    surface: Surface, way: Rect, label: str, marks: Marks, is_open: bool, chosen: bool
) -> None:
    feet = way.top + STOREY - TILE
    state = "cleared" if marks.get("clear") else "open" if is_open else "locked"
    door = find("lift", state).frame()
    surface.blit(door, door.get_rect(midbottom=(way.centerx, feet)))
    sign = Rect(0, feet - 40, max(PITCH - 14, font.width(label) + 5), 13)
    sign.centerx = way.centerx
    if is_open or chosen:
        colour = style.button(surface, sign, lit=chosen, enabled=is_open)
        font.draw(surface, label, sign.center, colour, anchor="center")
    if is_open:
        strip = Rect(0, feet + 3, 6 * len(marks) + 5, 9).move_to(centerx=way.centerx)
        style.plate(surface, strip, ink.INK, ink.SLATE, 1)
        for place, earned in enumerate(marks.values()):
            pip = Rect(strip.left + 3 + 6 * place, strip.top + 2, 5, 5)
            if earned:
                style.plate(surface, pip, ink.YELLOW, ink.AMBER, 1)
            else:
                surface.fill(ink.ASH, pip.inflate(-4, -4))


def draw_roof(surface: Surface, left: int, top: int, frame: int) -> None:
    if top > 0:
        for art, x in (("decals/water_tower", 222), ("decals/cat", 120)):
            picture = find(art).frame(frame)
            surface.blit(picture, picture.get_rect(midbottom=(left + x, top)))


def draw_lift(surface: Surface, left: int, top: int, height: int, feet: int) -> None:
    """The shaft from `top` down, and the car with its floor at `feet`."""
    shaft = Rect(left + SHAFT.left, top + 6, SHAFT.width, height - TILE - 6)
    with style.clipped(surface, shaft):
        for y in range(shaft.top, min(shaft.bottom, surface.height), TILE):
            surface.blit(_rails(), (shaft.left, y))
    for x in (shaft.centerx - 2, shaft.centerx + 1):
        surface.fill(ink.ASH, (x, shaft.top, 1, feet - 34 - shaft.top))
    car = Rect(shaft.left + 1, feet - 34, shaft.width - 2, 37)
    style.plate(surface, car, ink.STEEL, ink.INK, 3)
    cabin = Rect(car.left + 3, car.top + 5, car.width - 6, 29)
    surface.fill(ink.UMBER, cabin)
    lamp = [(cabin.centerx - 4, cabin.top), (cabin.centerx + 3, cabin.top)]
    spread = [(cabin.right - 1, cabin.bottom - 1), (cabin.left, cabin.bottom - 1)]
    pygame.draw.polygon(surface, ink.BROWN, lamp + spread)
    surface.fill(ink.YELLOW, (cabin.centerx - 4, cabin.top, 8, 1))
    surface.fill(ink.TAN, (cabin.left, cabin.top + 17, cabin.width, 1))
    surface.fill(ink.SILVER, (car.left + 3, car.top + 1, car.width - 4, 1))
    for x in range(car.left + 2, car.right - 3, 4):
        surface.fill(ink.AMBER, (x, feet, 2, 2))


@cache
def _rails() -> Surface:
    rails = Surface((SHAFT.width, TILE))
    rails.fill(ink.INK)
    pygame.draw.line(rails, ink.COAL, (3, 0), (SHAFT.width - 4, TILE - 1))
    pygame.draw.line(rails, ink.COAL, (SHAFT.width - 4, 0), (3, TILE - 1))
    for x in (0, SHAFT.width - 3):
        rails.fill(ink.SLATE, (x, 0, 3, TILE))
        rails.fill(ink.STEEL, (x, 0, 1, TILE))
        rails.fill(ink.ASH, (x + 1, 7, 1, 1))
    return rails
