"""A flood fill of everywhere that a hero with more than his real reach could get without hacking.

It works on whole tiles and ignores enemies and time, so it errs toward finding a way.
"""

from collections import deque
from functools import cache
from typing import cast

from game.autopilot.arcs import CARRIERS, FEEL, FULL_HOLD, PHYSICS, descents
from game.autopilot.layout import Spot, Surveyor, covered, rows_of
from game.autopilot.unhacked import Unhacked
from game.engine.build import load
from game.engine.columns import ALIVE, AREA, THINKS
from game.engine.grid import FLOORS, LINTEL, MARGIN, ONE_WAY, RAMPS, SOLID, TileGrid
from game.engine.units import PIXEL
from game.formats.fields import HEADINGS, TILE
from game.formats.model import Stage
from game.formats.thing import Exit
from game.formats.tilemap import Tile
from game.things.beams.spec import Fan, Laser
from game.things.bosses.spec import Boss
from game.things.carriers.spec import Bumper, Crate, Elevator, Teleporter
from game.things.doors.spec import Breakable, Crumbling, Door
from game.things.enemies.spec import Crawler, Enemy, Guard, Hatch
from game.things.logic.spec import Plate, Trigger
from game.things.pickups.spec import Intel, Key, Trinket
from game.things.player.control import HERO_WIDTH
from game.things.player.spec import Checkpoint

REACH = 1.2


@cache
def span(speed: int, down: int) -> int:
    """How many tiles across a flight can be when it is so many down; -1 if it is never so high."""
    ys = descents(speed, FULL_HOLD * (speed == FEEL.jump_speed))
    depth = down * TILE / REACH
    if depth < min(ys):
        return -1
    ticks = sum(y <= depth for y in ys[ys.index(min(ys)) :]) + ys.index(min(ys))
    ticks += FEEL.coyote_ticks + int(max(depth - ys[-1], 0) * PIXEL / PHYSICS.terminal_fall)
    return int(REACH * (ticks * FEEL.run / PIXEL + HERO_WIDTH) / TILE) + 1


class Flood:
    def __init__(self, stage: Stage) -> None:
        self.world = load(stage)
        self.grid = TileGrid(self.world.cells)
        self.stride = self.grid.stride
        self.signals = Unhacked(self.world)
        self.crate_tiles: set[int] = set()  # where crates can be pushed to
        self.came_from: dict[int, int | None] = {}  # for each tile that he can pass through
        self._set_off: set[int] = set()
        while True:
            self._survey()
            self._fill()
            known = self._set_off, len(self.crate_tiles)
            self._roll_crates()
            self._set_off = self._touched()
            if known == (self._set_off, len(self.crate_tiles)):
                break
            self.signals.set_off(self._set_off)

    def way_out(self) -> list[Spot]:
        """The tiles that a way to the exit takes off from, or nothing if there is none."""
        tiles = self._tiles(rows_of(self.world, Exit)[0])
        node, way = next((tile for tile in tiles if tile in self.came_from), None), []
        while node is not None:
            x, y = self.grid.corner(node)
            way.append((x // TILE, y // TILE))
            node = self.came_from[node]
        return way[::-1]

    def _foot(self, row: int) -> int:
        return self.grid.node(self.world.things[row].x, self.world.things[row].y)

    def _tiles(self, row: int) -> list[int]:
        return covered(self.grid, self.world.box(row))

    def _touched(self) -> set[int]:
        """The rows that he, a crate that he can push, or a patrol can set off."""
        world, reached = self.world, self.came_from.keys()
        weighed, found = set(self.crate_tiles), set()
        for row in world.rows(THINKS).tolist():
            enemy = cast(Enemy, world.things[row])
            x, y, sight = *world.centre(row), enemy.sight * TILE
            around = covered(self.grid, (x - sight, y - sight, x + sight, y + sight))
            if not isinstance(enemy, Boss) and not reached.isdisjoint(around):
                found.add(row)
            stops = [0, *(stop.dx for stop in enemy.patrol)]
            if isinstance(enemy, Guard | Crawler) and not enemy.inert:
                weighed.update(self._foot(row) + dx for dx in range(min(stops), max(stops) + 1))
        for row in world.rows(ALIVE | AREA).tolist():
            thing, tiles = world.things[row], self._tiles(row)
            if isinstance(thing, Breakable):
                found.update([row] * (self._foot(row) - self.stride in self.crate_tiles))
            elif (isinstance(thing, Plate) and not weighed.isdisjoint(tiles)) or (
                isinstance(thing, _SENSORS) and not reached.isdisjoint(tiles)
            ):
                found.add(row)
        return found

    def _roll_crates(self) -> None:
        world = self.world
        for row, thing in enumerate(world.things):
            dropped = isinstance(thing, Hatch) and thing.spawns == "crate"
            placed = isinstance(thing, Crate) and world.at.flags[row]
            if placed or (dropped and True in self.signals.active[row]):
                self._roll(self._foot(row))

    def _roll(self, node: int) -> None:
        """Note where a crate can end up."""
        pending, seen = [node], set()
        while pending:
            node = pending.pop()
            if node in seen or not self._open(node) or self.grid.shapes[node] == LINTEL:
                continue
            seen.add(node)
            if self._open(node + self.stride) and self.grid.shapes[node + self.stride] != ONE_WAY:
                pending.append(node + self.stride)
            if self._held_up(node):
                self.crate_tiles.add(node)
                pending += [node + way for way in (-1, 1) if node - way in self.came_from]

    def _survey(self) -> None:
        world, signals = self.world, self.signals
        self._walls, self._floors = set[int](), {tile - self.stride for tile in self.crate_tiles}
        self._bumpers, self._ports = set[int](), dict[int, int]()
        self._winds: dict[Spot, set[int]] = {way: set() for way in HEADINGS.values()}
        self._gales: dict[Spot, set[int]] = {way: set() for way in HEADINGS.values()}  # constant
        for row, thing in enumerate(world.things):
            tiles = self._tiles(row)
            if isinstance(thing, Door | Breakable | Crumbling):
                if isinstance(thing, Door):
                    passable = {thing.open != active for active in signals.active[row]}
                else:
                    gives = isinstance(thing, Crumbling) or row in self._set_off
                    passable = {False, gives or True in signals.active[row]}
                self._walls.update(tiles * (True not in passable))
                self._floors.update(tile - self.stride for tile in tiles * (False in passable))
            elif isinstance(thing, Laser):
                if not thing.dark and signals.flips(row, thing.on) == {True}:
                    level = thing.direction in ("left", "right")  # he can crawl under those
                    self._walls.update(t for t in tiles if not (level and self._held_up(t)))
            elif isinstance(thing, Fan):
                self._note_fan(row, thing)
            elif isinstance(thing, Bumper) and True in signals.flips(row, thing.on):
                self._bumpers.add(self._foot(row))
            elif isinstance(thing, Elevator):
                for active in signals.active[row]:
                    lift = Surveyor(world).lift(row, active, world.at.powered[row])
                    decks = (self.grid.node(x, y - 1) for x, y in lift.track)
                    self._floors.update(deck + n for deck in decks for n in range(thing.width))
        for row, partner in world.wiring.partner.items():
            ends = ((end, cast(Teleporter, world.things[end])) for end in (row, partner))
            if all(True in signals.flips(end, thing.on) for end, thing in ends):
                self._ports[self._foot(row)] = self._foot(partner)

    def _note_fan(self, row: int, fan: Fan) -> None:
        draughts = {int(on) for on in self.signals.flips(row, fan.on)}
        if fan.reverses:
            strength = self.world.at.powered[row] * fan.on
            draughts = {-strength if active else strength for active in self.signals.active[row]}
        across, down = HEADINGS[fan.direction]
        for draught in draughts - {0}:
            self._winds[across * draught, down * draught].update(self._tiles(row))
            if len(draughts) == 1:
                self._gales[across * draught, down * draught].update(self._tiles(row))

    def _open(self, node: int) -> bool:
        return (
            0 <= node < (self.grid.height + MARGIN) * self.stride
            and self.grid.shapes[node] != SOLID
            and self.grid.tiles[node] not in (Tile.SPIKES, Tile.LAVA)
            and node not in self._walls
        )

    def _held_up(self, node: int) -> bool:
        shapes = self.grid.shapes
        below = shapes[node + self.stride] in FLOORS
        return below or shapes[node] in RAMPS or node in self._floors

    def _fill(self) -> None:
        start = self._foot(self.world.hero)
        self.came_from, launched, pending = {start: None}, {start}, deque([start])
        while pending:
            launch = pending.popleft()
            port = [self._ports[launch]] if launch in self._ports else []
            for node in (*self._flight(launch), *port):
                self.came_from.setdefault(node, launch)
                rests = self._held_up(node) or self.grid.tiles[node] == Tile.LADDER
                thrown = node in self._winds[0, -1] or node in self._bumpers or node in self._ports
                if (rests or thrown) and node not in launched:
                    launched.add(node)
                    pending.append(node)

    def _flight(self, launch: int) -> set[int]:
        """Every tile of every jump from here: up and across, and then down and across."""
        stride, shapes = self.stride, self.grid.shapes
        speed = CARRIERS.held_bounce_speed if launch in self._bumpers else FEEL.jump_speed
        least = {(launch, True): 0}  # tiles travelled across, by tile and whether still rising
        pending = deque([(launch, True, 0, 0)])
        while pending:
            node, rising, across, down = pending.popleft()
            steps = []
            if shapes[node + stride] != LINTEL and shapes[node] not in RAMPS:
                steps.append((node + stride, False, across, down + 1))
            if rising and shapes[node] != LINTEL and shapes[node - stride] not in RAMPS:
                steps.append((node - stride, True, across, down - 1))
            for way in (-1, 1) if node == launch or not self._held_up(node) else ():
                if node + way not in self._gales[-way, 0]:
                    steps.append(
                        (node + way, rising, across + (node not in self._winds[way, 0]), down)
                    )
            for to, up, travelled, depth in steps:
                better = travelled < least.get((to, up), travelled + 1)
                if better and travelled <= span(speed, depth) and self._open(to):
                    least[to, up] = travelled
                    pending.append((to, up, travelled, depth))
        return {node for node, _ in least}


_SENSORS = Plate, Trigger, Checkpoint, Trinket, Intel, Key
