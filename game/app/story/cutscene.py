"""Draws a `StoryShot`: a greeblized set, its actors, its light and its weather."""

from itertools import pairwise
from math import sin
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.assets import palette as ink
from game.formats.fields import SECOND, TILE
from game.formats.story import SET_HEIGHT, SET_WIDTH, Actor, StoryShot
from game.formats.tilemap import lean_ramps, painted
from game.render.sprites import find
from game.render.terrain.parallax import Parallax
from game.ui import style

if TYPE_CHECKING:
    from game.render.terrain.view import TerrainView

MOTES = 70

# Pixels a second across and down, the width of the sway, the size, and the colours.
WEATHER = {
    "rain": (-40, 300, 0, (1, 6), (ink.PETROL, ink.TEAL, ink.STEEL)),
    "snow": (-8, 24, 6, (2, 2), (ink.WHITE, ink.MIST, ink.SILVER)),
    "embers": (10, -34, 5, (1, 2), (ink.ORANGE, ink.AMBER, ink.YELLOW)),
    "paper": (14, 30, 12, (4, 3), (ink.WHITE, ink.MIST, ink.SAND)),
    "data": (0, -55, 0, (1, 4), (ink.LIME, ink.GREEN, ink.CYAN)),
}


class Cutscene:
    """The set stands at the bottom. A narrow screen shows its left at a `focus` of 0, to 1.

    A `still` is a picture of the set's terrain, which is shown instead of painting it.
    """

    def __init__(self, shot: StoryShot, focus: float = 0.5, still: Surface | None = None) -> None:
        self._shot, self._focus, self.still = shot, focus, still
        self._terrain = terrain_of_set(shot) if shot.regions and not still else None
        self.sunk = 0  # pixels of the set that are below the screen
        self._distance = Parallax(shot.theme, SET_HEIGHT * TILE)

    def draw(self, surface: Surface, seconds: float, flashes: bool = True) -> None:
        if self._shot.close:
            half = Surface(((surface.width + 1) // 2, (surface.height + 1) // 2), 0, surface)
            self._draw_set(half, seconds, flashes)
            surface.blit(pygame.transform.scale_by(half, 2))
        else:
            self._draw_set(surface, seconds, flashes)
        if self._shot.weather != "none":
            _draw_weather(surface, self._shot.weather, seconds)

    def _draw_set(self, surface: Surface, seconds: float, flashes: bool) -> None:
        left = round((SET_WIDTH * TILE - surface.width) * self._focus)
        top = SET_HEIGHT * TILE - surface.height - self.sunk
        frame = int(seconds * SECOND)
        self._distance.draw(surface, left + self._shot.pan, top, frame)
        if self._shot.light == "dawn":
            _sunrise(surface)
        if self._terrain:
            self._terrain.draw_behind(surface, left, top, frame)
        elif self.still:
            surface.blit(self.still, (-left, -top))
        if self._shot.light == "blackout":
            style.tint(surface, (70, 80, 110))
        for actor in self._shot.actors:
            _draw_actor(surface, actor, seconds, left, top)
        if self._terrain:
            self._terrain.draw_front(surface, left, top, frame)
        if self._shot.light == "alarm":
            calm = 170 + (round(2 * sin(3 * seconds)) * 20 if flashes else 0)
            style.tint(surface, (255, calm, calm))


def terrain_of_set(shot: StoryShot) -> "TerrainView":
    from game.render.terrain.view import TerrainView  # and the engine, which the title lacks

    return TerrainView(lean_ramps(painted(SET_WIDTH, SET_HEIGHT, shot.regions)), shot.theme)


def _draw_actor(surface: Surface, actor: Actor, seconds: float, left: int, top: int) -> None:
    legs = pairwise((*actor.cues, actor.cues[-1]))
    begun = [(cue, onward) for cue, onward in legs if cue.at <= seconds]
    if not begun or not begun[-1][0].sprite:
        return
    cue, onward = begun[-1]
    gone = (seconds - cue.at) / (onward.at - cue.at) if onward.at > cue.at else 0
    x, y = (cue.x + (onward.x - cue.x) * gone) * TILE, (cue.y + (onward.y - cue.y) * gone) * TILE
    picture = find(*cue.sprite.split(".")).frame(int((seconds - cue.at) * SECOND), cue.flipped)
    surface.blit(picture, picture.get_rect(midbottom=(round(x) - left, round(y) - top)))


def _draw_weather(surface: Surface, weather: str, seconds: float) -> None:
    across, down, sway, size, colours = WEATHER[weather]
    for mote in range(MOTES):
        gone = seconds * (0.6 + mote % 7 / 10)
        x = mote * mote * 37 + across * gone + sway * sin(2 * gone + mote)
        y = mote * 89 + down * gone
        surface.fill(colours[mote % 3], (x % surface.width, y % surface.height, *size))


def _sunrise(surface: Surface) -> None:
    """Warm light, added in bands that grow toward the horizon."""
    bands = 18
    glow = Surface((1, bands))
    for band in range(bands):
        glow.set_at((0, band), (30 + 9 * band, 26 + 4 * band, 52 - band))
    surface.blit(pygame.transform.scale(glow, surface.size), special_flags=pygame.BLEND_RGB_ADD)
