"""Where fittings and runs go.

Every tile draws lots for every kind of fitting. A winner is kept if its shape fits and nothing
better that fits is in its way. Whether that rival is kept does not matter, so no choice sets off
another, and an edit changes nothing beyond `REACH`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.stage.fields import TILE
from game.view.terrain.canvas import NOTHING, Canvas
from game.view.terrain.noise import Ints, scramble, scramble_grid
from game.view.terrain.survey import CHUNK, GROUND, ON_FLOOR, OPEN, REACH, SPAN, Joins, Survey, near
from game.view.terrain.theme import Fitting, Run, Theme, piece

_APART = 4  # tiles that a fitting keeps from others of its kind
_KIND = 63  # the bits of a rank that say which fitting has it
_STRETCH = 24  # tiles for which a run that is left to chance goes on


class Placed(NamedTuple):
    fitting: Fitting
    variant: int
    area: Rect  # in pixels from the chunk's corner


def _footing(fitting: Fitting) -> tuple[int, int, int]:
    """What a fitting is fixed to: a zone, the row it is in and how many of its tiles must be."""
    match fitting.anchor:
        case "floor":
            return OPEN | ON_FLOOR, fitting.height + fitting.lift - 1, fitting.width
        case "ceiling":
            return GROUND, -1, fitting.width
        case "surface":
            return OPEN, -1, fitting.width
        case "free":
            return GROUND, 0, 0


class _Rules:
    """A theme's fittings as columns, so that all of them are tried at once."""

    def __init__(self, fittings: list[Fitting]) -> None:
        zones = sorted({GROUND, OPEN, OPEN | ON_FLOOR, *(fitting.zone for fitting in fittings)})
        self.zones = np.array(zones, np.uint16)[:, None, None]
        rows = []
        for fitting in fittings:
            zone, row, length = _footing(fitting)
            shape = (zones.index(fitting.zone), fitting.width, fitting.height)
            rows.append((*shape, zones.index(zone), row, length, *fitting.grid, *fitting.phase))
        self.table = np.array(rows, np.int32).T
        self.salts = scramble_grid(0, 0, 1, len(fittings), 7)[:, :, None] | np.uint32(1)
        odds = [int(fitting.chance * 0xFFFFFFFF) for fitting in fittings]
        self.odds = np.array(odds, np.uint32)[:, None, None]


@cache
def _rules(theme: Theme) -> _Rules:
    return _Rules(theme.fittings)


def place_fittings(survey: Survey, theme: Theme) -> list[Placed]:
    """The fittings within a tile of a chunk, which is as far as their light carries."""
    rules = _rules(theme)
    left, top = survey.left - REACH, survey.top - REACH
    suits = (survey.zones & rules.zones) == rules.zones
    lots = scramble_grid(left, top, SPAN, SPAN, 1) * rules.salts
    tried = ((lots < rules.odds) & suits[rules.table[0]]).ravel().nonzero()[0].astype(np.int32)
    kind, y, x = tried // SPAN**2, tried // SPAN % SPAN, tried % SPAN
    zone, width, height, base, base_row, base_length, *grid = rules.table.take(kind, 1)

    totals = np.zeros((len(suits), 2 * SPAN, 2 * SPAN), np.int16)
    totals[:, 1 : SPAN + 1, 1 : SPAN + 1] = suits.cumsum(1, np.int16).cumsum(2, np.int16)

    def all_in(zone: Ints, top: Ints, width: Ints, height: Ints | int) -> Ints:
        at, down = (zone * 2 * SPAN + top) * 2 * SPAN + x, height * 2 * SPAN
        count = totals.take(at + down + width) - totals.take(at + down)
        return np.asarray(count - totals.take(at + width) + totals.take(at) == width * height)

    fits = all_in(zone, y, width, height) & all_in(base, y + base_row, base_length, 1)
    fits &= ((x + left) % grid[0] == grid[2]) & ((y + top) % grid[1] == grid[3])
    luck = (lots.take(tried) >> 6 & 0xFFF).astype(np.int32)
    # Bigger wins, and what is fixed to something counts for more than its size.
    rank = (width * height + 3 * (base_length > 0)) << 18 | luck << 6 | kind
    ranks = rank[fits].tolist()
    areas = list(map(Rect, np.array((x - REACH, y - REACH, width, height)).T[fits].tolist()))

    placed = []
    for index in Rect(-1, -1, CHUNK + 2, CHUNK + 2).collidelistall(areas):
        area, mine = areas[index], ranks[index]
        fitting = theme.fittings[mine & _KIND]
        rivals = area.collidelistall(areas)
        if not fitting.repeats:
            nearby = area.inflate(2 * _APART, 2 * _APART).collidelistall(areas)
            rivals += [other for other in nearby if not (ranks[other] ^ mine) & _KIND]
        if all(ranks[rival] < mine for rival in rivals if rival != index):
            variant = scramble(survey.left + area.x, survey.top + area.y) % fitting.variants
            placed.append(Placed(fitting, variant, Rect([side * TILE for side in area])))
    return placed


@cache
def drawn(fitting: Fitting, variant: int, frame: int = 0) -> Canvas:
    canvas = Canvas(fitting.width * TILE, fitting.height * TILE, variant, frame)
    fitting.draw(canvas)
    return canvas


@cache
def moving_parts(fitting: Fitting, variant: int) -> tuple[Surface, ...]:
    """Each frame of a fitting, less the pixels that never change."""
    frames = np.stack([drawn(fitting, variant, frame).pixels for frame in range(fitting.frames)])
    frames[:, (frames == frames[0]).all(axis=0)] = NOTHING
    return tuple(Canvas.of(frame).surface() for frame in frames)


def lay_run(sheet: Canvas, survey: Survey, run: Run, salt: int) -> None:
    suits = (survey.zones[near(survey.zones, 1)] & run.zone) == run.zone
    if not suits.any():
        return
    first_lane, start = (survey.left, survey.top) if run.upright else (survey.top, survey.left)
    lanes = (suits.T if run.upright else suits).tolist()
    for across in range(1, CHUNK + 1):
        lane, laid = first_lane + across - 1, lanes[across]
        if lane % run.every or not any(laid):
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
