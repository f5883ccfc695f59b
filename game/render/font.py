"""The pixel font: measuring, wrapping and drawing any text.

A line is `HEIGHT` pixels tall: two rows for accents, seven for capitals and two for descenders.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

import pygame
from pygame import Rect, Surface

from game.assets.palette import INK, WHITE, Colour
from game.render.glyphs import COLOURS, FIRST_COLOUR, Glyphs
from game.render.textart import Grid, blank, grids, quick, read_asset, sections

HEIGHT = 11
LINE = 11  # from one line to the next
STAND_IN = "\N{REPLACEMENT CHARACTER}"

_ACCENT_ROWS = 2
BASELINE = 9
_MARKS_BELOW = "\u0323\u0326\u0327\u0328"
_MAX_DRAWN = 400  # characters in a line: more than any screen holds


_SKIN_TONES = range(0x1F3FB, 0x1F400)
_IDEOGRAPHS = "\u2e80"  # from here on, scripts have no spaces, and a line may break anywhere
_CLOSING = "、。，．！？：；）」』】》ー"  # noqa: RUF001  but not before these

F = TypeVar("F", bound=Callable[..., Any])
_others = Glyphs()
_caches: list[Callable[[], None]] = []


def cached(most: int) -> Callable[[F], F]:
    """An `lru_cache` for what is made from users' text. It forgets when more glyphs arrive."""

    def decorate(function: F) -> F:
        remembering = lru_cache(maxsize=most)(function)
        _caches.append(remembering.cache_clear)
        return cast(F, remembering)

    return decorate


def catch_up(glyph_file: Callable[[], bytes | None]) -> bool:
    """Call before each frame. Returns whether stand-ins have just become real glyphs."""
    if arrived := _others.arrive(glyph_file):
        for forget in _caches:
            forget()
    return arrived


@cached(256)
def width(text: str) -> int:
    """Of one line, in pixels."""
    return max(0, sum(map(_advance, _composed(text))) - 1)


@cached(128)
def wrap(text: str, limit: int) -> tuple[str, ...]:
    """Lines of at most `limit` pixels, broken at spaces or ideographs, or in too long a word."""
    lines = []
    for paragraph in _composed(text).splitlines() or [""]:
        start = used = 0
        space = -1
        for at, character in enumerate(paragraph):
            used += _advance(character)
            if character == " ":
                space = at
            elif character >= _IDEOGRAPHS and character not in _CLOSING:
                space = at - 1
            while character != " " and used - 1 > limit and at > start:
                end = space + 1 if space >= start else at
                lines.append(paragraph[start:end].rstrip(" "))
                start, used = end, sum(map(_advance, paragraph[end : at + 1]))
        lines.append(paragraph[start:].rstrip(" "))
    return tuple(lines)


def fit(text: str, limit: int) -> str:
    """One line of at most `limit` pixels, cut short with an ellipsis if need be."""
    if width(text) <= limit:
        return text
    text, room, end = _composed(text), limit - width("…"), 0
    while (room := room - _advance(text[end])) >= 0:
        end += 1
    return text[:end].rstrip() + "…"


@cached(512)
def render(text: str, colour: Colour = WHITE, *, scale: int = 1, outline: bool = False) -> Surface:
    """One line. An outline adds a pixel on every side. The result is shared: do not draw on it."""
    glyphs = map(_glyph, _composed(text[:_MAX_DRAWN]) or " ")
    rows = ["".join(row)[:-1] or "." for row in zip(*glyphs, strict=True)]
    letters = pygame.image.frombytes("".join(rows).encode("latin-1"), (len(rows[0]), HEIGHT), "P")
    if scale > 1:
        letters = pygame.transform.scale_by(letters, scale)
    letters.set_colorkey(ord("."))
    margin, coloured = int(outline), not text.isascii()
    surface = blank(letters.width + 2 * margin, letters.height + 2 * margin)
    if outline:
        letters.set_palette_at(ord("x"), INK)
        if coloured:
            letters.set_palette([INK] * 256)
        surface.fblits((letters, (x, y)) for x in range(3) for y in range(3))
    if coloured:
        letters.set_palette([*[INK] * FIRST_COLOUR, *COLOURS])
    letters.set_palette_at(ord("x"), colour)
    surface.blit(letters, (margin, margin))
    return quick(surface)


def draw(
    surface: Surface,
    text: str,
    at: tuple[int, int],
    colour: Colour = WHITE,
    *,
    anchor: str = "topleft",
    scale: int = 1,
    outline: bool = False,
) -> Rect:
    """Draw one line with its `anchor`, any point of a `Rect`, at `at`. Returns where it went."""
    line = render(text, colour, scale=scale, outline=outline)
    box = line.get_rect(**{anchor: at})
    surface.blit(line, box)
    return box


def draw_wrapped(
    surface: Surface, text: str, box: Rect, colour: Colour = WHITE, *, centred: bool = False
) -> int:
    """Draw as many lines as fit in `box`. Returns the y below the last."""
    y = box.top
    for line in wrap(text, box.width)[: box.height // LINE]:
        at, anchor = ((box.centerx, y), "midtop") if centred else ((box.left, y), "topleft")
        draw(surface, line, at, colour, anchor=anchor)
        y += LINE
    return y


def _composed(text: str) -> str:
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text)


@cached(1024)
def _advance(character: str) -> int:
    return len(_glyph(character)[0])


@cached(1024)
def _glyph(character: str) -> Grid:
    """`HEIGHT` rows, with the gap before the next glyph."""
    if character.isspace():
        return ("...",) * HEIGHT
    rows = _letters().get(character) or _derived(character)
    return tuple(f"{row}." for row in rows) if rows else ("",) * HEIGHT


def _derived(character: str) -> Grid:
    """A letter with its accents added, another script's, nothing, or else the stand-in."""
    import unicodedata

    if unicodedata.category(character) in ("Mn", "Me", "Cf") or ord(character) in _SKIN_TONES:
        return ()
    base, *marks = list(unicodedata.normalize("NFKD", character))
    accented = all(map(unicodedata.combining, marks))
    latin = base in _letters() and accented and character < _IDEOGRAPHS
    if not (latin or _accents().keys() & marks) and (whole := _other(character)):
        return whole
    if not (accented and (rows := list(_letters().get(base) or _other(base)))):
        return _letters()[STAND_IN]
    for mark in filter(_accents().__contains__, marks):
        accent = _accents()[mark]
        size = max(len(rows[0]), len(accent[0]))
        rows = [row.center(size, ".") for row in rows]
        if mark in _MARKS_BELOW:
            top = BASELINE
        elif base.isupper() or base in "bdfhklt":
            # A tall letter gives up a row, to leave a gap under its accent.
            repeated = (y for y in range(_ACCENT_ROWS, BASELINE) if rows[y] == rows[y + 1])
            del rows[next(repeated, BASELINE - 2)]
            rows.insert(0, "." * size)
            top = 0
        else:
            top = 1  # over the dot of an i
        rows[top : top + _ACCENT_ROWS] = [row.center(size, ".") for row in accent]
    return tuple(rows)


def _other(character: str) -> Grid:
    pixels = (_others.pixels(character) or b"").decode("latin-1")
    size = len(pixels) // HEIGHT
    return tuple(pixels[y * size : (y + 1) * size] for y in range(HEIGHT)) if size else ()


@cache
def _letters() -> dict[str, Grid]:
    letters = {}
    for (names,), lines in sections(read_asset("font/text.txt")):
        for name, grid in zip(names, grids(lines), strict=True):
            gap = ("." * len(grid[0]),) * _ACCENT_ROWS
            letters[name] = (gap + grid + gap)[:HEIGHT]
    return letters


@cache
def _accents() -> dict[str, Grid]:
    return {
        chr(int(code, 16)): grid
        for codes, lines in sections(read_asset("font/accents.txt"))
        for code, grid in zip(codes, grids(lines), strict=True)
    }
