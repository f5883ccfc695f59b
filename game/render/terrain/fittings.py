"""Where fittings and runs go.

Every tile draws lots for every kind of fitting. A winner is kept if its shape fits and nothing
better that fits is in its way. Whether that rival is kept does not matter, so no choice sets off
another, and an edit changes nothing beyond `REACH`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.formats.fields import TILE, Accent
from game.render.terrain.board import CHUNK, REACH, SPAN, Board, box, places, window
from game.render.terrain.canvas import NOTHING, Canvas
from game.render.terrain.edges import stamp_tile
from game.render.terrain.grade import as_surface, behind, graded
from game.render.terrain.noise import Bytes, scramble, scramble_grid
from game.render.terrain.survey import CORE, GROUND, Joins, Survey
from game.render.terrain.theme import CARRY, LARGEST, Fitting, Piece, Theme, TileRun, piece

_APART = 4  # tiles that a fitting keeps from others of its kind
_LOTTERY = (136, 60)  # tiles after which the lots repeat; every `grid` divides these
# The corners of fittings that can reach a chunk, or be in the way of one that does.
_MARGIN = REACH - 2 * LARGEST - _APART + 1
_RELEVANT = box(_MARGIN, _MARGIN, SPAN - LARGEST, SPAN - LARGEST)
_BESIDE = Rect(-1, -1, CHUNK + 2, CHUNK + 2)
_LIGHTS_FROM = Rect(0, 0, CHUNK, CHUNK).inflate(2 * CARRY, 2 * CARRY)
_STRETCH = 24  # tiles for which a run that is left to chance goes on


class Placed(NamedTuple):
    fitting: Fitting
    variant: int
    area: Rect  # in pixels from the chunk's corner


@cache
def _lots(theme: Theme) -> Bytes:
    """The tiles at which each fitting is tried, a bit for each, over an area that repeats."""
    width, height = _LOTTERY
    tickets = scramble_grid(0, 0, width, height, theme.seed)
    won = np.zeros((len(theme.fittings), height, width), np.bool_)
    for kind, fitting in enumerate(theme.fittings):
        allowed = np.s_[fitting.phase[1] :: fitting.grid[1], fitting.phase[0] :: fitting.grid[0]]
        salt = np.uint32(scramble(kind, 0) << 16 | scramble(kind, 1) | 1)
        won[kind][allowed] = tickets[allowed] * salt < np.uint32(fitting.chance * 0xFFFFFFFF)
    lots = np.packbits(won, axis=2, bitorder="little")
    return np.tile(lots, (1, 2, 2))  # so that any survey's are one slice


def _candidates(survey: Survey, theme: Theme) -> Iterator[tuple[int, Board]]:
    """Each kind of fitting, and the corners at which it is tried and fits."""
    left, top = (survey.left - REACH) % _LOTTERY[0] // 8, (survey.top - REACH) % _LOTTERY[1]
    lots = _lots(theme)[:, top : top + SPAN, left : left + SPAN // 8].tobytes()
    size = len(lots) // len(theme.fittings)
    for kind, fitting in enumerate(theme.fittings):
        if not (tall := survey.zone(fitting.zone)):
            continue
        for _ in range(fitting.height - 1):
            tall &= tall >> SPAN
        if fitting.footing:
            zone, row = fitting.footing
            tall &= survey.zone(zone) << SPAN >> (row + 1) * SPAN
        corners = int.from_bytes(lots[kind * size : (kind + 1) * size], "little") & _RELEVANT
        for column in range(fitting.width):
            corners &= tall >> column
        yield kind, corners


def place_fittings(survey: Survey, theme: Theme) -> list[Placed]:
    """The fittings that lie in a chunk or beside it, and those whose light reaches it."""
    kinds, areas = [], []
    for kind, corners in _candidates(survey, theme):
        for y, x in places(corners):
            kinds.append(kind)
            areas.append(Rect(x - REACH, y - REACH, *theme.fittings[kind].size))

    def rank(index: int) -> tuple[int, int, int]:
        """Bigger wins, and what is fixed to something counts for more than its size."""
        kind, (x, y, width, height) = kinds[index], areas[index]
        weight = width * height + 3 * (theme.fittings[kind].anchor != "free")
        return weight, scramble(survey.left + x, survey.top + y, kind) >> 4, kind

    placed = []
    for index in _LIGHTS_FROM.collidelistall(areas):
        area, fitting = areas[index], theme.fittings[kinds[index]]
        if not (fitting.glow or area.colliderect(_BESIDE)):
            continue
        mine, rivals = rank(index), area.collidelistall(areas)
        if not fitting.repeats:
            nearby = area.inflate(2 * _APART, 2 * _APART).collidelistall(areas)
            rivals += [other for other in nearby if kinds[other] == kinds[index]]
        if all(rank(rival) < mine for rival in rivals if rival != index):
            variant = scramble(survey.left + area.x, survey.top + area.y) % fitting.variants
            placed.append(Placed(fitting, variant, Rect([side * TILE for side in area])))
    return placed


@cache
def drawn(fitting: Fitting, variant: int, frame: int) -> Canvas:
    canvas = Canvas(fitting.width * TILE, fitting.height * TILE, variant, frame)
    fitting.draw(canvas)
    return canvas


def draw_new_fittings(placed: list[Placed]) -> Iterator[None]:
    """Pauses after each picture that has never been drawn before: a large one is slow to draw."""
    for fitting, variant, _ in placed:
        for frame in range(fitting.frames):
            known = drawn.cache_info().currsize
            drawn(fitting, variant, frame)
            if drawn.cache_info().currsize > known:
                yield


@lru_cache(256)
def moving_parts(
    fitting: Fitting, variant: int, accent: Accent, left: int, top: int, width: int, height: int
) -> tuple[Surface, ...]:
    """Each frame of a part of a fitting, less the pixels that never change."""
    part = np.s_[top : top + height, left : left + width]
    frames = np.array([drawn(fitting, variant, n).pixels[part] for n in range(fitting.frames)])
    np.copyto(frames, NOTHING, where=(frames == frames[0]).all(axis=0))
    light = np.zeros(frames[0].shape, np.uint8)
    buried = fitting.zone & (GROUND | CORE)
    pictures = (graded(frame if buried else behind(frame), light, accent) for frame in frames)
    return tuple(as_surface(picture, holes=True) for picture in pictures)


def lay_run(sheet: Canvas, survey: Survey, run: TileRun, salt: int) -> None:
    if not (suited := survey.zone(run.zone)) & window(0):
        return
    first_lane, start = (survey.left, survey.top) if run.upright else (survey.top, survey.left)
    laid = 0
    for across in range(-first_lane % run.every, CHUNK, run.every):
        lane = first_lane + across
        if not suited & _lane(run.upright, across, 0, CHUNK):
            continue
        # The chunk, and a tile at each end, lie in one stretch or in two.
        stretch, done = divmod(start - 1 + 7 * lane, _STRETCH)
        turn = min(_STRETCH - done - 1, CHUNK + 1)
        for lot, (begin, end) in enumerate(((-1, turn), (turn, CHUNK + 1)), stretch):
            if begin < end and scramble(lane, lot, salt) < run.chance * 0x10000:
                laid |= _lane(run.upright, across, begin, end)
    laid &= suited
    step = SPAN if run.upright else 1
    for y, x in places(laid & window(0)):
        left, top = survey.left + x - REACH, survey.top + y - REACH
        luck = scramble(left, top + 1) if run.upright else scramble(top, left + 1)
        neighbours = laid >> y * SPAN + x - step & (1 << 2 * step | 1)
        stamp_tile(sheet, _length(run.draw, step, neighbours, luck % run.variants), x, y)


@cache
def _length(draw: Piece, step: int, neighbours: Board, variant: int) -> Canvas:
    """One tile of a run. The first of its `neighbours` is `step` bits before it."""
    ends = bool(neighbours & 1), neighbours > 1
    joins = Joins(*ends, False, False) if step == 1 else Joins(False, False, *ends)
    return piece(draw, joins, variant)


@cache
def _lane(upright: bool, across: int, begin: int, end: int) -> Board:
    """Part of a row or a column, counted from the chunk's corner."""
    across, begin, end = across + REACH, begin + REACH, end + REACH
    return box(across, begin, across + 1, end) if upright else box(begin, across, end, across + 1)
