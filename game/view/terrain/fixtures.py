"""Terrain that is drawn a tile at a time: glass, platforms and their posts, ladders, vents."""

import numpy as np

from game.stage.fields import TILE
from game.stage.tilemap import Tile
from game.view.terrain.canvas import Canvas
from game.view.terrain.noise import scramble
from game.view.terrain.survey import CHUNK, REACH, Joins, Survey, near
from game.view.terrain.theme import Piece, Theme, piece

_VARIANTS = 4
_LONGEST_SUPPORT = 7
_SUPPORT_SPACING = 4


def _places(survey: Survey, tile: Tile) -> list[list[int]]:
    """The row and column in the survey of each such tile of the chunk."""
    found = survey.tiles[near(survey.tiles, 0)] == tile.value
    return list((np.argwhere(found) + REACH).tolist()) if found.any() else []


def _stamp(sheet: Canvas, survey: Survey, draw: Piece, joins: Joins, x: int, y: int) -> None:
    variant = scramble(survey.left + x, survey.top + y) % _VARIANTS
    sheet.stamp(piece(draw, joins, variant), (x - REACH + 1) * TILE, (y - REACH + 1) * TILE)


def paint_fixtures(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    rows = survey.tiles.tolist()
    for tile, draw in (
        (Tile.GLASS, theme.glass),
        (Tile.PLATFORM, theme.platform),
        (Tile.LADDER, theme.ladder),
        (Tile.VENT, theme.vent),
    ):
        for y, x in _places(survey, tile):
            around = rows[y][x - 1], rows[y][x + 1], rows[y - 1][x], rows[y + 1][x]
            _stamp(sheet, survey, draw, Joins(*(other == tile for other in around)), x, y)


def paint_supports(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    """Stand platforms on posts where the ground is near enough, at their ends and in between."""
    first = REACH - _LONGEST_SUPPORT
    platforms = survey.tiles[first : REACH + CHUNK, REACH:-REACH] == Tile.PLATFORM.value
    if not platforms.any():
        return
    rows = survey.tiles.tolist()
    for y, x in (np.argwhere(platforms) + np.array((first, REACH))).tolist():
        beside = rows[y][x - 1], rows[y][x + 1]
        spaced = (survey.left + x) % _SUPPORT_SPACING == 0 and all(
            other == Tile.PLATFORM for other in rows[y][x - 2 : x + 3]
        )
        if Tile.EMPTY not in beside and not spaced:
            continue
        below = [row[x] for row in rows[y + 1 : y + _LONGEST_SUPPORT + 2]]
        gap = next((step for step, tile in enumerate(below) if tile != Tile.EMPTY), None)
        if gap is not None and below[gap] in (Tile.GROUND, Tile.PLATFORM):
            for step in range(gap + 1):
                joins = Joins(False, False, step > 0, step < gap)
                _stamp(sheet, survey, theme.support, joins, x, y + step)
