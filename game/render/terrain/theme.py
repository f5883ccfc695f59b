"""What a theme is made of."""

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Literal, NamedTuple, Self, TypeVar

from msgspec import Struct

from game.formats.fields import TILE, Accent, Weather
from game.formats.fields import Theme as ThemeName
from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import Masonry
from game.render.terrain.survey import GROUND, ON_FLOOR, OPEN, Joins

LARGEST = 5  # tiles along a side of a fitting, with the gap under one that is lifted
CARRY = 4  # tiles that the light of a fitting may reach from its middle

Drawing = Callable[[Canvas], None]
Piece = Callable[[Canvas, Joins], None]  # draws one tile
Anchor = Literal["free", "floor", "ceiling", "surface"]
Light = Literal["pale", "warm", "cyan", "pink"]
T = TypeVar("T")


class Fitting(Struct, eq=False, dict=True):
    """Scenery of up to `LARGEST` tiles a side, tried wherever every tile it covers is in `zone`.

    It decorates the function that draws it.
    """

    size: tuple[int, int]
    zone: int
    chance: float  # of being tried at each place that suits it
    anchor: Anchor = "free"
    lift: int = 0  # tiles between it and the floor
    grid: tuple[int, int] = (1, 1)  # it starts only on every so many columns and rows...
    phase: tuple[int, int] = (0, 0)  # ...counted from these
    variants: int = 3
    frames: int = 1
    ticks: int = 12
    glow: Light | None = None  # a pool of light around it...
    beam: bool = False  # ...or a beam downward from its top
    repeats: bool = False  # it may stand close to others of its kind

    def __call__(self, draw: Drawing) -> Self:
        self.draw, (self.width, self.height) = draw, self.size
        floor = OPEN | ON_FLOOR, self.height + self.lift - 1
        # What it is fixed to: a zone, and the row, from its top, that must be in it.
        footings = {"floor": floor, "ceiling": (GROUND, -1), "surface": (OPEN, -1)}
        self.footing = footings.get(self.anchor)
        return self


class TileRun(NamedTuple):
    """Scenery that follows a row or a column for as long as `zone` lasts: a pipe, a pillar."""

    draw: Piece
    zone: int
    upright: bool = False
    chance: float = 1.0
    every: int = 1
    variants: int = 4


class FarLayer(Struct, eq=False, dict=True):
    """A picture in the distance, repeated sideways. It stands on the horizon unless `tiled`."""

    width: int
    height: int
    depth: float  # how much of the camera's movement it follows: the least is drawn first
    drift: tuple[float, float] = (0, 0)  # pixels a frame
    tiled: bool = False  # repeated downward too
    lift: int = 0
    blink: str = "#"  # shown in the quarter seconds marked #
    sight: bool = False  # a sun or a moon, which another sky replaces with its own

    def __call__(self, draw: Drawing) -> Self:
        self.draw = draw
        return self


class Material(NamedTuple):
    pattern: Callable[[], Masonry]
    shades: tuple[str, ...]  # from bright to dark, each a joint, a shade, a face and a light


class Theme(Struct, eq=False):
    """A greeblizer for each kind of terrain. Its edges are text art: assets/themes/NAME.txt."""

    name: ThemeName
    ground: Material
    backdrop: Material
    rounding: int  # pixels cut from an outer corner
    seed: int  # another one deals the fittings out afresh
    glass: Piece
    platform: Piece
    support: Piece
    ladder: Piece
    vent: Piece
    spikes: Drawing
    lava: str  # codes from hot to cool
    crest: Drawing  # what dances on its surface
    runs: tuple[TileRun, ...]
    fittings: list[Fitting]
    sky: str  # codes from the zenith down
    haze: str  # the codes of its distance that take the colours of another sky
    layers: list[FarLayer]
    weather: Weather
    accent: Accent


def found_in(module: ModuleType, kind: type[T]) -> list[T]:
    return [value for value in vars(module).values() if isinstance(value, kind)]


@cache
def piece(draw: Piece, joins: Joins, variant: int) -> Canvas:
    canvas = Canvas(TILE, TILE, variant)
    draw(canvas, joins)
    return canvas
