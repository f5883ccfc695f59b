"""Spikes and lava, which move, and so are drawn over the chunks in every frame."""

from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.formats.fields import TILE
from game.formats.tilemap import Tile
from game.render.terrain.board import CHUNK, window
from game.render.terrain.canvas import Canvas, looked_up
from game.render.terrain.masonry import LATTICE, cobbles
from game.render.terrain.noise import Bytes
from game.render.terrain.survey import CHUNK_PIXELS, Survey
from game.render.terrain.theme import Theme

FRAMES = 8
SPRAY = 8  # pixels above the lava in which its crest may dance
_SPIKE_TICKS, _LAVA_TICKS = 4, 7
# How far down a theme's ramp of heat lava is: by frame and tone of masonry, and by depth.
_COOLING = bytes(map(int, "2333 2443 3454 3554 3554 3454 2443 2333".replace(" ", "")))
_DRY = 255
_SKIN = np.array([_DRY, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5], np.uint8)
_HOLDS_SPIKES = (Tile.GROUND, Tile.GLASS, Tile.PLATFORM, Tile.VENT)
Frames = tuple[Surface, ...]


class Loop(NamedTuple):
    """A looping animation at a fixed place, in pixels."""

    frames: Frames
    ticks: int
    phase: int
    x: int
    y: int


def hazard_motions(survey: Survey, theme: Theme) -> list[Loop]:
    if not (survey.where(Tile.SPIKES) | survey.where(Tile.LAVA)) & window(0):
        return []
    rows = survey.near(1).tolist()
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
                    motions.append(Loop(frames, _SPIKE_TICKS, 3 * (x + y), x * TILE, y * TILE))
        if Tile.LAVA in row:
            x = 0
            for (tile, over), run in groupby(zip(row[1:-1], above[1:-1], strict=True)):
                length = len(list(run))
                if tile == Tile.LAVA:
                    crested = over not in (Tile.LAVA, Tile.GROUND)
                    frames = _lava_run(theme, y, x, length, crested)
                    top = y * TILE - SPRAY * crested
                    motions.append(Loop(frames, _LAVA_TICKS, 0, x * TILE, top))
                x += length
    return motions


@cache
def _spikes(theme: Theme, turns: int | None) -> Frames:
    """Spikes after some quarter turns to the left or, with nothing to hold them, back to back."""
    frames = []
    for frame in range(FRAMES):
        canvas = Canvas(TILE, TILE, 0, frame)
        theme.spikes(canvas)
        canvas.rows("0oo", 0, 13, TILE)  # one base in every theme, so that a player learns it once
        for x in range(0, TILE, 4):
            canvas.line("0", (x, 15), (x + 1, 14), width=2)
        tips = canvas.pixels[2 : 2 + TILE // 2]
        pixels = np.vstack((tips, tips[::-1])) if turns is None else np.rot90(canvas.pixels, turns)
        frames.append(Canvas.of(pixels).surface())
    return tuple(frames)


@lru_cache(256)
def _lava_run(theme: Theme, row: int, start: int, length: int, crested: bool) -> Frames:
    """Some tiles of a row of lava in a chunk. They are crested where open to the air."""
    across, heat = np.s_[start * TILE : (start + length) * TILE], theme.lava.encode()
    frames = []
    for depths, skin, crest in lava_frames(theme):
        cooling = depths[row * TILE : (row + 1) * TILE, across]
        if crested:
            canvas = Canvas.of(crest[:, across])
            liquid = looked_up(np.minimum(cooling, skin[:, across]), heat)
            np.copyto(canvas.pixels[SPRAY:], liquid, where=skin[:, across] != _DRY)
        else:
            canvas = Canvas.of(looked_up(cooling, heat))
        frames.append(canvas.surface())
    return tuple(frames)


@cache
def lava_frames(theme: Theme) -> list[tuple[Bytes, Bytes, Bytes]]:
    """For each frame: how cool a chunk of lava is, how cool its surface may be, and its crest.

    Plates of crust melt and harden out of step with each other, and sway in the heat.
    """
    crust = cobbles(16, 8, 4)
    plates = (crust.centres // LATTICE * 5 + crust.centres * 3) & FRAMES - 1
    stages = plates.astype(np.uint8) * np.uint8(4) + crust.tones
    steps = np.arange(CHUNK_PIXELS) * np.pi
    frames = []
    for frame in range(FRAMES):
        turn = 2 * np.pi * frame / FRAMES
        depths = looked_up(stages, (_COOLING * 2)[4 * frame :]).copy()
        swaying = np.sin(steps / 8 + turn) > 0
        depths[swaying] = np.roll(depths[swaying], 1, 1)
        wave = 2 + 1.2 * np.sin(steps / 16 + turn) + 0.8 * np.sin(steps / 32 - turn)
        under = np.arange(1, TILE + 1)[:, None] - np.rint(wave).astype(np.int32)
        crest = Canvas(CHUNK_PIXELS, SPRAY + TILE, 0, frame)
        theme.crest(crest)
        frames.append((depths, _SKIN.take(under, mode="clip"), crest.pixels))
    return frames
