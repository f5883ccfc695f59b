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
from game.render.terrain.board import CHUNK, EVERYWHERE, REACH, SPAN, Board, box, places, window
from game.render.terrain.canvas import NOTHING, Canvas
from game.render.terrain.edges import stamp_tiles
from game.render.terrain.grade import as_surface, behind, graded
from game.render.terrain.noise import Bytes, scramble, scramble_grid
from game.render.terrain.survey import CORE, GROUND, Joins, Survey
from game.render.terrain.theme import CARRY, LARGEST, Fitting, Piece, Theme, TileRun, piece

_APART = 4  # tiles that a fitting keeps from others of its kind
_LOTTERY = (136, 60)  # tiles after which the lots repeat; every `grid` divides these
# The corners of fittings that can reach a chunk, or be in the way of one that does.
_MARGIN = REACH - 2 * LARGEST - _APART + 1
_RELEVANT = box(_MARGIN, _MARGIN, SPAN - LARGEST, SPAN - LARGEST)
_STRETCH = 24  # tiles for which a run that is left to chance goes on
_drawn: dict[tuple[Fitting, int, int], Canvas] = {}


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


@cache
def _classes(theme: Theme) -> list[list[int]]:
    """The kinds of fitting, the best first. Bigger wins, and more so what is fixed to something."""
    weights = [one.width * one.height + 3 * (one.anchor != "free") for one in theme.fittings]
    levels = sorted(set(weights), reverse=True)
    return [[kind for kind, weight in enumerate(weights) if weight == level] for level in levels]


@lru_cache(maxsize=64)  # kinds of one size ask the same
def _corners_on(tiles: Board, width: int, height: int) -> Board:
    """Those at which a box lies wholly on these tiles."""
    for _ in range(height - 1):
        tiles &= tiles >> SPAN
    for _ in range(width - 1):
        tiles &= tiles >> 1
    return tiles


def _candidates(survey: Survey, theme: Theme) -> list[Board]:
    """For each kind of fitting, the corners at which it is tried and fits."""
    left, top = (survey.left - REACH) % _LOTTERY[0] // 8, (survey.top - REACH) % _LOTTERY[1]
    lots = _lots(theme)[:, top : top + SPAN, left : left + SPAN // 8].tobytes()
    size, found = len(lots) // len(theme.fittings), []
    for kind, fitting in enumerate(theme.fittings):
        corners = survey.zone(fitting.zone) & _RELEVANT
        if corners:
            corners &= int.from_bytes(lots[kind * size : (kind + 1) * size], "little")
        if corners and fitting.footing:
            zone, row = fitting.footing
            corners &= _corners_on(survey.zone(zone), fitting.width, 1) << SPAN >> (row + 1) * SPAN
        found.append(corners and corners & _corners_on(survey.zone(fitting.zone), *fitting.size))
    return found


def place_fittings(survey: Survey, theme: Theme) -> list[Placed]:
    """The fittings that lie in a chunk or beside it, and those whose light reaches it."""
    tried, free, winners = _candidates(survey, theme), EVERYWHERE, []
    for kinds in _classes(theme):
        taken: dict[tuple[int, int], Board] = {}
        for kind in filter(tried.__getitem__, kinds):
            fitting, corners = theme.fittings[kind], tried[kind]
            if near := corners & _near(fitting):
                unbeaten = places(near & _corners_on(free, *fitting.size))
                winners += [
                    (kind, -y, -x) for y, x in unbeaten if _wins(survey, theme, kind, x, y, tried)
                ]
            taken[fitting.size] = taken.get(fitting.size, 0) | corners
        for size, corners in taken.items():
            free ^= free & _covered(corners, *size)
    return [_placed(survey, theme.fittings[kind], -x, -y) for kind, y, x in sorted(winners)]


def _covered(corners: Board, width: int, height: int) -> Board:
    for _ in range(height - 1):
        corners |= corners << SPAN
    for _ in range(width - 1):
        corners |= corners << 1
    return corners


@cache
def _near(fitting: Fitting) -> Board:
    """The corners from which it, or its light, reaches the chunk."""
    margin = CARRY if fitting.glow else 1
    first, end = REACH - margin + 1, REACH + CHUNK + margin
    return box(first - fitting.width, first - fitting.height, end, end)


def _wins(survey: Survey, theme: Theme, kind: int, x: int, y: int, tried: list[Board]) -> bool:
    """Whether it is luckier than each of its equals that is in its way."""
    left, top, place = survey.left - REACH, survey.top - REACH, y * SPAN + x
    luck = None
    for other, around, back in _equals(theme, kind):
        if not (rivals := tried[other] and tried[other] & around << place - back):
            continue
        for row, column in places(rivals ^ 1 << place if other == kind else rivals):
            luck = luck or (scramble(left + x, top + y, kind) >> 4, kind)
            if (scramble(left + column, top + row, other) >> 4, other) >= luck:
                return False
    return True


@cache
def _equals(theme: Theme, kind: int) -> list[tuple[int, Board, int]]:
    """Each kind of its class, the corners at which that is in its way, and its own among those."""
    own, found = theme.fittings[kind], []
    for other in next(kinds for kinds in _classes(theme) if kind in kinds):
        width, height = theme.fittings[other].size
        apart = _APART if other == kind and not own.repeats else 0
        across, down = width + apart - 1, height + apart - 1
        around = box(0, 0, across + own.width + apart, down + own.height + apart)
        found.append((other, around, down * SPAN + across))
    return found


def _placed(survey: Survey, fitting: Fitting, x: int, y: int) -> Placed:
    x, y = x - REACH, y - REACH
    variant = scramble(survey.left + x, survey.top + y) % fitting.variants
    area = Rect(x * TILE, y * TILE, fitting.width * TILE, fitting.height * TILE)
    return Placed(fitting, variant, area)


def drawn(fitting: Fitting, variant: int, frame: int) -> Canvas:
    if not (canvas := _drawn.get((fitting, variant, frame))):
        canvas = Canvas(fitting.width * TILE, fitting.height * TILE, variant, frame)
        fitting.draw(_drawn.setdefault((fitting, variant, frame), canvas))
    return canvas


def draw_new_fittings(placed: list[Placed]) -> Iterator[None]:
    """Pauses after each picture that has never been drawn before: a large one is slow to draw."""
    for fitting, variant, _ in placed:
        for frame in range(fitting.frames):
            if (fitting, variant, frame) not in _drawn:
                drawn(fitting, variant, frame)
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
    if not laid:
        return
    step = SPAN if run.upright else 1
    draw, _, upright, _, _, variants = run
    both_sides, left, top, lengths = 1 << 2 * step | 1, survey.left - REACH, survey.top - REACH, []
    for y, x in places(laid & window(0)):
        lane, along = (left + x, top + y) if upright else (top + y, left + x)
        variant = scramble(lane, along + 1) % variants if variants > 1 else 0
        neighbours = laid >> y * SPAN + x - step & both_sides
        lengths.append((_length(draw, step, neighbours, variant), x, y))
    stamp_tiles(sheet, lengths)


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
