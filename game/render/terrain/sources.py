"""The lights that terrain has of itself: fittings, lava, and the accent's, along its walls."""

from collections.abc import Iterator
from functools import cache

from pygame import Rect

from game.assets.palette import AMBER, CYAN, MIST, ORANGE, PINK, Colour
from game.formats.fields import TILE, Accent
from game.formats.tilemap import Tile
from game.render.terrain.board import REACH, SPAN, Board, beside, box, places, window
from game.render.terrain.fittings import Placed
from game.render.terrain.grade import ACCENTS
from game.render.terrain.pools import BRIGHT, SOFT, Bands, Pool, pool_among
from game.render.terrain.survey import (
    CHUNK_PIXELS,
    LIT,
    ON_FLOOR,
    OPEN,
    PAPER,
    PILLAR_EVERY,
    UNDER_CEILING,
    Survey,
)
from game.render.terrain.theme import CARRY, Light, Theme

AREA = Rect(REACH * TILE, REACH * TILE, CHUNK_PIXELS, CHUNK_PIXELS)  # of a chunk, in its survey
_COLOURS: dict[Light, Colour] = {"pale": MIST, "warm": AMBER, "cyan": CYAN, "pink": PINK}
_FURTHEST = CARRY * TILE - 1
_Source = tuple[int, int, int, Colour, Bands]


def pools_of(survey: Survey, theme: Theme, accent: Accent, placed: list[Placed]) -> Iterator[Pool]:
    """Those that reach a survey's chunk."""
    for sources in _fittings(placed), _lava(survey, theme), _accents(survey, accent):
        for x, y, radius, colour, bands in sources:
            if AREA.inflate(2 * radius, 2 * radius).collidepoint(x, y):
                yield pool_among(survey.cells, x, y, radius, colour, bands)


def _fittings(placed: list[Placed]) -> Iterator[_Source]:
    for fitting, _, area in placed:
        if fitting.glow and not fitting.beam:
            radius = min(max(area.size) // 2 + 24, _FURTHEST)
            yield *area.move(AREA.topleft).center, radius, _COLOURS[fitting.glow], SOFT


def _lava(survey: Survey, theme: Theme) -> Iterator[_Source]:
    lava, colour = survey.where(Tile.LAVA), PINK if "k" in theme.lava else ORANGE
    surface = lava & ~beside(lava | survey.ground, 0, -1)
    spaced = _columns(0, 2) | ~beside(surface, 1, 0) | ~beside(surface, -1, 0)
    for y, x in places(surface & spaced & window(CARRY)):
        yield x * TILE + TILE // 2, y * TILE + 2, _FURTHEST, colour, BRIGHT


def _accents(survey: Survey, accent: Accent) -> Iterator[_Source]:
    """Down from the ceiling between pillars, and up each pillar from the floor."""
    colour, wall = ACCENTS[accent].light, survey.zone(OPEN | PAPER | LIT) & window(CARRY)
    for y, x in places(wall & survey.zone(UNDER_CEILING) & _columns(4, PILLAR_EVERY)):
        yield x * TILE + TILE // 2, y * TILE + 1, _FURTHEST, colour, SOFT
    for y, x in places(wall & survey.zone(ON_FLOOR) & _columns(0, PILLAR_EVERY)):
        yield x * TILE + TILE // 2, (y + 1) * TILE - 2, 44, colour, SOFT


@cache
def _columns(first: int, every: int) -> Board:
    return sum(box(x, 0, x + 1, SPAN) for x in range(first, SPAN, every))
