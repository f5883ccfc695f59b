"""The look of the interface: plates with cut corners, panels, key caps and meters."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.assets.palette import Colour
from game.render import font
from game.render.textart import blank, quick

HEADER = 19  # the height of a panel's title bar
PAD = 7
ROW, FINGER_ROW = 19, 33  # 33 pixels are 48 CSS pixels on a phone


def row_height(fingers: bool) -> int:
    return FINGER_ROW if fingers else ROW


def upright(screen: Surface | Rect) -> bool:
    return screen.width <= screen.height


@contextmanager
def clipped(surface: Surface, box: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(box.clip(before))
    yield
    surface.set_clip(before)


def tint(surface: Surface, colour: Colour = (84, 104, 122)) -> None:
    """Multiply everything by a colour. The default pushes a scene back behind a menu."""
    surface.blit(_wash(surface.size, colour), special_flags=pygame.BLEND_RGB_MULT)


def plate(surface: Surface, box: Rect, fill: Colour, edge: Colour, cut: int = 2) -> None:
    """A box with two opposite corners cut off."""
    surface.blit(_plate(box.size, fill, edge, cut), box)


def panel(surface: Surface, box: Rect, title: str = "", aside: str = "") -> Rect:
    """A terminal window. Returns the room inside it."""
    surface.blit(_panel(box.size, bool(title)), box.move(-1, -1))
    inside = box.inflate(-2 * PAD, -2 * PAD)
    if title:
        right = font.draw(surface, aside, (box.right - 9, box.top + 4), ink.CYAN, anchor="topright")
        text = font.fit(title.upper(), right.left - box.left - 26)
        font.draw(surface, text, (box.left + 19, box.top + 4), ink.WHITE)
        inside.top += HEADER - 2
        inside.height -= HEADER - 2
    return inside


def panel_height(content: int, titled: bool = True) -> int:
    return content + 2 * PAD + (HEADER - 2) * titled


def button(surface: Surface, box: Rect, *, lit: bool = False, enabled: bool = True) -> Colour:
    """A button's face. Returns the colour for its label."""
    if not lit:
        plate(surface, box, ink.COAL if enabled else ink.NIGHT, ink.SLATE if enabled else ink.COAL)
        return ink.MIST if enabled else ink.ASH
    plate(surface, box, ink.PINE if enabled else ink.SLATE, ink.LIME if enabled else ink.SILVER)
    surface.fill(ink.GREEN if enabled else ink.STEEL, (box.x + 3, box.y + 1, box.width - 4, 1))
    return ink.WHITE if enabled else ink.SILVER


def meter(surface: Surface, box: Rect, level: float, colour: Colour = ink.LIME) -> None:
    """A row of cells, lit from the left. Unlit ones are shorter, not only darker."""
    cells = (box.width + 1) // 4
    for cell in range(cells):
        if cell < round(level * cells):
            surface.fill(colour, (box.left + 4 * cell, box.top, 3, box.height))
        else:
            surface.fill(ink.STEEL, (box.left + 4 * cell, box.bottom - 2, 3, 2))


def toggle(surface: Surface, left: int, middle: int, on: bool, accent: Colour = ink.LIME) -> None:
    """A knob on a track."""
    plate(surface, Rect(left, middle - 4, 19, 9), ink.INK, accent if on else ink.STEEL, 1)
    surface.fill(ink.LIME if on else ink.ASH, (left + (10 if on else 2), middle - 2, 7, 5))


def key_cap(surface: Surface, name: str, colour: Colour, **place: tuple[int, int]) -> Rect:
    cap = Rect(0, 0, font.width(name) + 8, 13).move_to(**place)
    plate(surface, cap, ink.SLATE, ink.ASH, 1)
    font.draw(surface, name, (cap.left + 4, cap.top + 1), colour)
    return cap


def hints(
    surface: Surface, at: tuple[int, int], pairs: Sequence[tuple[str, str]], *, backed: bool = False
) -> None:
    """Key caps, each with what it does, centred on `at`. `backed` is for over bright scenery."""
    width = sum(font.width(key) + font.width(does) + 21 for key, does in pairs)
    x = at[0] - width // 2 + 5
    if backed:
        plate(surface, Rect(x - 3, at[1] - 9, width - 4, font.HEIGHT + 8), ink.INK, ink.INK, 2)
    for key, does in pairs:
        cap = key_cap(surface, key, ink.WHITE, topleft=(x, at[1] - 6))
        x = font.draw(surface, does, (cap.right + 2, cap.top), ink.SILVER, outline=True).right + 9


def filled(size: tuple[int, int], colour: Colour) -> Surface:
    surface = Surface(size)
    surface.fill(colour)
    return surface


_wash = lru_cache(maxsize=4)(filled)


@lru_cache(maxsize=96)
def _plate(size: tuple[int, int], fill: Colour, edge: Colour, cut: int) -> Surface:
    surface = blank(*size)
    _chamfer(surface, surface.get_rect(), fill, edge, cut)
    return quick(surface)


@lru_cache(maxsize=12)
def _panel(size: tuple[int, int], titled: bool) -> Surface:
    box = Rect((1, 1), size)
    surface = blank(box.width + 4, box.height + 4)
    _chamfer(surface, box.inflate(2, 2).move(2, 2), ink.INK, ink.INK, 7)
    _chamfer(surface, box.inflate(2, 2), ink.INK, ink.INK, 7)
    _chamfer(surface, box, ink.NIGHT, ink.PETROL, 6)
    if titled:
        for y in range(1, HEADER - 1):
            left = box.left + 1 + max(0, 6 - y)
            shade = ink.DEEP if y % 2 or y < 9 else ink.ABYSS
            surface.fill(shade, (left, box.top + y, box.right - 1 - left, 1))
        surface.fill(ink.PETROL, (box.left, box.top + HEADER - 1, box.width, 1))
        font.draw(surface, ">", (box.left + 10, box.top + 4), ink.LIME)
    top_left = [(box.left, box.top + 22), (box.left, box.top + 6), (box.left + 6, box.top)]
    pygame.draw.lines(surface, ink.CYAN, False, [*top_left, (box.left + 34, box.top)])
    right, bottom = box.right - 1, box.bottom - 1
    bottom_right = [(right, bottom - 16), (right, bottom - 6), (right - 6, bottom)]
    pygame.draw.lines(surface, ink.TEAL, False, [*bottom_right, (right - 28, bottom)])
    for pip in range(3):
        surface.fill(ink.TEAL, (box.left + 6 + 4 * pip, bottom, 2, 1))
    return quick(surface)


def _chamfer(surface: Surface, box: Rect, fill: Colour, edge: Colour, cut: int) -> None:
    left, top, right, bottom = box.left, box.top, box.right - 1, box.bottom - 1
    corners = [
        (left + cut, top), (right, top), (right, bottom - cut),
        (right - cut, bottom), (left, bottom), (left, top + cut),
    ]  # fmt: skip
    pygame.draw.polygon(surface, fill, corners)
    pygame.draw.polygon(surface, edge, corners, 1)
