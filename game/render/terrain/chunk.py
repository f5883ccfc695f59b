"""Greeblizing one chunk: a pure function of its place, its theme and the tiles within reach."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from game.formats.fields import TILE, Accent
from game.formats.tilemap import BACKDROP, OVERLAY, TILE_MASK, Cells, Tile
from game.render.terrain import fittings
from game.render.terrain.board import mask_of, packed, spread, window
from game.render.terrain.canvas import NOTHING, looked_up
from game.render.terrain.drawing import Drawing, draw
from game.render.terrain.grade import Pixels, as_surface, graded
from game.render.terrain.hazards import Loop, lava_frames
from game.render.terrain.noise import Bytes, Mask, scramble
from game.render.terrain.pools import Pool, pour, slices
from game.render.terrain.sources import AREA, pools_of
from game.render.terrain.survey import (
    CHUNK_PIXELS,
    DARK,
    Survey,
    cells_around,
    magnified,
)
from game.render.terrain.theme import Theme
from game.render.terrain.theming import Style, Theming
from game.render.textart import quick
from game.work import Work

_POOLS_A_STEP = 8
_DISGUISED = bytes(
    cell & ~TILE_MASK | Tile.GROUND if cell & OVERLAY else cell for cell in range(256)
)


class Painting(NamedTuple):
    pixels: Bytes
    light: Bytes
    hazards: list[Loop]
    ambience: list[Loop]


class Plate(NamedTuple):
    """A picture as palette codes, with its own light, ready to be lit by more."""

    pixels: Bytes
    light: Bytes
    accents: list[tuple[Accent, Mask]]  # and the tiles of each

    def developed(self, part: Rect, whole: Rect, pools: Sequence[Pool] = ()) -> Pixels:
        """A part of it, where it covers the `whole`."""
        at = slices(part, whole)
        pixels, light = self.pixels[at], self.light[at].copy()
        pour(light, part, pools)
        (accent, _), *others = self.accents
        picture = graded(pixels, light, accent)
        for accent, own in others:
            np.copyto(picture, graded(pixels, light, accent), where=magnified(own)[at])
        return picture


class Chunk(Struct, eq=False):
    area: Rect  # in the stage's pixels, as are its gap and its motions
    plate: Plate
    behind: Surface
    gap: Rect  # holds every pixel of `behind` that can be seen through
    motions: list[Loop]
    cover_plate: Plate | None  # the false ground in front of a secret
    cover: Pixels | None
    cover_motions: list[Loop]
    shaded_hazards: list[Loop]  # drawn again over shadow, which must hide no threat

    def relit(self, pools: Sequence[Pool], changed: Rect) -> "Chunk":
        """With the light of these things, which differs from what it has only where `changed`."""
        area, part = self.area, changed.clip(self.area)
        picture, cover = self.behind.copy(), self.cover
        picture.set_colorkey(None)
        patch = as_surface(self.plate.developed(part, area, pools), holes=False)
        picture.blit(patch, part.move(-area.x, -area.y))
        if self.cover_plate and cover is not None:
            cover = cover.copy()
            cover[slices(part, area)] = self.cover_plate.developed(part, area, pools)
        return replace(self, behind=quick(picture) if self.gap else picture, cover=cover)


def prepare(cells: Cells, theme: Theme) -> None:
    """Make the few things that would cost a frame if they were first needed during play."""
    theme.ground.pattern()
    if (cells & (BACKDROP | OVERLAY)).any():
        theme.backdrop.pattern()
    if (cells & TILE_MASK == Tile.LAVA.value).any():
        lava_frames(theme)


def build_chunk(cells: Cells, theming: Theming, column: int, row: int) -> Work[Chunk]:
    """Paint the stage as if overlay were ground, and then the truth behind the overlay.

    The cover takes in the real ground around a secret too, whose edges would give it away.
    """
    around = cells_around(cells, column, row)
    survey = Survey(looked_up(around, _DISGUISED), column, row)
    styles = theming.in_chunk(column, row)
    yield
    seen = yield from _paint_by_place(survey, styles)
    plate = Plate(seen.pixels, seen.light, [(style.accent, own) for style, own in styles])
    area = Rect(column * CHUNK_PIXELS, row * CHUNK_PIXELS, CHUNK_PIXELS, CHUNK_PIXELS)
    hazards, ambience, cover_plate, cover = seen.hazards, seen.ambience, None, None
    in_front: list[Loop] = []
    if covered := spread(packed(around != survey.cells)) & survey.ground & window(0):
        yield
        walled = around | secret(around) * np.uint8(BACKDROP)
        truth = yield from _paint_by_place(Survey(walled, column, row), styles)
        mask = magnified(mask_of(covered, 0))
        cover_plate = plate._replace(pixels=np.where(mask, plate.pixels, np.uint8(NOTHING)))
        cover = cover_plate.developed(area, area)
        pixels = np.where(mask, truth.pixels, plate.pixels)
        plate = plate._replace(pixels=pixels, light=np.where(mask, truth.light, seen.light))
        in_front = _within(ambience, mask)
        hazards, ambience = truth.hazards, [one for one in ambience if one not in in_front]
    yield
    gap = _gap(plate.pixels).move(area.topleft)
    picture = as_surface(plate.developed(area, area), holes=bool(gap))
    dark = hazards and survey.zone(DARK) & window(0)
    shaded = _within(hazards, magnified(mask_of(dark, 0))) if dark else []
    motions, in_front, shaded = (
        [Loop(*one[:3], area.x + one.x, area.y + one.y) for one in some]
        for some in (hazards + ambience, in_front, shaded)
    )
    return Chunk(area, plate, picture, gap, motions, cover_plate, cover, in_front, shaded)


def _gap(pixels: Bytes) -> Rect:
    rows = pixels.tobytes()
    if (first := rows.find(NOTHING)) < 0:
        return Rect()
    top, bottom = first // CHUNK_PIXELS, rows.rfind(NOTHING) // CHUNK_PIXELS + 1
    columns = pixels[top:bottom].min(0).tobytes()  # every colour's code is greater
    left, right = columns.find(NOTHING), columns.rfind(NOTHING) + 1
    return Rect(left, top, right - left, bottom - top)


def secret(cells: Cells) -> Mask:
    """The tiles that overlay hides."""
    hidden: Mask = ((cells & OVERLAY) != 0) & ((cells & TILE_MASK) != Tile.GROUND.value)
    return hidden


def _paint_by_place(survey: Survey, styles: list[tuple[Style, Mask]]) -> Work[Painting]:
    """Where rooms meet, the chunk is painted in each of their styles, and pieced together."""
    drawings: dict[Theme, Drawing] = {}
    parts = []
    for (theme, accent), own in styles:
        if theme not in drawings:
            drawings[theme] = yield from draw(survey, theme)
        parts.append(((yield from _accented(survey, theme, accent, drawings[theme])), own))
    (whole, own), *others = parts
    if others:
        yield
        whole = _cut_to(whole, magnified(own))
    same = len(drawings) == 1
    for painting, own in others:
        part = _cut_to(painting, mask := magnified(own))
        pixels = whole.pixels if same else np.where(mask, part.pixels, whole.pixels)
        motions = whole.hazards + part.hazards, whole.ambience + part.ambience
        whole = Painting(pixels, np.where(mask, part.light, whole.light), *motions)
    return whole


def _cut_to(painting: Painting, mask: Mask) -> Painting:
    """With only the motions that belong in a mask."""
    hazards = _within(painting.hazards, mask)
    ambience = [one for one in painting.ambience if not _touches(one, ~mask)]
    return painting._replace(hazards=hazards, ambience=ambience)


def _accented(survey: Survey, theme: Theme, accent: Accent, drawing: Drawing) -> Work[Painting]:
    ambience = []
    for fitting, variant, area in drawing.placed:
        # Each chunk that a fitting lies in moves its own part of it.
        if fitting.frames > 1 and (part := area.clip(0, 0, CHUNK_PIXELS, CHUNK_PIXELS)):
            yield
            frames = fittings.moving_parts(fitting, variant, accent, *part.move(-area.x, -area.y))
            phase = scramble(survey.left * TILE + area.x, survey.top * TILE + area.y)
            ambience.append(Loop(frames, fitting.ticks, phase, part.x, part.y))
    light = np.zeros((CHUNK_PIXELS, CHUNK_PIXELS), np.uint8)
    pools = [*pools_of(survey, theme, accent, drawing.placed)]
    for first in range(0, len(pools), _POOLS_A_STEP):
        yield
        pour(light, AREA, pools[first : first + _POOLS_A_STEP])
    return Painting(drawing.pixels, light, drawing.hazards, ambience)


def _within(motions: list[Loop], mask: Mask) -> list[Loop]:
    return [motion for motion in motions if _touches(motion, mask)]


def _touches(motion: Loop, mask: Mask) -> bool:
    width, height = motion.frames[0].get_size()
    return bool(mask[motion.y : motion.y + height, motion.x : motion.x + width].any())
