"""A chunk in one theme's palette codes, before any accent or light: from its wall to its ground."""

from typing import NamedTuple

import numpy as np

from game.formats.fields import TILE
from game.render.terrain import fittings
from game.render.terrain.backdrop import cast_shadow, edge_backdrop, paint_backdrop, paint_beams
from game.render.terrain.canvas import NOTHING, Canvas
from game.render.terrain.edges import INSIDE, SHEET
from game.render.terrain.fittings import Placed
from game.render.terrain.fixtures import paint_fixtures, paint_supports
from game.render.terrain.grade import behind
from game.render.terrain.ground import Ground
from game.render.terrain.hazards import Loop, hazard_motions
from game.render.terrain.noise import Bytes
from game.render.terrain.survey import CORE, GROUND, Survey
from game.render.terrain.theme import Theme
from game.work import Work

_NOTHING = np.array(NOTHING, np.uint8)  # a hole's code is less, and every colour's is greater


class Drawing(NamedTuple):
    scenery: Bytes  # what cannot be touched
    solid: Bytes  # what can
    pixels: Bytes  # the one over the other
    placed: list[Placed]
    hazards: list[Loop]


def draw(survey: Survey, theme: Theme) -> Work[Drawing]:
    placed = fittings.place_fittings(survey, theme)
    yield
    yield from fittings.draw_new_fittings(placed)
    back = Canvas(SHEET, SHEET)
    paint_backdrop(back, survey, theme)
    _lay_runs(back, survey, theme, buried=False)
    yield
    edge_backdrop(back, survey, theme)
    paint_beams(back, [(kind.glow, area) for kind, _, area in placed if kind.glow and kind.beam])
    _stamp_fittings(back, placed, buried=False)
    paint_supports(back, survey, theme)
    yield
    ground = Ground(survey, theme)
    if ground.exists:
        cast_shadow(back, ground.shape)
        yield
        ground.fill()
        yield
        _lay_runs(ground.sheet, survey, theme, buried=True)
        _stamp_fittings(ground.sheet, placed, buried=True)
        ground.finish()
        yield
    paint_fixtures(ground.sheet, survey, theme)
    scenery, solid = back.pixels[INSIDE], ground.sheet.pixels[INSIDE]
    pixels = np.where(solid <= _NOTHING, behind(scenery), solid)
    return Drawing(scenery, solid, pixels, placed, hazard_motions(survey, theme))


def _lay_runs(sheet: Canvas, survey: Survey, theme: Theme, *, buried: bool) -> None:
    for salt, run in enumerate(theme.runs):
        if bool(run.zone & (GROUND | CORE)) == buried:
            fittings.lay_run(sheet, survey, run, salt)


def _stamp_fittings(sheet: Canvas, placed: list[Placed], *, buried: bool) -> None:
    for fitting, variant, area in placed:
        if bool(fitting.zone & (GROUND | CORE)) == buried:
            sheet.stamp(fittings.drawn(fitting, variant, 0), area.x + TILE, area.y + TILE)
