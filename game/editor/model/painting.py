"""Changing terrain: strokes, rectangles, slopes and fills."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from game.editor.model.area import Area, Spot
from game.editor.model.level import Level
from game.formats.fields import Terrain
from game.formats.tilemap import LAYERS, TILE_MASK, Cells, Tile, paint

FOOTING = 2  # a slope that starts this many tiles above a floor is built up from it


def line(start: Spot, end: Spot) -> Iterator[Spot]:
    """The tiles after `start`, up to and with `end`: no gap, however fast the pointer moved."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(1, steps + 1):
        yield start[0] + round(across * step / steps), start[1] + round(down * step / steps)


def cover(level: Level, area: Area, terrain: Terrain) -> None:
    paint(level.canvas(area), terrain)


def scrape(level: Level, area: Area, terrain: Terrain) -> None:
    """Take away one layer, or else the tiles, and leave what shares their cells."""
    level.canvas(area)[...] &= 0xFF ^ LAYERS.get(terrain, TILE_MASK)


def terrain_at(level: Level, x: int, y: int) -> Terrain:
    """The foremost."""
    cell = int(level.cells[y, x]) if level.bounds.holds(x, y) else 0
    tile = cast(Terrain, Tile(cell & TILE_MASK).name.lower())
    order: tuple[Terrain, ...] = ("overlay", tile, "water", "shadow", "backdrop")
    return next((one for one in order if cell & LAYERS.get(one, TILE_MASK)), "empty")


def slope(level: Level, start: Spot, end: Spot) -> None:
    """A ramp for each column of the drag, with ground under it. A level drag climbs."""
    (x, y), length = start, abs(end[0] - start[0]) + 1
    across, down = 1 if end[0] >= x else -1, 1 if end[1] > y else -1
    if down < 0 and level.tile(x, y) == Tile.GROUND and not level.tile(x, y - 1):
        y -= 1  # begun on the floor itself
    ramps = [(x + across * step, y + down * step) for step in range(length)]
    foot = max(row for _, row in ramps)
    for x, y in ramps:
        floors = (row for row in range(foot + 1, foot + FOOTING + 2) if level.tile(x, row))
        cover(level, Area(x, y + 1, x + 1, next(floors, foot + 2)), "ground")
        cover(level, Area(x, y, x + 1, y + 1), "ramp")


def fill(level: Level, spot: Spot, terrain: Terrain) -> None:
    """Paint the cells that are like this one and joined to it. A liquid finds its level."""
    x, y = spot
    if not level.bounds.holds(x, y):
        return
    bits = np.uint8(0xFF if terrain == "empty" else TILE_MASK | LAYERS.get(terrain, 0))
    alike = level.cells & bits == level.cells[y, x] & bits
    if terrain in ("lava", "water"):
        alike[:y] = False
    area, reached = _joined(alike.view(np.uint8), x, y)
    canvas = level.canvas(area)
    filled = canvas.copy()
    paint(filled, terrain)
    np.copyto(canvas, filled, where=reached[area.slices] != 0)


def _joined(alike: Cells, x: int, y: int) -> tuple[Area, Cells]:
    """A run of tiles at a time, so that the searching is done by `bytearray`."""
    height, width = alike.shape
    pitch = width + 1
    framed = np.zeros((height + 2, pitch), np.uint8)
    framed[1:-1, :-1] = alike
    unvisited = bytearray(framed.tobytes())
    seeds = [(y + 1) * pitch + x]
    while seeds:
        if not unvisited[seed := seeds.pop()]:
            continue
        start, end = unvisited.rfind(0, 0, seed) + 1, unvisited.find(0, seed)
        unvisited[start:end] = bytes(end - start)
        for shift in (-pitch, pitch):
            at = start + shift
            while (at := unvisited.find(1, at, end + shift)) >= 0:
                seeds.append(at)
                at = unvisited.find(0, at)
    reached = (framed ^ np.frombuffer(unvisited, np.uint8).reshape(-1, pitch))[1:-1, :-1]
    xs, ys = (reached.max(axis).nonzero()[0].tolist() for axis in (0, 1))
    return Area(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1), reached
