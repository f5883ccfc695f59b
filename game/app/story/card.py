"""A card over play that offers something: a tap of Up takes it, as does a tap on the card."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

from game.assets import palette as ink
from game.engine.sight import hidden
from game.engine.world import World
from game.host.protocol import Frame
from game.render import bubbles, font
from game.render.frame import ViewFrame, inside
from game.render.textart import blank, quick
from game.render.wires import body_of
from game.ui import style
from game.ui.controls import Controls
from game.ui.gestures import tapped

LASTS = 9.0  # seconds
QUICK = 0.35  # seconds: Up is held for longer to look up
WIDTH = 176
EXCERPT = 2  # lines


class Offer(NamedTuple):
    heading: str
    text: str
    verb: str
    take: Callable[[], object]
    row: int  # that it appears beside


class Card:
    def __init__(self) -> None:
        self.offer: Offer | None = None
        self.box = Rect()
        self._age = 0.0
        self._pressed: tuple[float, object] | None = None  # when, and how the hero stood
        self._placer = bubbles.Placer()

    def show(self, offer: Offer) -> None:
        self.offer, self._age, self._pressed, self._placer = offer, 0.0, None, bubbles.Placer()

    def withdraw(self) -> None:
        self.offer, self.box = None, Rect()

    def update(self, frame: Frame, controls: Controls, world: World) -> bool:
        """Whether it was taken."""
        self._age += min(frame.seconds, 0.1)
        if not (offer := self.offer):
            return False
        taken = any(map(self.box.collidepoint, filter(None, map(tapped, frame.events))))
        # An Up that climbs, swims or hides is not meant for the card.
        stance = world.box(world.steered), hidden(world, world.hero), world.status.hacks
        if "up" in controls.pressed:
            self._pressed = self._age, stance
        elif self._pressed and not controls.held("up"):
            (when, before), self._pressed = self._pressed, None
            taken |= stance == before and self._age - when < QUICK
        if taken or self._age > LASTS:
            self.withdraw()
        if taken:
            offer.take()
        return taken

    def draw(self, frame: ViewFrame, key: str) -> None:
        if offer := self.offer:
            picture, about = _picture(*offer[:3], key), body_of(frame, offer.row)
            room, box = inside(frame.surface), picture.get_rect()
            corners = box.move_to(topleft=room.topleft), box.move_to(topright=room.topright)
            self.box = self._placer.place(frame, [*bubbles.around(about, box.size), *corners])
            bubbles.draw_tether(frame.surface, about, self.box)
            frame.surface.blit(picture, self.box)


@font.cached(2)
def _picture(heading: str, text: str, verb: str, key: str) -> Surface:
    room = WIDTH - 14
    lines = [*font.wrap(" ".join(text[:200].split()), room)] if text else []
    if len(lines) > EXCERPT:
        lines[EXCERPT - 1 :] = [font.fit(" ".join(lines[EXCERPT - 1 :]), room)]
    action = font.width(verb) + font.width(key) + 11
    heading = font.fit(heading, room - action - 8)
    width = max([font.width(heading) + action + 8, *map(font.width, lines)]) + 14
    surface = blank(width, 21 + len(lines) * font.LINE + 2 * bool(lines))
    style.plate(surface, surface.get_rect(), ink.NIGHT, ink.CYAN, 3)
    font.draw(surface, heading, (7, 5), ink.AMBER)
    word = font.draw(surface, verb, (width - 6, 5), ink.WHITE, anchor="topright")
    style.key_cap(surface, key, ink.WHITE, topright=(word.left - 3, 4))
    for number, line in enumerate(lines):
        font.draw(surface, line, (7, 19 + number * font.LINE), ink.SILVER)
    return quick(surface)
