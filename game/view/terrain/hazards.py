"""Spikes and lava, which move, and so are drawn over the chunks in every frame."""

from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.stage.fields import TILE
from game.stage.tilemap import Tile
from game.view.terrain.backdrop import lighted
from game.view.terrain.canvas import Canvas, looked_up
from game.view.terrain.edges import INSIDE
from game.view.terrain.masonry import LATTICE, Masonry, cobbles
from game.view.terrain.noise import Bytes, bayer
from game.view.terrain.survey import CHUNK, CHUNK_PIXELS, REACH, Survey, magnified, near
from game.view.terrain.theme import Theme

FRAMES = 8
SPRAY = 8  # pixels above the lava in which its crest may dance
_SPIKE_TICKS, _LAVA_TICKS = 4, 7
# How far down a theme's ramp of heat lava is: by frame and tone of masonry, and by depth.
_COOLING = bytes(map(int, "2333 2443 3454 3554 3554 3454 2443 2333".replace(" ", "")))
_SKIN = bytes(map(int, "0112222333345".ljust(TILE + SPRAY, "5")))
_HOLDS_SPIKES = (Tile.GROUND, Tile.GLASS, Tile.PLATFORM, Tile.VENT)


class Motion(NamedTuple):
    """A looping animation at a fixed place, in pixels from the corner of its chunk."""

    frames: tuple[Surface, ...]
    ticks: int
    phase: int
    x: int
    y: int


def hazard_motions(survey: Survey, theme: Theme) -> list[Motion]:
    rows = survey.tiles[near(survey.tiles, 1)].tolist()
    motions = []
    for y in range(CHUNK):
        above, row, below = rows[y : y + 3]
        if Tile.SPIKES in row:
            for x in range(CHUNK):
                if row[x + 1] == Tile.SPIKES:
                    bases = below[x + 1], above[x + 1], row[x], row[x + 2]
                    held = zip((0, 2, 3, 1), bases, strict=True)
                    turns = next((turns for turns, base in held if base in _HOLDS_SPIKES), None)
                    frames = _spikes(theme, turns)
                    motions.append(Motion(frames, _SPIKE_TICKS, 3 * (x + y), x * TILE, y * TILE))
        if Tile.LAVA in row:
            x = 0
            kinds = zip(row[1:-1], above[1:-1], strict=True)
            for (tile, over), run in groupby(kinds):
                length = len(list(run))
                if tile == Tile.LAVA:
                    band = 1 + y if over in (Tile.LAVA, Tile.GROUND) else 0
                    top = y * TILE - (0 if band else SPRAY)
                    frames = _lava_run(theme, band, x, length)
                    motions.append(Motion(frames, _LAVA_TICKS, 0, x * TILE, top))
                x += length
    return motions


def paint_heat(sheet: Canvas, survey: Survey, theme: Theme) -> None:
    """Light the wall in the two rows above lava."""
    lava = survey.tiles[REACH : REACH + CHUNK + 2, REACH:-REACH] == Tile.LAVA.value
    if lava.any():
        rise = np.arange(CHUNK_PIXELS, dtype=np.uint8)[:, None] % TILE
        dither = bayer(CHUNK_PIXELS, CHUNK_PIXELS)
        lit = magnified(lava[:-2] | lava[1:-1]) | magnified(lava[2:]) & (rise > dither)
        wall = sheet.pixels[INSIDE]
        np.copyto(wall, lighted(wall, "pink" if "k" in theme.lava else "warm"), where=lit)


@cache
def _spikes(theme: Theme, turns: int | None) -> tuple[Surface, ...]:
    """Spikes after some quarter turns to the left or, with nothing to hold them, back to back."""
    frames = []
    for frame in range(FRAMES):
        canvas = Canvas(TILE, TILE, 0, frame)
        theme.spikes(canvas)
        pixels = canvas.pixels
        if turns is None:
            tips = pixels[2 : 2 + TILE // 2]
            pixels = np.vstack((tips, tips[::-1]))
        frames.append(Canvas.of(np.rot90(pixels, turns or 0)).surface())
    return tuple(frames)


@lru_cache(256)
def _lava_run(theme: Theme, band: int, start: int, length: int) -> tuple[Surface, ...]:
    strips = lava_strips(theme)[band]
    area = Rect(start * TILE, 0, length * TILE, strips[0].shape[0])
    return tuple(Canvas.of(strip[:, area.left : area.right]).surface() for strip in strips)


@cache
def _crust() -> Masonry:
    return cobbles(16, 8, 4)


@cache
def lava_strips(theme: Theme) -> list[list[Bytes]]:
    """The frames of a chunk's width of lava: first its surface, then each row of its depths.

    Plates of crust melt and harden out of step with each other, and sway in the heat.
    """
    heat = theme.lava.encode()
    tones, centres = _crust().tones, _crust().centres
    plate = (centres // LATTICE * 5 + centres * 3) & FRAMES - 1
    stages = plate.astype(np.uint8) * 4 + tones
    x, y = np.arange(CHUNK_PIXELS), np.arange(CHUNK_PIXELS)[:, None]
    bands: list[list[Bytes]] = [[] for _ in range(1 + CHUNK)]
    for frame in range(FRAMES):
        turn = 2 * np.pi * frame / FRAMES
        cooling = looked_up(stages, (_COOLING * 2)[4 * frame :]).copy()
        swaying = np.sin(y[:, 0] * np.pi / 8 + turn) > 0
        cooling[swaying] = np.roll(cooling[swaying], 1, 1)
        wave = 1.2 * np.sin(x * np.pi / 16 + turn) + 0.8 * np.sin(x * np.pi / 32 - turn)
        depth = y[: TILE + SPRAY] - SPRAY - 2 - np.rint(wave).astype(np.int32)
        under = np.vstack((cooling[-SPRAY:], cooling[:TILE]))
        skin = looked_up(np.maximum(depth, 0).astype(np.uint8), _SKIN)
        top = looked_up(np.minimum(under, skin), heat)
        crest = Canvas(CHUNK_PIXELS, TILE + SPRAY, 0, frame)
        theme.crest(crest)
        np.copyto(crest.pixels, top, where=depth >= 0)
        bands[0].append(crest.pixels)
        for band, row in zip(bands[1:], np.split(looked_up(cooling, heat), CHUNK), strict=True):
            band.append(row)
    return bands
