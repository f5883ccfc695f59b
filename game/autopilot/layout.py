"""The part of a world's state that decides where a body can go."""

from typing import NamedTuple, TypeVar

from game.autopilot.arcs import Gait
from game.engine.grid import TileGrid
from game.engine.sight import Box
from game.formats.fields import HEADINGS, TILE

Spot = tuple[int, int]
UPWARD = HEADINGS["up"]


class Wall(NamedTuple):
    row: int
    box: Box
    crumbles: bool = False  # it gives way underfoot, and always comes back


class Hazard(NamedTuple):
    """A steady beam, which only the armoured can cross."""

    row: int
    box: Box


class Wind(NamedTuple):
    row: int
    box: Box
    way: Spot
    speed: int


class Bouncer(NamedTuple):
    spot: Spot
    speed: int
    held_speed: int  # with Jump held


class Port(NamedTuple):
    """Leads to the port at another spot, if there is one."""

    spot: Spot
    to: Spot


class Deck(NamedTuple):
    row: int
    width: int
    track: tuple[Spot, ...]  # the tiles that its left end visits, in order
    ends: tuple[Spot, ...]  # where it is easy to board
    only_at_ends: bool
    speed: int


class Grapple(NamedTuple):
    """Hacking it pulls him to its spot."""

    row: int
    spot: Spot
    reach: tuple[int, int]  # pixels across, and up or down
    speed: int
    vault: int  # upward, of a jump off it


class Pool(NamedTuple):
    box: Box


Feature = Wall | Hazard | Wind | Bouncer | Port | Deck | Grapple | Pool
P = TypeVar("P", bound=Feature)


class Layout(NamedTuple):
    gait: Gait  # of the body that is steered
    features: tuple[Feature, ...]

    def every(self, kind: type[P]) -> list[P]:
        return [feature for feature in self.features if isinstance(feature, kind)]

    def hopeful(self) -> "Layout":
        """With everything out of the way that a plate, a timer or a shove might yet move."""
        return Layout(self.gait, tuple(filter(_counted_on, self.features)))

    def on_foot(self) -> "Layout":
        return Layout(self.gait, tuple(one for one in self.features if type(one) is not Grapple))

    def water(self, grid: TileGrid) -> set[int]:
        pools = (covered(grid, pool.box) for pool in self.every(Pool))
        return set[int](grid.flat_wet.nonzero()[0].tolist()).union(*pools)

    def bouncers(self, grid: TileGrid) -> dict[int, Bouncer]:
        return {grid.node(*bouncer.spot): bouncer for bouncer in self.every(Bouncer)}

    def ports(self, grid: TileGrid) -> dict[int, int]:
        ports = dict(self.every(Port))
        return {grid.node(*spot): grid.node(*to) for spot, to in ports.items() if to in ports}

    def winds(self, grid: TileGrid) -> dict[Spot, dict[int, int]]:
        """For each way, the speed in each tile."""
        winds: dict[Spot, dict[int, int]] = {way: {} for way in HEADINGS.values()}
        for _, box, way, speed in self.every(Wind):
            winds[way].update(dict.fromkeys(covered(grid, box), speed))
        return winds


def _counted_on(feature: Feature) -> bool:
    if isinstance(feature, Wind):
        return feature.way == UPWARD
    return feature.crumbles if isinstance(feature, Wall) else not isinstance(feature, Hazard)


def covered(grid: TileGrid, box: Box) -> list[int]:
    """The tiles of the stage that a box touches."""
    left, top, right, bottom = box
    columns = range(max(left // TILE, 0), min((right - 1) // TILE + 1, grid.width))
    rows = range(max(top // TILE, 0), min((bottom - 1) // TILE + 1, grid.height))
    return [grid.node(x, y) for x in columns for y in rows]
