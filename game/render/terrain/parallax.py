"""The distance: a sky, and layers that slide and drift across it."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from pygame import Rect, Surface

from game.assets.palette import Colour
from game.formats.fields import Sky as SkyName
from game.formats.fields import Theme as ThemeName
from game.formats.fields import Weather as WeatherName
from game.render.terrain.canvas import NOTHING, Canvas, codes_of
from game.render.terrain.noise import bayer
from game.render.terrain.skies import SIGHT_HAZE, SKIES
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes import load_theme
from game.render.terrain.weather import WEATHERS, bolt

_COMPOSED_FOR = 270  # pixels of height; a taller view gets more sky, and a little more ground
_CLIMB = 320  # however high the camera goes, the horizon sinks by less than this times its depth
_FOOTING = 32  # pixels of height
_SPARSE, _USUAL_WIDTH = 0.02, 480
_BLINK_TICKS = 15
_THUNDER_EVERY, _LIGHTNING_TICKS = 470, 9

Blit = tuple[Surface, tuple[int, int]]


class Parallax:
    """A theme's distance, for a stage whose bottom is `stage_height` pixels down."""

    def __init__(
        self,
        theme: ThemeName,
        stage_height: int,
        sky: SkyName = "theme",
        weather: WeatherName = "theme",
    ) -> None:
        self.shows_weather, self.flashes = True, False
        self._theme = own = load_theme(theme)
        self._sky, self._stage_height = sky, stage_height
        self._weather = WEATHERS[own.weather if weather == "theme" else weather]
        layers = [(layer, own.haze) for layer in own.layers if sky == "theme" or not layer.sight]
        outdoors = len(layers) < len(own.layers)
        added = *(SKIES[sky].sights if outdoors else ()), *self._weather.far
        layers += [(layer, SIGHT_HAZE) for layer in added]
        layers.sort(key=lambda pair: pair[0].depth)
        self._layers = [(layer, *_pictures(layer, sky, haze)) for layer, haze in layers]
        self.near = [(layer, _pictures(layer, "theme", "")[0]) for layer in self._weather.near]

    def draw(
        self, surface: Surface, left: int, top: int, frame: int = 0, parts: Sequence[Rect] = ()
    ) -> None:
        """Cover the surface, or only some `parts` of it."""
        height, parts = surface.height, parts or [surface.get_rect()]
        horizon = height - (height - _COMPOSED_FOR) // 4
        codes, layers = self._theme.sky, self._layers
        if self.flashes and self._weather.lightning and -frame % _THUNDER_EVERY < _LIGHTNING_TICKS:
            codes, layers = codes[2:], [(bolt, *_pictures(bolt, self._sky, SIGHT_HAZE)), *layers]
        sky = _sky(codes, self._sky, self._theme.haze, horizon, height)
        horizon = min(horizon, self._stage_height - top)
        climbed = max(0, self._stage_height - top - height)
        sunk = _CLIMB * climbed / (climbed + _CLIMB)
        clip, blink = parts[0].unionall(parts), frame // _BLINK_TICKS
        first, ceiling, (last, floor) = clip.x, clip.y, clip.bottomright
        blits: list[Blit] = []
        for layer, picture, footing in reversed(layers):
            if layer.blink != "#" and layer.blink[blink % len(layer.blink)] != "#":
                continue
            if layer.tiled:
                if self.shows_weather or layer not in self._weather.far:
                    blits += _tiled(layer, picture, clip, left, top, frame)
                continue
            base = horizon - layer.lift + int(sunk * layer.depth)
            if (y := base - layer.height) >= floor or (base <= ceiling and not footing):
                continue
            xs = _copies(frame * layer.drift[0] - left * layer.depth, layer.width, first, last)
            blits += [(picture, (x, y)) for x in xs]
            if footing and base < floor:
                blits += [(footing, (x, y)) for x in xs for y in range(base, floor, _FOOTING)]
                if not footing.get_colorkey():  # it hides all that is further away
                    floor, clip.height = base, max(base - ceiling, 0)
        blits.reverse()
        skies = [(sky, (x, 0)) for x in _copies(0, sky.width, first, last)]
        for part in parts:
            surface.set_clip(part.clip(clip))
            surface.fblits(skies)
            surface.set_clip(part)
            surface.fblits(blits)
        surface.set_clip(None)

    def draw_near(self, surface: Surface, left: int, top: int, frame: int) -> None:
        """The weather in front of the walls."""
        for layer, picture in self.near if self.shows_weather else ():
            surface.fblits(_tiled(layer, picture, surface.get_clip(), left, top, frame))


def _copies(one: float, size: int, low: int, high: int) -> range:
    """Where the copies of a picture start, to cover a stretch, given where one of them does."""
    return range(low + (int(one) - low) % -size, high, size)


def _tiled(
    layer: FarLayer, picture: Surface, area: Rect, left: int, top: int, frame: int
) -> list[Blit]:
    across, down = layer.drift
    xs = _copies(frame * across - left * layer.depth, layer.width, area.left, area.right)
    ys = _copies(frame * down - top * layer.depth, layer.height, area.top, area.bottom)
    return [(picture, (x, y)) for x in xs[:: picture.width // layer.width] for y in ys]


@cache
def _colours(sky: SkyName, haze: str) -> dict[str, Colour]:
    return {} if sky == "theme" else {code: SKIES[sky].colour(code) for code in haze}


@lru_cache(maxsize=8)  # an upright window has a height for every size that it is dragged through
def _sky(codes: str, sky: SkyName, haze: str, horizon: int, height: int) -> Surface:
    """Bands of colour from the top to the horizon, dithered into each other."""
    y = np.arange(height, dtype=np.int32)[:, None]
    band = (y * 16 * (len(codes) - 1) // horizon // 2 * 2 + bayer(4, height)) // 16
    bands = np.tile(codes_of(codes).take(band, mode="clip"), 60)
    return Canvas.of(bands).surface(_colours(sky, haze))


@lru_cache(maxsize=48)
def _pictures(layer: FarLayer, sky: SkyName, haze: str) -> tuple[Surface, Surface | None]:
    """A layer and, if it stands on the horizon, its last row drawn out to fill what is below."""
    canvas, colours = Canvas(layer.width, layer.height), _colours(sky, haze)
    layer.draw(canvas)
    if layer.tiled and (canvas.pixels > NOTHING).mean() < _SPARSE:
        # Blitting such a picture is mostly passing over its rows, so it is widened to need one.
        canvas = Canvas.of(np.tile(canvas.pixels, 1 - _USUAL_WIDTH // -layer.width))
    if layer.tiled or layer.lift:
        return canvas.surface(colours), None
    return canvas.surface(colours), Canvas.of(canvas.pixels[-1:].repeat(_FOOTING, 0)).surface(
        colours
    )
