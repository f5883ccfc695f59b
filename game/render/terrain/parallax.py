"""The distance: a sky, and layers that slide and drift across it."""

from functools import cache, lru_cache

import numpy as np
from pygame import Surface

from game.formats.fields import Theme as ThemeName
from game.render.terrain.canvas import Canvas, codes_of
from game.render.terrain.noise import bayer
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes import load_theme

_COMPOSED_FOR = 270  # pixels of height; a taller view gets more sky, and a little more ground
_CLIMB = 320  # however high the camera goes, the horizon sinks by less than this times its depth
_BLINK_TICKS = 15


class Parallax:
    """A theme's distance, for a stage whose bottom is `stage_height` pixels down."""

    def __init__(self, theme: ThemeName, stage_height: int) -> None:
        self._theme = load_theme(theme)
        self._layers = sorted(self._theme.layers, key=lambda layer: layer.depth)
        self._stage_height = stage_height

    def draw(self, surface: Surface, left: int, top: int, frame: int = 0) -> None:
        """Cover the whole surface."""
        width, height = surface.get_size()
        horizon = height - (height - _COMPOSED_FOR) // 4
        sky = _sky(self._theme.sky, horizon, height)
        blits = [(sky, (x, 0)) for x in range(0, width, sky.get_width())]
        horizon = min(horizon, self._stage_height - top)
        climbed = max(0, self._stage_height - top - height)
        sunk = _CLIMB * climbed / (climbed + _CLIMB)
        for layer in self._layers:
            if layer.blink[frame // _BLINK_TICKS % len(layer.blink)] != "#":
                continue
            picture, footing = _pictures(layer)
            shift = int(frame * layer.drift[0] - left * layer.depth) % -layer.width
            xs = range(shift, width, layer.width)
            if layer.tiled:
                fall = int(frame * layer.drift[1] - top * layer.depth) % -layer.height
                blits += [(picture, (x, y)) for y in range(fall, height, layer.height) for x in xs]
                continue
            base = horizon - layer.lift + int(sunk * layer.depth)
            blits += [(picture, (x, base - layer.height)) for x in xs]
            if footing:
                ys = range(base, height, footing.get_height())
                blits += [(footing, (x, y)) for y in ys for x in xs]
        surface.fblits(blits)


@lru_cache(maxsize=8)  # an upright window has a height for every size that it is dragged through
def _sky(codes: str, horizon: int, height: int) -> Surface:
    """Bands of colour from the top to the horizon, dithered into each other."""
    y = np.arange(height, dtype=np.int32)[:, None]
    band = (y * 16 * (len(codes) - 1) // horizon // 2 * 2 + bayer(4, height)) // 16
    return Canvas.of(np.tile(codes_of(codes).take(band, mode="clip"), 60)).surface()


@cache
def _pictures(layer: FarLayer) -> tuple[Surface, Surface | None]:
    """A layer and, if it stands on the horizon, its last row drawn out to fill what is below."""
    canvas = Canvas(layer.width, layer.height)
    layer.draw(canvas)
    if layer.tiled or layer.lift:
        return canvas.surface(), None
    return canvas.surface(), Canvas.of(canvas.pixels[-1:].repeat(32, 0)).surface()
