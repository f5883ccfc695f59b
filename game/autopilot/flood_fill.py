"""A flood fill of everywhere that a hero with more than his real reach could get without hacking.

It works on whole tiles and ignores enemies and time, so it errs toward finding a way.
"""

from collections import deque
from functools import cache

import numpy as np

from game.autopilot.arcs import FULL_HOLD, Gait, descents
from game.autopilot.layout import UPWARD, Deck, Feature, Hazard, Layout, Spot, Wall, covered
from game.autopilot.nav_graph import ON_FOOT
from game.autopilot.navigation import Navigator
from game.engine.build import load
from game.engine.columns import ALIVE, CRATES, ENEMIES, HEROES
from game.engine.grid import FLOORS, LINTEL, ONE_WAY, RAMP, RAMP_LEFT, RAMPS, TileGrid
from game.engine.nav.connections import WALK, Ways
from game.engine.snapshot import capture, restore
from game.engine.units import PIXEL
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.tilemap import Tile

REACH = 1.2


@cache
def span(gait: Gait, speed: int, down: int) -> int:
    """How many tiles across a flight can be when it is so many down; -1 if it is never so high."""
    ys = descents(gait.version, speed, FULL_HOLD * (speed == gait.jump_speed))
    depth = down * TILE / REACH
    if depth < min(ys):
        return -1
    ticks = sum(y <= depth for y in ys[ys.index(min(ys)) :]) + ys.index(min(ys))
    ticks += gait.coyote_ticks + int(max(depth - ys[-1], 0) * 2 / (ys[-1] - ys[-3]))
    return int(REACH * (ticks * gait.pace / PIXEL + gait.size[0]) / TILE) + 1


class Unhacked:
    """What each thing could do with no hack, on the most and fewest signals that can reach it."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator, self.world = navigator, navigator.world
        self._start = capture(self.world)
        self.features: list[set[Feature | None]] = [{one.feature()} for one in navigator]
        self.active = set[int](self.world.active.nonzero()[0].tolist())
        self.ever_on = {one.row for one in navigator if one.on()}
        self._drives = [{self._driving(row)} for row in range(len(navigator))]

    def set_off(self, rows: set[int]) -> None:
        """A body can set these off."""
        pending = [row for row in rows if self._try(row, 0, set_off=True)]
        while pending:
            for row in self.world.wiring.signals[pending.pop()]:
                drives = [self._drives[source] for source in self.world.wiring.sources(row)]
                fewest, most = sum(map(min, drives)), sum(map(max, drives))
                next_fewest = min(fewest + 1, most)  # an xor tells it apart
                for inputs in sorted({fewest, next_fewest, most}):
                    if self._try(row, inputs):
                        pending.append(row)
        restore(self.world, self._start)

    def _try(self, row: int, inputs: int, *, set_off: bool = False) -> bool:
        """Have its rules answer, and say whether its wires then do something new."""
        at, rules = self.world.at, self.world.rules[row]
        restore(self.world, self._start)
        at.inputs[row], at.due[row] = inputs, 0
        at.active[row] = set_off or (inputs > 0 and at.powered[row])
        self.navigator[row].prime()
        rules.switch()
        if at.due[row]:
            rules.wake()
        at.drives[row] |= set_off
        self.features[row].add(self.navigator[row].feature())
        self.ever_on.update([row] * self.navigator[row].on())
        self.active.update([row] * at.active[row])
        new = self._driving(row) not in self._drives[row]
        self._drives[row].add(self._driving(row))
        return new

    def _driving(self, row: int) -> bool:
        at, relays = self.world.at, self.world.rules[row].relays
        return bool(at.powered[row] and (at.drives[row] or (relays and at.active[row])))


class FloodFill:
    def __init__(self, stage: Stage) -> None:
        self.world = load(stage)
        self.grid = TileGrid(self.world.cells)
        self.stride, self._ways = self.grid.stride, Ways(self.grid, ON_FOOT)
        self.navigator = Navigator(self.world)
        self.unhacked, self.gait = Unhacked(self.navigator), self.navigator[self.world.hero].gait
        self._run_ups = self._slides()
        self.crate_tiles: set[int] = set()  # where crates can be pushed to
        self.came_from: dict[int, int | None] = {}  # for each tile that he can pass through
        self._set_off: set[int] = set()
        while True:
            self._lay_out()
            self._fill()
            known = self._set_off, len(self.crate_tiles)
            self._roll_crates()
            self._set_off = self._touched()
            if known == (self._set_off, len(self.crate_tiles)):
                break
            self.unhacked.set_off(self._set_off)

    def way_out(self) -> list[Spot]:
        """The tiles that a way to the exit takes off from, or nothing if there is none."""
        if not self._set_off.issuperset(self.world.loot.tolist()):
            return []
        exits = (row for row in self.world.exits if row in self.unhacked.ever_on)
        tiles = [tile for row in exits for tile in covered(self.grid, self.world.box(row))]
        node, way = next((tile for tile in tiles if tile in self.came_from), None), []
        while node is not None:
            x, y = self.grid.corner(node)
            way.append((x // TILE, y // TILE))
            node = self.came_from[node]
        return way[::-1]

    def _slides(self) -> dict[int, int]:
        """For each tile that a slide down a ramp crosses faster than a run, its speed there."""
        hero, shapes, found = self.navigator[self.world.hero], self.grid.shapes, dict[int, int]()
        for node in np.isin(np.asarray(shapes), RAMPS).nonzero()[0].tolist():
            way = 1 if shapes[node] == RAMP_LEFT else -1
            if shapes[node - way - self.stride] == shapes[node]:
                continue  # it is not the top
            speed = hero.slid(0, 1)
            while speed > self.gait.pace:
                found[node] = max(speed, found.get(node, 0))
                walks = (to for to, kind, _ in self._ways.leaving(node) if kind == WALK)
                ahead = [to for to in walks if (to - node - way) % self.stride == 0]
                if not ahead:
                    break
                node = ahead[0]
                speed = hero.slid(speed, {RAMP_LEFT: way, RAMP: -way}.get(shapes[node], 0))
        return found

    def _foot(self, row: int) -> int:
        return self.grid.node(self.world.things[row].x, self.world.things[row].y)

    def _touched(self) -> set[int]:
        """The rows that he, a crate that he can push, or a patrol can set off."""
        placed = [self.navigator[row] for row in self.world.rows(ALIVE).tolist()]
        patrolled = {tile for one in placed for tile in one.patrol()}
        places = {HEROES: set(self.came_from), CRATES: self.crate_tiles, ENEMIES: patrolled}
        found = set()
        for one in placed:
            groups, box = one.sensor()
            reached = (tiles for group, tiles in places.items() if group & groups)
            if any(not tiles.isdisjoint(covered(self.grid, box)) for tiles in reached):
                found.add(one.row)
        return found

    def _roll_crates(self) -> None:
        """Note where crates can end up."""
        world, seen = self.world, set()
        let_out = {child for row in self.unhacked.active for child in world.pools.get(row, ())}
        crates = (row for row, rules in enumerate(world.rules) if rules.group == CRATES)
        pending = [self._foot(row) for row in crates if world.at.flags[row] or row in let_out]
        while pending:
            node = pending.pop()
            if node in seen or not self._open(node) or self.grid.shapes[node] == LINTEL:
                continue
            seen.add(node)
            if self._open(node + self.stride) and self.grid.shapes[node + self.stride] != ONE_WAY:
                pending.append(node + self.stride)
            if node in self._water:
                pending += {node - self.stride} & self._water
            if self._held_up(node) or node in self._water:
                self.crate_tiles.add(node)
                pending += [node + way for way in (-1, 1) if node - way in self.came_from]

    def _lay_out(self) -> None:
        """What helps him need only be possible; what hinders him must be certain."""
        grid, rows = self.grid, zip(self.world.rules, self.unhacked.features, strict=True)
        choices = [some for rules, some in rows if rules.group != CRATES]  # those are rolled
        possible = Layout(self.gait, tuple(one for some in choices for one in some if one))
        certain = Layout(self.gait, tuple(one for one, *rest in choices if one and not rest))
        self._bouncers, self._ports = possible.bouncers(grid), possible.ports(grid)
        self._winds, self._gales = possible.winds(grid), certain.winds(grid)
        tops = self.crate_tiles.union(*(covered(grid, wall.box) for wall in possible.every(Wall)))
        for deck in possible.every(Deck):
            tops.update(grid.node(x + n, y) for x, y in deck.track for n in range(deck.width))
        self._floors = {tile - self.stride for tile in tops}
        self._water = possible.water(grid)
        walls = (wall.box for wall in certain.every(Wall) if not wall.crumbles)
        self._walls = {tile for box in walls for tile in covered(grid, box)}
        for _, box in certain.every(Hazard):
            level = box[2] - box[0] > box[3] - box[1]  # he can crawl under those
            self._walls.update(t for t in covered(grid, box) if not (level and self._held_up(t)))

    def _open(self, node: int) -> bool:
        return self._ways.passable(node) and node not in self._walls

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
                rests |= node in self._water
                sends_on = (self._winds[UPWARD], self._bouncers, self._ports)
                if node not in launched and (rests or any(node in tiles for tiles in sends_on)):
                    launched.add(node)
                    pending.append(node)

    def _flight(self, launch: int) -> set[int]:
        """Every tile of every jump from here: up and across, and then down and across."""
        stride, shapes, bouncer = self.stride, self.grid.shapes, self._bouncers.get(launch)
        speed = bouncer.held_speed if bouncer else self.gait.jump_speed
        gait = self.gait._replace(pace=self._run_ups.get(launch, self.gait.pace))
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
                    unaided = node not in self._winds[way, 0]
                    steps.append((node + way, rising, across + unaided, down))
            for to, up, travelled, depth in steps:
                better = travelled < least.get((to, up), travelled + 1)
                if better and travelled <= span(gait, speed, depth) and self._open(to):
                    least[to, up] = travelled
                    pending.append((to, up, travelled, depth))
        return {node for node, _ in least}
