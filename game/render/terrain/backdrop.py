"""The wall behind the action, and the light and shade that fall on it."""

from functools import cache

import numpy as np
from pygame import Rect

from game.formats.fields import TILE
from game.render.terrain.board import beside, mask_of, spread, window
from game.render.terrain.canvas import Canvas, recoloured
from game.render.terrain.edges import INSIDE, SHEET, trim
from game.render.terrain.masonry import WEAR_REPEATS, wear
from game.render.terrain.noise import Bytes, Mask, bayer
from game.render.terrain.survey import Survey, magnified
from game.render.terrain.theme import Light, Theme

# What each dim colour becomes under a light. Bright ones, and holes, stay as they are.
_DIM = "0123adesubw"
_LIT: dict[Light, str] = {
    "pale": "1233deeubbw",
    "warm": "ssubdeeubbb",
    "cyan": "aadedeeadee",
    "pink": "suww23eswww",
}
_SHADED = ("12345adetsubhwz", "012341ade0subuw")
_SHADOW_FALLS = (4, 5)  # pixels right and down


def paint_backdrop(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    # It runs on under the ground beside it, to show behind rounded corners and rough edges.
    papered = survey.backdrop | survey.ground & spread(survey.backdrop)
    if not papered & window(0):
        return
    wall = _wall(theme, survey.column % WEAR_REPEATS[0], survey.row % WEAR_REPEATS[1])
    where = magnified(mask_of(papered, 0)) if window(0) & ~papered else True
    np.copyto(sheet.pixels[INSIDE], wall, where=where)


@cache
def _wall(theme: Theme, column: int, row: int) -> Bytes:
    shades = theme.backdrop.shades
    levels = wear(column + 2, row + 1) * np.uint8(len(shades)) >> np.uint8(4)
    return theme.backdrop.pattern().shaded(shades, levels)


def edge_backdrop(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    """Finish the wall where it meets the sky."""
    papered, built = survey.backdrop & window(1), survey.backdrop | survey.ground
    if spread(papered) & ~built & window(1):
        edges = Canvas(SHEET, SHEET)
        trim(edges, magnified(mask_of(built, 1)), survey, theme.name, "backdrop_")
        overhung = (beside(papered, 0, -1) | beside(papered, 0, 1)) & ~built
        edges.fill(".", magnified(mask_of(window(1) & ~(papered | overhung), 1)))
        sheet.stamp(edges, 0, 0)


def cast_shadow(sheet: Canvas, solid: Mask) -> None:
    dx, dy = _SHADOW_FALLS
    wall = sheet.pixels[INSIDE]
    shadow = solid[TILE - dy : -TILE - dy, TILE - dx : -TILE - dx]
    np.copyto(wall, recoloured(wall, *_SHADED), where=shadow)


def paint_beams(sheet: Canvas, sources: list[tuple[Light, Rect]]) -> None:
    """Light the wall under each source. Where beams overlap, the later one wins."""
    unlit = sheet.pixels.copy() if sources else sheet.pixels
    for light, source in sources:
        pool = source.inflate(2 * TILE, 2 * TILE).move(TILE, TILE)
        seen = pool.clip(0, 0, SHEET, SHEET)
        wall = np.s_[seen.top : seen.bottom, seen.left : seen.right]
        seen.move_ip(-pool.left, -pool.top)
        lit = _beam(*pool.size)[seen.top : seen.bottom, seen.left : seen.right]
        np.copyto(sheet.pixels[wall], recoloured(unlit[wall], _DIM, _LIT[light]), where=lit)


@cache
def _beam(width: int, height: int) -> Mask:
    x = np.abs(np.arange(width, dtype=np.float32) * 2 + 1 - width) / width
    y = np.arange(height, dtype=np.float32)[:, None]
    fall = np.maximum((y - TILE - 4) / (height - TILE - 4), -0.01)
    strength = np.minimum((0.2 + 0.8 * fall - x) * 90, (1 - fall) * 34) * (fall >= 0)
    lit: Mask = strength // 4 * 4 > bayer(width, height)
    return lit
