"""What a theme is made of."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple, TypedDict, Unpack

from game.formats.fields import TILE
from game.formats.fields import Theme as ThemeName
from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import Masonry
from game.render.terrain.survey import Joins

LARGEST = 5  # tiles along a side of a fitting, with the gap under one that is lifted

Drawing = Callable[[Canvas], None]
Piece = Callable[[Canvas, Joins], None]  # draws one tile
Anchor = Literal["free", "floor", "ceiling", "surface"]
Light = Literal["pale", "warm", "cyan", "pink"]


class Glow(NamedTuple):
    """Light on the wall behind a fitting: a halo, or a beam downward from its top."""

    light: Light
    beam: bool = False


class Fitting(NamedTuple):
    """Scenery of up to `LARGEST` tiles a side, tried wherever every tile it covers is in `zone`."""

    draw: Drawing
    width: int
    height: int
    zone: int
    chance: float  # of being tried at each place that suits it
    anchor: Anchor = "free"
    lift: int = 0  # tiles between it and the floor
    grid: tuple[int, int] = (1, 1)  # it starts only on every so many columns and rows...
    phase: tuple[int, int] = (0, 0)  # ...counted from these
    variants: int = 3
    frames: int = 1
    ticks: int = 12
    glow: Glow | None = None
    repeats: bool = False  # it may stand close to others of its kind


class Run(NamedTuple):
    """Scenery that follows a row or a column for as long as `zone` lasts: a pipe, a pillar."""

    draw: Piece
    zone: int
    upright: bool = False
    chance: float = 1.0
    every: int = 1
    variants: int = 4


class Layer(NamedTuple):
    """A picture in the distance, repeated sideways. It stands on the horizon unless `tiled`."""

    draw: Drawing
    width: int
    height: int
    depth: float  # how much of the camera's movement it follows
    drift: tuple[float, float] = (0, 0)  # pixels a frame
    tiled: bool = False  # repeated downward too
    lift: int = 0
    blink: str = "#"  # shown in the quarter seconds marked #


class Material(NamedTuple):
    pattern: Callable[[], Masonry]
    shades: tuple[str, ...]  # from bright to dark, each a joint, a shade, a face and a light


class Theme:
    """A greeblizer for each kind of terrain. Its edges are text art: assets/themes/NAME.txt."""

    def __init__(
        self,
        name: ThemeName,
        *,
        ground: Material,
        backdrop: Material,
        rounding: int,
        seed: int,
        bay: int,
        glass: Piece,
        platform: Piece,
        support: Piece,
        ladder: Piece,
        vent: Piece,
        spikes: Drawing,
        lava: str,
        crest: Drawing,
        runs: tuple[Run, ...],
        fittings: list[Fitting],
        sky: str,
        layers: tuple[Layer, ...],
    ) -> None:
        self.name = name
        self.ground, self.backdrop = ground, backdrop
        self.rounding = rounding  # pixels cut from an outer corner
        self.seed = seed  # another one deals the fittings out afresh
        self.bay = bay  # tiles from one pillar to the next
        self.glass, self.ladder, self.vent = glass, ladder, vent
        self.platform, self.support = platform, support
        self.spikes = spikes
        self.lava, self.crest = lava, crest  # codes from hot to cool; what dances on its surface
        self.runs, self.fittings = runs, fittings
        self.sky, self.layers = sky, layers  # codes from the zenith down; from far to near


class _Options(TypedDict, total=False):
    lift: int
    grid: tuple[int, int]
    phase: tuple[int, int]
    variants: int
    frames: int
    ticks: int
    glow: Glow
    repeats: bool


class Catalogue(list[Fitting]):
    """A theme's fittings, collected by decorating the functions that draw them."""

    def add(
        self,
        size: tuple[int, int],
        zone: int,
        chance: float,
        anchor: Anchor = "free",
        **options: Unpack[_Options],
    ) -> Callable[[Drawing], Drawing]:
        def register(draw: Drawing) -> Drawing:
            self.append(Fitting(draw, *size, zone, chance, anchor, **options))
            return draw

        return register


@cache
def piece(draw: Piece, joins: Joins, variant: int) -> Canvas:
    canvas = Canvas(TILE, TILE, variant)
    draw(canvas, joins)
    return canvas


@cache
def pattern(material: Material) -> Masonry:
    return material.pattern()
