"""Words over play, and the choice of a place where they hide least."""

import re
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.assets.palette import ABYSS, AMBER, INK, MIST, TEAL, Colour
from game.engine.columns import TARGET
from game.engine.units import sign
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, TILE_MASK, Tile
from game.render import font
from game.render.frame import ViewFrame, inside
from game.render.looks import ENEMY, LOOKS, SCENERY
from game.render.textart import blank, quick
from game.render.wires import body_of

WIDEST = 190
LONG_WORD = 24  # pixels
PADDING = 5
ABOVE = 3 * TILE  # clear of the hero's head as he jumps about
BELOW = 18  # clear of the edge that he stands on
MOST_AVOIDED = 48  # things
LOOK_EVERY = 11  # sixtieths of a second
GLIDE = 0.3  # of the way to a new place, in a frame
LONGEST_GLIDE = 3 * TILE  # any further, and it could pass over the hero
# What it costs to cover each of these. A move costs too, or the words would never hold still.
HERO, LABEL, THREAT, HACKABLE, HIS_WAY, THING, FOOTHOLD, MOVE = 400, 200, 50, 40, 24, 12, 4, 10
_KEY = "\N{ZERO WIDTH SPACE}"  # on both sides of a control's name, which takes another colour
_CONTROL = re.compile(r"\{(\w+)\}")


class Placer:
    """Keeps one box in the clearest of its places, and moves it when another is much clearer."""

    def __init__(self) -> None:
        self._choice: int | None = None
        self._next_look = 0
        self._lag = Vector2()

    def place(self, frame: ViewFrame, places: Sequence[Rect]) -> Rect:
        """`places` come best first, and in the same order in every frame."""
        room, old = inside(frame.surface), self._choice
        places = [place.clamp(room) for place in places]
        looks = frame.clock >= self._next_look
        if old is None or (looks and frame.chores.due("bubble", 3, patience=LOOK_EVERY)):
            self._next_look, hidden = frame.clock + LOOK_EVERY, _measure(frame)
            costs = [hidden(place) + n + MOVE * (n != old) for n, place in enumerate(places)]
            self._choice = costs.index(min(costs))
        place = places[self._choice or 0]
        if old is not None and not frame.calm:
            self._lag = (self._lag + places[old].topleft - place.topleft) * (1 - GLIDE)
            self._lag *= self._lag.length() < LONGEST_GLIDE
        frame.labels.append(place)
        return place.move(round(self._lag.x), round(self._lag.y))


def around(about: Rect, size: tuple[int, int], gap: int = ABOVE) -> list[Rect]:
    """The places for a bubble that belongs to something."""
    above = Rect((0, 0), size).move_to(midbottom=(about.centerx, about.top - gap))
    below, aside = above.move_to(top=about.bottom + BELOW), size[0] // 2 - PADDING
    rows = above, below, above.move(0, -TILE), above.move(0, -3 * TILE)
    return [*rows, *(row.move(way * aside, 0) for row in rows[:2] for way in (1, -1))]


def draw_tether(surface: Surface, about: Rect, place: Rect, colour: Colour = TEAL) -> None:
    """Dots from a thing to its bubble, if that is above or below it."""
    if not place.left <= about.centerx < place.right:
        return
    start, end = sorted((about.top, place.bottom) if place.y < about.y else (about.bottom, place.y))
    for y in range(max(start, 0), min(end, surface.height), 3):
        pygame.draw.rect(surface, colour, (about.centerx, y, 1, 1))


def with_controls(text: str, controls: Mapping[str, str]) -> str:
    """Replace each {control} with its name. Any other braces are just text."""

    def named(match: re.Match[str]) -> str:
        name = controls.get(match[1])
        return match[0] if name is None else f"{_KEY}{name}{_KEY}"

    return _CONTROL.sub(named, text.replace(_KEY, ""))


def read_aloud(text: str, controls: Mapping[str, str]) -> str:
    """`with_controls`, for where the names take no colour."""
    return with_controls(text, controls).replace(_KEY, "")


@font.cached(6)
def bubble(text: str, room: tuple[int, int], edge: Colour = TEAL) -> Surface:
    widest, most = room[0] - 2 * PADDING, (room[1] - 2 * PADDING) // font.LINE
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
    pygame.draw.rect(surface, edge, box.inflate(-2, -2), 1, border_radius=3)
    is_key = False
    for n, line in enumerate(lines):
        x, y = (width - font.width(line)) // 2, PADDING - 1 + n * font.LINE
        for count, piece in enumerate(line.split(_KEY)):
            is_key ^= count > 0
            if piece:
                x = font.draw(surface, piece, (x, y), AMBER if is_key else MIST).right + 1
    return quick(surface)


def _balanced(text: str, limit: int) -> tuple[str, ...]:
    """Lines of about one length, so that the last is not a lone word."""
    lines = font.wrap(text, limit)
    even = font.wrap(text, min(limit, sum(map(font.width, lines)) // len(lines) + LONG_WORD))
    return even if len(even) == len(lines) else lines


def _measure(frame: ViewFrame) -> Callable[[Rect], int]:
    """How much a box on this frame would hide."""
    world, view = frame.world, frame.view
    weighed = [(label, LABEL) for label in frame.labels]
    for row in frame.nearest(frame.visible, MOST_AVOIDED):
        box = body_of(frame, row)
        if row in world.players or row == frame.steered:
            ahead = box.move(sign(world.at.vx[row]) * 2 * TILE, -TILE).inflate(2 * TILE, 2 * TILE)
            weighed += (box.inflate(TILE, TILE), HERO), (ahead, HIS_WAY)
        elif (look := LOOKS[type(world.things[row])]).deadly or look.layer == ENEMY:
            weighed.append((frame.box(row), THREAT))
        elif look.layer != SCENERY:
            usable = world.at.flags[row] & TARGET or world.at.circuit[row]
            weighed.append((box, HACKABLE if usable else THING))
    left, top = max(view.left, 0) // TILE, max(view.top, 0) // TILE
    cells = world.cells[top : view.bottom // TILE + 1, left : view.right // TILE + 1]
    # Overlay passes for ground, or a bubble would point to a secret by avoiding it.
    tiles = np.where(cells & OVERLAY, Tile.GROUND.value, cells & TILE_MASK)
    ground = tiles == Tile.GROUND.value
    footholds = ~ground & (tiles != Tile.EMPTY.value)
    footholds[:-1] |= ground[1:] & ~ground[:-1]

    def hidden(place: Rect) -> int:
        area = place.move(view.left - left * TILE, view.top - top * TILE)
        x0, y0, x1, y1 = (max(n, 0) // TILE for n in (*area.topleft, *area.bottomright))
        covered = int(np.count_nonzero(footholds[y0 : y1 + 1, x0 : x1 + 1]))
        return FOOTHOLD * covered + sum(cost for box, cost in weighed if place.colliderect(box))

    return hidden
