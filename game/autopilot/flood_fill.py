"""A flood fill of everywhere that a hero with more than his real reach could get without hacking.

It works on whole tiles and ignores enemies and time, so it errs toward finding a way.
"""

from collections import deque
from functools import cache

from game.autopilot.arcs import FULL_HOLD, Gait, descents
from game.autopilot.layout import UPWARD, Deck, Hazard, Layout, Spot, Wall, covered
from game.autopilot.navigation import Navigator
from game.autopilot.unhacked import Unhacked
from game.engine.build import load
from game.engine.columns import ALIVE, CRATES, ENEMIES, HEROES
from game.engine.grid import FLOORS, LINTEL, MARGIN, ONE_WAY, RAMPS, SOLID, TileGrid
from game.engine.units import PIXEL
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.thing import Exit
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


class FloodFill:
    def __init__(self, stage: Stage) -> None:
        self.world = load(stage)
        self.grid = TileGrid(self.world.cells)
        self.stride = self.grid.stride
        self.navigator = Navigator(self.world)
        self.unhacked, self.gait = Unhacked(self.navigator), self.navigator[self.world.hero].gait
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
        exit_ = next(one.row for one in self.navigator if isinstance(one.thing, Exit))
        tiles = covered(self.grid, self.world.box(exit_))
        node, way = next((tile for tile in tiles if tile in self.came_from), None), []
        while node is not None:
            x, y = self.grid.corner(node)
            way.append((x // TILE, y // TILE))
            node = self.came_from[node]
        return way[::-1]

    def _foot(self, row: int) -> int:
        return self.grid.node(self.world.things[row].x, self.world.things[row].y)

    def _touched(self) -> set[int]:
        """The rows that he, a crate that he can push, or a patrol can set off."""
        placed = [self.navigator[row] for row in self.world.rows(ALIVE).tolist()]
        patrolled = {tile for one in placed for tile in one.patrol()}
        places = {HEROES: set(self.came_from), CRATES: self.crate_tiles, ENEMIES: patrolled}
        return {
            one.row
            for one in placed
            for groups, box in [one.sensor()]
            for group, tiles in places.items()
            if group & groups and not tiles.isdisjoint(covered(self.grid, box))
        }

    def _roll_crates(self) -> None:
        world = self.world
        let_out = {child for row in self.unhacked.active for child in world.pools.get(row, ())}
        for row, rules in enumerate(world.rules):
            if rules.group == CRATES and (world.at.flags[row] or row in let_out):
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
        walls = (wall.box for wall in certain.every(Wall) if not wall.crumbles)
        self._walls = {tile for box in walls for tile in covered(grid, box)}
        for _, box in certain.every(Hazard):
            level = box[2] - box[0] > box[3] - box[1]  # he can crawl under those
            self._walls.update(t for t in covered(grid, box) if not (level and self._held_up(t)))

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
                sends_on = (self._winds[UPWARD], self._bouncers, self._ports)
                if node not in launched and (rests or any(node in tiles for tiles in sends_on)):
                    launched.add(node)
                    pending.append(node)

    def _flight(self, launch: int) -> set[int]:
        """Every tile of every jump from here: up and across, and then down and across."""
        stride, shapes, bouncer = self.stride, self.grid.shapes, self._bouncers.get(launch)
        speed = bouncer.held_speed if bouncer else self.gait.jump_speed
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
                if better and travelled <= span(self.gait, speed, depth) and self._open(to):
                    least[to, up] = travelled
                    pending.append((to, up, travelled, depth))
        return {node for node, _ in least}
