"""The text of the sign that the player is at, in a bubble."""

import re
from collections.abc import Mapping
from typing import cast

import numpy as np
import pygame
from pygame import Rect, Surface

from game.assets.palette import ABYSS, AMBER, INK, MIST, TEAL
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, TILE_MASK, Tile
from game.render import font
from game.render.frame import ViewFrame, inside
from game.render.looks import SCENERY, look_of, rows_of
from game.render.passes import Painter
from game.render.textart import blank, quick
from game.things.scenery.spec import Sign

READING_DISTANCE = 3 * TILE
WIDEST = 190
LONG_WORD = 24  # pixels
PADDING = 5
ABOVE = 3 * TILE  # clear of the hero's head as he jumps about
BELOW = 18  # clear of the edge that he stands on
MOST_AVOIDED = 48  # things
OPENING_TICKS = 5
LOOK_EVERY = 5  # ticks
_KEY = "\N{ZERO WIDTH SPACE}"  # on both sides of a control's name, which takes another colour


class Signs(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        rows = [row for row in rows_of(world, Sign) if cast(Sign, world.things[row]).text]
        self._rows = np.array(rows, np.intp)
        self._reading = self._since = self._next_look = 0
        self._offset: int | None = None  # of the bubble from its sign, chosen as it opens

    def draw(self, frame: ViewFrame) -> None:
        if frame.clock >= self._next_look:
            self._next_look = frame.clock + LOOK_EVERY
            if (row := self._nearest(frame)) != self._reading:
                self._reading, self._since, self._offset = row, frame.clock, None
        row = self._reading
        sign = frame.world.things[row]
        if not isinstance(sign, Sign):
            return
        room, post = inside(frame.surface), frame.box(row)
        bubble = _bubble(with_controls(sign.text, frame.controls), room.width, room.height)
        if self._offset is None:
            self._offset = _clearest(frame, post, bubble.get_rect())
        place = bubble.get_rect(midtop=(post.centerx, post.top + self._offset)).clamp(room)
        opened = min(frame.clock - self._since + 1, OPENING_TICKS) / OPENING_TICKS
        start, end = (post.top, place.bottom) if self._offset < 0 else (post.bottom, place.top)
        for y in range(start, round(start + (end - start) * opened), 3 if end > start else -3):
            pygame.draw.rect(frame.surface, TEAL, (post.centerx, y, 1, 1))
        shown = bubble.get_rect().inflate(0, -round(bubble.height * (1 - opened)))
        frame.surface.blit(bubble, place.move(0, shown.top), shown)

    def _nearest(self, frame: ViewFrame) -> int:
        if not self._rows.size:
            return 0
        row = frame.nearest(self._rows, 1)[0]
        reach = frame.box(row).inflate(2 * READING_DISTANCE, 2 * READING_DISTANCE)
        return row if reach.collidepoint(frame.box(frame.steered).center) else 0


def _clearest(frame: ViewFrame, post: Rect, bubble: Rect) -> int:
    """How far below its sign a bubble hides least: over bare ground is best, over things worst."""
    world, room = frame.world, inside(frame.surface)
    rows = frame.nearest(frame.visible, MOST_AVOIDED)
    boxes = [frame.box(row) for row in rows if look_of(world, row).layer != SCENERY]

    def hidden(offset: int) -> int:
        place = bubble.move_to(midtop=(post.centerx, post.top + offset)).clamp(room)
        area = place.move(frame.view.topleft)
        left, top, right, bottom = (max(n, 0) // TILE for n in (*area.topleft, *area.bottomright))
        cells = world.cells[top : bottom + 1, left : right + 1]
        # Overlay passes for ground, or a bubble would point to a secret by avoiding it.
        tiles = np.where(cells & OVERLAY, Tile.GROUND, cells & TILE_MASK).tolist()
        ground = sum(line.count(Tile.GROUND) for line in tiles)
        empty = sum(line.count(Tile.EMPTY) for line in tiles)
        features = cells.size - ground - empty + min(ground, empty) // 2
        in_the_way = place.colliderect(post.inflate(2 * READING_DISTANCE, TILE))
        return 40 * in_the_way + 10 * len(place.collidelistall(boxes)) + 2 * features + bool(empty)

    above = -ABOVE - bubble.height
    return min((above, post.height + BELOW, above - TILE, above + TILE), key=hidden)


def with_controls(text: str, controls: Mapping[str, str]) -> str:
    """Replace each {control} with its name. Any other braces are just text."""

    def named(match: re.Match[str]) -> str:
        name = controls.get(match[1])
        return match[0] if name is None else f"{_KEY}{name}{_KEY}"

    return re.sub(r"\{(\w+)\}", named, text.replace(_KEY, ""))


def _balanced(text: str, limit: int) -> tuple[str, ...]:
    """Lines of about one length, so that the last is not a lone word."""
    lines = font.wrap(text, limit)
    even = font.wrap(text, min(limit, sum(map(font.width, lines)) // len(lines) + LONG_WORD))
    return even if len(even) == len(lines) else lines


@font.cached(4)
def _bubble(text: str, widest: int, tallest: int) -> Surface:
    widest, most = widest - 2 * PADDING, (tallest - 2 * PADDING) // font.LINE
    lines = _balanced(text, min(WIDEST, widest))
    if len(lines) > 8:
        lines = font.wrap(text, widest)
    if len(lines) > most:
        lines = (*lines[: most - 1], "…")
    width = max(map(font.width, lines)) + 2 * PADDING + 2
    box = Rect(0, 0, width, len(lines) * font.LINE + 2 * PADDING - 2)
    surface = blank(*box.size)
    pygame.draw.rect(surface, INK, box, border_radius=4)
    pygame.draw.rect(surface, ABYSS, box.inflate(-2, -2), border_radius=3)
    pygame.draw.rect(surface, TEAL, box.inflate(-2, -2), 1, border_radius=3)
    is_key = False
    for n, line in enumerate(lines):
        x, y = (width - font.width(line)) // 2, PADDING - 1 + n * font.LINE
        for count, piece in enumerate(line.split(_KEY)):
            is_key ^= count > 0
            if piece:
                x = font.draw(surface, piece, (x, y), AMBER if is_key else MIST).right + 1
    return quick(surface)
