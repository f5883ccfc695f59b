"""What is probably a mistake, though the stage may be valid. Quick enough to run on each edit."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from game.arithmetic import clamped
from game.formats.errors import quoted
from game.formats.fields import HEADINGS
from game.formats.model import Stage
from game.formats.thing import Thing
from game.formats.tilemap import SHADOW, TILE_MASK, WALLS, Cells, Tile, painted
from game.things.beams.spec import Laser
from game.things.carriers.spec import Crate, Elevator, Teleporter
from game.things.doors.spec import Breakable, Crumbling, Door
from game.things.enemies.spec import Enemy
from game.things.floods.spec import Flood
from game.things.logic.spec import Gate, Terminal, Trigger
from game.things.pickups.spec import Key
from game.things.scenery.spec import Decal

MOST_CONCERNS = 100
HAZARDS = {Tile.SPIKES.value: "spikes", Tile.LAVA.value: "lava"}
AT_HOME_IN_WALLS = (Gate, Trigger, Decal, Flood)


class Concern(NamedTuple):
    message: str
    x: int
    y: int
    thing: int | None = None  # its index; None for the start and the exit


def warnings(stage: Stage, cells: Cells | None = None) -> list[Concern]:
    """The first hundred concerns. Drafts are welcome; pass `cells` if they are already painted."""
    grid = _Grid(painted(stage.width, stage.height, stage.regions) if cells is None else cells)
    concerns = chain(_start(stage, grid), _ends(stage, grid), _wiring(stage), _buried(stage, grid))
    return list(islice(concerns, MOST_CONCERNS))


class _Grid:
    """Tiles as bytes, which Python indexes far faster than an array."""

    def __init__(self, cells: Cells) -> None:
        self.height, self.width = cells.shape
        self.cells = cells.tobytes()
        # A crowd has few places to stand near the start, so few lines are ever followed.
        self.is_open, self.is_in_sight = cache(self._is_open), cache(self._is_in_sight)

    def cell(self, x: int, y: int) -> int:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.cells[y * self.width + x] if inside else 0

    def tile(self, x: int, y: int) -> int:
        return self.cell(x, y) & TILE_MASK

    def _is_open(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        return not any(tile in WALLS for tile in self._line(x, y, to_x - x, to_y - y))

    def _is_in_sight(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        return Tile.GROUND not in self._line(x, y, to_x - x, to_y - y)[1:-1]

    def _line(self, x: int, y: int, dx: int, dy: int) -> list[int]:
        """Its tiles, with those at both ends."""
        steps = max(abs(dx), abs(dy), 1)
        return [
            self.tile(x + round(dx * n / steps), y + round(dy * n / steps))
            for n in range(steps + 1)
        ]


def _ends(stage: Stage, grid: _Grid) -> Iterator[Concern]:
    for name, point in (("start", stage.start), ("exit", stage.exit)):
        if grid.tile(point.x, point.y) in WALLS:
            yield Concern(f"the {name} is inside a wall", point.x, point.y)
    if stage.goal == "time" and not stage.time_limit:
        yield Concern("the goal is a time limit, but none is set", stage.exit.x, stage.exit.y)
    if stage.goal != "time" and stage.time_limit:
        yield Concern("a time limit is set, but it is not the goal", stage.exit.x, stage.exit.y)


def _wiring(stage: Stage) -> Iterator[Concern]:
    named = {thing.id: thing for thing in stage.things if thing.id}
    keys = {thing.colour for thing in stage.things if type(thing) is Key}
    keys.update(one.gives_key for one in stage.things if type(one) is Terminal and one.gives_key)
    doorways = [thing for thing in stage.things if type(thing) is Teleporter]
    led_to = {link for doorway in doorways for link in doorway.links}
    for index, thing in enumerate(stage.things):
        for link in thing.links:
            if link not in named:
                message = f"the {thing.tag} links to {quoted(link)}, and no thing has that id"
                yield Concern(message, thing.x, thing.y, index)
        if thing.needs_key and thing.needs_key not in keys:
            message = f"the {thing.tag} needs the {thing.needs_key} key, and there is none"
            yield Concern(message, thing.x, thing.y, index)
        if type(thing) is Teleporter and thing.id not in led_to:  # noqa: SIM102
            if not any(type(named.get(link)) is Teleporter for link in thing.links):
                yield Concern("the teleporter is not paired with another", thing.x, thing.y, index)


def _buried(stage: Stage, grid: _Grid) -> Iterator[Concern]:
    for index, thing in enumerate(stage.things):
        if grid.tile(thing.x, thing.y) in WALLS and not isinstance(thing, AT_HOME_IN_WALLS):
            # A lift may rest level with the floor, sunk into it.
            sunk = isinstance(thing, Elevator) and grid.tile(thing.x, thing.y - 1) not in WALLS
            if not sunk:
                yield Concern(f"the {thing.tag} is inside a wall", thing.x, thing.y, index)


def _start(stage: Stage, grid: _Grid) -> Iterator[Concern]:
    """Follows the hero down from the start, to where he would stand if nothing were pressed."""
    x, top = stage.start.x, stage.start.y
    if grid.tile(x, top) in WALLS:
        return
    near = [thing for thing in stage.things if abs(thing.x - x) <= 64]
    floors = {_top(one) for one in near if _bears(one) and 0 <= x - one.x < one.footprint[0]}
    y = top
    while y < grid.height and grid.tile(x, y) not in HAZARDS:
        if y + 1 in floors or grid.tile(x, y + 1) not in (Tile.EMPTY, *HAZARDS):
            break
        y += 1
    if y >= grid.height:
        yield Concern("the start is over a bottomless pit", x, top)
    elif hazard := HAZARDS.get(grid.tile(x, y)):
        yield Concern(f"the start is {'in' if y == top else 'over'} {hazard}", x, top)
    for thing in near:
        if isinstance(thing, Laser) and _crosses(thing, x, top, y, grid):
            yield Concern("the start is in a laser's beam", x, top)
        elif isinstance(thing, Enemy) and not thing.inert and _threatens(thing, x, y, grid):
            yield Concern(f"the start is in the sight of a {thing.tag}", x, top)


def _bears(thing: Thing) -> bool:
    return isinstance(thing, Elevator | Crumbling | Breakable | Door | Crate)


def _top(thing: Thing) -> int:
    return thing.y + 1 - thing.footprint[1]


def _crosses(laser: Laser, x: int, top: int, bottom: int, grid: _Grid) -> bool:
    """Whether its beam reaches these rows of a column."""
    y = clamped(laser.y, top, bottom)
    dx, dy = HEADINGS[laser.direction]
    steps = abs(x - laser.x) + abs(y - laser.y)
    aimed = (laser.x + dx * steps, laser.y + dy * steps) == (x, y)
    return laser.on and aimed and steps < laser.length and grid.is_open(laser.x, laser.y, x, y)


def _threatens(enemy: Enemy, x: int, y: int, grid: _Grid) -> bool:
    """From its post, to the nearest tile. The simulation has the exact rule."""
    dx, dy = x - enemy.x, y - enemy.y
    distance = math.hypot(dx, dy)
    if distance < 1:
        return True
    if distance > enemy.sight or grid.cell(x, y) & SHADOW:
        return False
    bearing = math.degrees(math.atan2(dy, dx if enemy.facing == "right" else -dx))
    if abs(bearing - enemy.tilt) > enemy.angle / 2 + enemy.sweep:
        return False
    return grid.is_in_sight(enemy.x, enemy.y, x, y)
