"""The part of a world's state that decides where a body can go."""

from itertools import pairwise
from typing import NamedTuple, cast

from game.autopilot.names import tile_of
from game.engine.columns import BUSY, FLOOR
from game.engine.grid import TileGrid
from game.engine.sight import Box
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.things.beams.spec import Fan, Laser
from game.things.carriers.rules import ElevatorRules
from game.things.carriers.spec import Bumper, Crate, Elevator
from game.things.doors.spec import Breakable, Crumbling, Door

Spot = tuple[int, int]


class Lift(NamedTuple):
    row: int
    track: tuple[Spot, ...]  # the tiles that the left end of its deck visits, in order
    ends: tuple[Spot, ...]  # where it is easy to board
    only_at_ends: bool
    speed: int


class Layout(NamedTuple):
    """Rows, unless said otherwise."""

    crawling: bool
    solid: tuple[int, ...]
    crates: tuple[Spot, ...]
    lasers: tuple[int, ...]  # steady and on
    fans: tuple[tuple[int, int], ...]  # with the sign of each one's draught
    bumpers: tuple[int, ...]
    teleporters: tuple[int, ...]
    lifts: tuple[Lift, ...]


def rows_of(world: World, *kinds: type[Thing]) -> list[int]:
    return [row for row, thing in enumerate(world.things) if isinstance(thing, kinds)]


def covered(grid: TileGrid, box: Box) -> list[int]:
    """The tiles of the stage that a box touches."""
    left, top, right, bottom = box
    columns = range(max(left // TILE, 0), min((right - 1) // TILE + 1, grid.width))
    rows = range(max(top // TILE, 0), min((bottom - 1) // TILE + 1, grid.height))
    return [grid.node(x, y) for x in columns for y in rows]


def track_through(stops: list[Spot]) -> tuple[Spot, ...]:
    track = stops[:1]
    for (x, y), (to_x, to_y) in pairwise(stops):
        steps = max(abs(to_x - x), abs(to_y - y))
        track += [
            (x + round((to_x - x) * n / steps), y + round((to_y - y) * n / steps))
            for n in range(1, steps + 1)
        ]
    return tuple(track)


class Surveyor:
    def __init__(self, world: World) -> None:
        self.world = world
        self._blocks = rows_of(world, Door, Breakable)
        self._crumbling = tuple(rows_of(world, Crumbling))  # they always come back
        self._crates = rows_of(world, Crate)
        self._lasers = [r for r in rows_of(world, Laser) if not cast(Laser, world.things[r]).dark]
        self._fans = rows_of(world, Fan)
        self._bumpers = rows_of(world, Bumper)
        self._teleporters = sorted(world.wiring.partner.items())
        self._lifts = rows_of(world, Elevator)

    def layout(self) -> Layout:
        """As things stand."""
        world, at = self.world, self.world.at
        crawling = world.steered != world.hero
        resting = (r for r in self._crates if at.contact[r] & FLOOR or not at.vy[r])
        return Layout(
            crawling,
            self._crumbling + tuple(row for row in self._blocks if at.solid[row]),
            tuple(tile_of(world, row) for row in resting if at.flags[row] and not at.carry_x[row]),
            tuple(row for row in self._lasers if at.on[row] and not crawling),
            tuple((row, at.on[row]) for row in self._fans if at.on[row]),
            tuple(row for row in self._bumpers if at.on[row]),
            tuple(row for row, other in self._teleporters if at.on[row] and at.on[other]),
            tuple(self.lift(row, at.on[row], at.flags[row] & BUSY) for row in self._lifts),
        )

    def hopeful(self, layout: Layout) -> Layout:
        """With everything out of the way that a plate, a timer or a shove might yet move."""
        return layout._replace(
            solid=self._crumbling,
            crates=(),
            lasers=(),
            fans=tuple(fan for fan in layout.fans if self._blows_up(*fan)),
        )

    def _blows_up(self, row: int, draught: int) -> bool:
        return cast(Fan, self.world.things[row]).direction == ("up" if draught > 0 else "down")

    def lift(self, row: int, hacked: int, moving: int) -> Lift:
        rules = cast(ElevatorRules, self.world.rules[row])
        motion = rules.thing.hacked if hacked else rules.thing.normal
        left, top, _, _ = self.world.box(row)
        here = round(left / TILE), round(top / TILE)
        stops = rules.stops(motion) if moving else [here]
        stepped = motion.mode == "step"
        track = track_through(stops if stepped else [*stops, stops[0]])
        if all(max(abs(x - here[0]), abs(y - here[1])) > (len(track) > 1) for x, y in track):
            track = track_through([here, stops[0]])[:-1] + track
        if motion.mode == "still":  # one that is on its way to rest will not come back for him
            return Lift(row, track, (here, stops[0]), True, motion.speed)
        return Lift(row, track, tuple(stops[:1] if stepped else stops), stepped, motion.speed)
