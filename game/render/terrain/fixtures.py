"""Terrain that is drawn a tile at a time: glass, platforms and their posts, ladders, vents."""

from game.formats.tilemap import Tile
from game.render.terrain.board import CHUNK, REACH, box, places, window
from game.render.terrain.canvas import Canvas
from game.render.terrain.edges import stamp_tiles
from game.render.terrain.noise import scramble
from game.render.terrain.survey import Joins, Survey
from game.render.terrain.theme import Piece, Theme, piece

_VARIANTS = 4
_LONGEST_SUPPORT = 7
_SUPPORT_SPACING = 4
_OVERHEAD = box(REACH, REACH - _LONGEST_SUPPORT, REACH + CHUNK, REACH + CHUNK)


def _stamp(sheet: Canvas, survey: Survey, draw: Piece, joins: Joins, x: int, y: int) -> None:
    variant = scramble(survey.left + x, survey.top + y) % _VARIANTS
    stamp_tiles(sheet, [(piece(draw, joins, variant), x, y)])


def paint_fixtures(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    tiles = survey.tiles.data
    kinds = Tile.GLASS, Tile.PLATFORM, Tile.LADDER, Tile.VENT
    pieces = theme.glass, theme.platform, theme.ladder, theme.vent
    for tile, draw in zip(kinds, pieces, strict=True):
        for y, x in places(survey.where(tile) & window(0)):
            around = tiles[y, x - 1], tiles[y, x + 1], tiles[y - 1, x], tiles[y + 1, x]
            _stamp(sheet, survey, draw, Joins(*(other == tile for other in around)), x, y)


def paint_supports(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    """Stand platforms on posts where the ground is near enough, at their ends and in between."""
    for y, x in sorted(places(survey.where(Tile.PLATFORM) & _OVERHEAD)):
        row = survey.tiles[y, x - 2 : x + 3].tolist()
        spaced = set(row) == {Tile.PLATFORM} and (survey.left + x) % _SUPPORT_SPACING == 0
        if Tile.EMPTY not in (row[1], row[3]) and not spaced:
            continue
        below = survey.tiles[y + 1 : y + _LONGEST_SUPPORT + 2, x].tolist()
        gap = next((step for step, tile in enumerate(below) if tile != Tile.EMPTY), None)
        if gap is not None and below[gap] in (Tile.GROUND, Tile.PLATFORM):
            for step in range(gap + 1):
                joins = Joins(False, False, step > 0, step < gap)
                _stamp(sheet, survey, theme.support, joins, x, y + step)
