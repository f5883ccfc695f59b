"""What makes an event felt: particles, beams, shake, hit-stop and flashes."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.assets.palette import WHITE, Colour
from game.engine.events import Event
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render.frame import ViewFrame, way_to
from game.render.looks import LOOKS
from game.render.particles import Particles
from game.render.reactions import reaction

MOST_EVENTS = 24  # in one tick
EARSHOT = 20 * TILE  # beyond the screen
SHAKE_DECAY = 0.35  # pixels a tick
FLASH_TICKS, FLASH_FADE = 4, 14  # and the alpha that it loses in each
FLASH_GAP = 30  # at most two flashes a second, whatever happens
STOP_GAP = 20  # or a string of events would stutter
BEAM_TICKS = 10
_SHAKE_PATH = (1, 0), (-1, 1), (0, -1), (1, 1), (-1, 0), (0, 1), (1, -1), (-1, -1)


class Effects(NamedTuple):
    """What a player can switch off."""

    shake: bool = True  # and hit-stop
    flashes: bool = True  # and lightning
    weather: bool = True


class Feedback:
    """Times are in sixtieths of a real second."""

    def __init__(self) -> None:
        self.particles = Particles()
        self.stopped_until = -STOP_GAP - 1.0
        self._shake = self._shaken_at = 0.0
        self._flash: tuple[Colour, float] = WHITE, -FLASH_GAP - 1.0
        self._beams: list[tuple[Point, Point, Colour, float]] = []

    def react(
        self, world: World, events: list[Event], view: Rect, now: float, effects: Effects
    ) -> None:
        earshot, sight = view.inflate(2 * EARSHOT, 2 * EARSHOT), view.inflate(TILE, TILE)
        heard = [event for event in events if earshot.collidepoint(event.x, event.y)]
        # The last events of a tick are its outcome: a death must not be crowded out.
        for event in heard[-MOST_EVENTS:]:
            look, thing, x, y = reaction(world, event), world.things[event.row], event.x, event.y
            if LOOKS[type(thing)].rooted:
                x, y = (edge + TILE // 2 for edge in world.home(event.row))
            if not sight.collidepoint(x, y) and not look.always:
                if look.afar:
                    text = f"{look.afar.text} {way_to(view, (x, y))}"
                    self.particles.add(look.afar._replace(text=text), x, y, now)
                continue
            y = world.box(event.row)[3] - 2 if look.at_feet else y
            for effect in look.effects:
                self.particles.add(effect, x, y, now)
            if look.beam:
                self._beams.append((*look.beam, now))
            if effects.shake and look.shake > self._amplitude(now):
                self._shake, self._shaken_at = look.shake, now
            if effects.shake and look.stop and now > self.stopped_until + STOP_GAP:
                self.stopped_until = now + look.stop
            if effects.flashes and look.flash and now > self._flash[1] + FLASH_GAP:
                self._flash = look.flash, now

    def offset(self, now: float) -> Point:
        """How far the picture is shaken."""
        size, (x, y) = round(self._amplitude(now)), _SHAKE_PATH[int(now) // 2 % len(_SHAKE_PATH)]
        return x * size, y * size

    def draw(self, frame: ViewFrame, now: float) -> None:
        surface = frame.surface
        self._beams = [beam for beam in self._beams if now - beam[3] < BEAM_TICKS]
        for start, end, colour, born in self._beams:
            ends = frame.on_screen(start), frame.on_screen(end)
            pygame.draw.line(surface, colour, *ends, 5 - int(now - born) // 2)
            pygame.draw.line(surface, WHITE, *ends)
        self.particles.draw(surface, *frame.view.topleft, now, frame.labels)
        colour, flashed = self._flash
        if (left := FLASH_TICKS - int(now - flashed)) > 0:
            wash = Surface(surface.size)
            wash.fill(colour)
            wash.set_alpha(left * FLASH_FADE)
            surface.blit(wash)

    def _amplitude(self, now: float) -> float:
        return max(0.0, self._shake - (now - self._shaken_at) * SHAKE_DECAY)
