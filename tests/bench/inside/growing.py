"""Each feature on a generated stage. A function here returns the work, ready to be timed."""

from functools import cache, partial

import msgspec
import pygame
from editing import stage_of
from timing import mean_ms

from game.engine.build import load
from game.engine.grid import TileGrid
from game.engine.nav.connections import Ways
from game.engine.nav.search import find_path
from game.formats import link
from game.formats.fields import TILE
from game.formats.importers import nullawesome
from game.formats.opening import identify
from game.formats.reader import read_stage, write_stage
from game.formats.tilemap import tile_map
from game.render.terrain.view import TerrainView
from game.things.enemies.graph import graph_named


def loading(stage):
    data = write_stage(stage)
    return lambda: load(read_stage(data))


def greeblizing(stage):
    cells, strip = tile_map(stage), pygame.Surface((stage.width * TILE, 8 * TILE))

    def draw_all():
        terrain = TerrainView(cells, stage.theme)
        for top in range(0, stage.height * TILE, strip.height):
            terrain.draw_behind(strip, 0, top)

    return draw_all


def encoding(stage):
    return partial(link.encode, stage)


def decoding(stage):
    return partial(link.decode, link.encode(stage))


def path_finding(stage):
    """A drone's search for a place that it cannot reach, which visits all the sky."""
    cells = tile_map(stage)
    cells[: stage.height - 3] = 0
    grid, mobility = TileGrid(cells), graph_named("drone").behaviour.mobility
    start, buried = grid.index(0, 0), grid.index(0, (stage.height + 8) * TILE)
    return lambda: find_path(Ways(grid, mobility), start, buried, cells.size)


def importing(stage):
    def pixels(at):
        return {"x": at.x * nullawesome.PIXELS, "y": at.y * nullawesome.PIXELS}

    solid = [region for region in stage.regions if region.type == "ground"]
    level = {
        "width": stage.width,
        "height": stage.height,
        "playerStart": pixels(stage.start),
        "goal": pixels(stage.exit),
        "regions": [msgspec.structs.asdict(region) | {"type": 1} for region in solid],
        "things": [{"type": "collectible", **pixels(thing)} for thing in stage.things],
    }
    data = msgspec.json.encode(level)
    return lambda: identify(data).level()


@cache
def _work(feature, size):
    return globals()[feature](stage_of(size))


def ms(feature, size):
    return mean_ms(_work(feature, size))
