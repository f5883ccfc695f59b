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

from game.stage.fields import TILE
from game.view.terrain.canvas import NOTHING, Canvas
from game.view.terrain.noise import Bytes, scramble, scramble_grid
from game.view.terrain.survey import CHUNK, GROUND, ON_FLOOR, OPEN, REACH, SPAN, Joins, Survey
from game.view.terrain.theme import LARGEST, Fitting, Run, Theme, piece

_APART = 4  # tiles that a fitting keeps from others of its kind
_LOTTERY = (136, 60)  # tiles after which the lots repeat; every `grid` divides these
# The corners of fittings that can reach a chunk, or be in the way of one that does.
_MARGIN = REACH - 2 * LARGEST - _APART + 1
_RELEVANT = sum(
    (1 << SPAN - LARGEST) - (1 << _MARGIN) << row * SPAN for row in range(_MARGIN, SPAN - LARGEST)
)
_STRETCH = 24  # tiles for which a run that is left to chance goes on


class Placed(NamedTuple):
    fitting: Fitting
    variant: int
    area: Rect  # in pixels from the chunk's corner


def _footing(fitting: Fitting) -> tuple[int, int] | None:
    """What a fitting is fixed to: a zone, and the row, from its top, that must be in it."""
    match fitting.anchor:
        case "floor":
            return OPEN | ON_FLOOR, fitting.height + fitting.lift - 1
        case "ceiling":
            return GROUND, -1
        case "surface":
            return OPEN, -1
        case "free":
            return None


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
    return np.packbits(won, axis=2, bitorder="little")


def _board(bits: Bytes) -> int:
    """A survey's tiles as the bits of one integer: shift by 1 for a column, by `SPAN` for a row."""
    return int.from_bytes(bits.tobytes(), "little")


def _candidates(survey: Survey, theme: Theme) -> Iterator[tuple[int, list[Rect]]]:
    """Each kind of fitting, and where it is tried and fits, in tiles from the chunk's corner."""
    rows = np.arange(SPAN) + (survey.top - REACH)
    columns = np.arange(SPAN // 8) + (survey.left - REACH) // 8
    lots = _lots(theme).take(rows, 1, mode="wrap").take(columns, 2, mode="wrap")

    boards: dict[int, int] = {}

    def suited(zone: int) -> int:
        if zone not in boards:
            boards[zone] = _board(np.packbits(survey.zones & zone == zone, bitorder="little"))
        return boards[zone]

    for kind, fitting in enumerate(theme.fittings):
        places = _board(lots[kind]) & _RELEVANT & suited(fitting.zone)
        if not places:
            continue
        tall = suited(fitting.zone)
        for _ in range(fitting.height - 1):
            tall &= tall >> SPAN
        if footing := _footing(fitting):
            zone, row = footing
            tall &= suited(zone) << SPAN >> (row + 1) * SPAN
        for column in range(fitting.width):
            places &= tall >> column
        size, found = (fitting.width, fitting.height), []
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            found.append(Rect((place % SPAN - REACH, place // SPAN - REACH), size))
        yield kind, found


def place_fittings(survey: Survey, theme: Theme) -> list[Placed]:
    """The fittings within a tile of a chunk, which is as far as their light carries."""
    kinds, areas = [], []
    for kind, found in _candidates(survey, theme):
        kinds += [kind] * len(found)
        areas += found

    def rank(index: int) -> tuple[int, int, int]:
        """Bigger wins, and what is fixed to something counts for more than its size."""
        kind, (x, y, width, height) = kinds[index], areas[index]
        weight = width * height + 3 * (theme.fittings[kind].anchor != "free")
        return weight, scramble(survey.left + x, survey.top + y, kind) >> 4, kind

    placed = []
    for index in Rect(-1, -1, CHUNK + 2, CHUNK + 2).collidelistall(areas):
        area, mine, fitting = areas[index], rank(index), theme.fittings[kinds[index]]
        rivals = area.collidelistall(areas)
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
    fitting: Fitting, variant: int, left: int, top: int, width: int, height: int
) -> tuple[Surface, ...]:
    """Each frame of a part of a fitting, less the pixels that never change."""
    part = np.s_[top : top + height, left : left + width]
    frames = np.array([drawn(fitting, variant, n).pixels[part] for n in range(fitting.frames)])
    np.copyto(frames, NOTHING, where=(frames == frames[0]).all(axis=0))
    return tuple(Canvas.of(frame).surface() for frame in frames)


def lay_run(sheet: Canvas, survey: Survey, run: Run, salt: int) -> None:
    first_lane, start = (survey.left, survey.top) if run.upright else (survey.top, survey.left)
    lanes = list(zip(*survey.nearby, strict=True)) if run.upright else survey.nearby
    wanted = run.zone
    for across in range(1 + -first_lane % run.every, CHUNK + 1, run.every):
        lane, laid = first_lane + across - 1, [zones & wanted == wanted for zones in lanes[across]]
        if not any(laid):
            continue
        if run.chance < 1:
            stretches = [(start + step + 7 * lane) // _STRETCH for step in range(-1, CHUNK + 1)]
            won = {s: scramble(lane, s, salt) < run.chance * 0x10000 for s in {*stretches}}
            laid = [fits and won[stretch] for fits, stretch in zip(laid, stretches, strict=True)]
        for step in range(1, CHUNK + 1):
            if laid[step]:
                ends = laid[step - 1], laid[step + 1]
                joins = Joins(False, False, *ends) if run.upright else Joins(*ends, False, False)
                tile = piece(run.draw, joins, scramble(lane, start + step) % run.variants)
                x, y = (across, step) if run.upright else (step, across)
                sheet.stamp(tile, x * TILE, y * TILE)
