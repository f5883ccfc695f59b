"""Where the player can stand in one layout, and the connections between those places.

A node is a tile's index in the grid. Sets of tiles are the bits of one integer, so that an arc is
tested against all the terrain that it sweeps in a single `&`.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.autopilot import arcs
from game.autopilot.arcs import DOWN, OVER_THE_EDGE, Launch, Style, Window, window_origin
from game.autopilot.beams import beams_from
from game.autopilot.layout import UPWARD, Deck, Grapple, Hazard, Layout, Wall, covered
from game.engine.grid import FLOORS, LINTEL, MARGIN, ONE_WAY, RAMPS, SOLID, TileGrid
from game.engine.nav.connections import CLIMB, WALK, Mobility, Ways
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.formats.tilemap import Tile

ON_FOOT = Mobility(walk=9, climb=13, low=True, swims=True)
CRAWLER = Mobility(walk=12, low=True, armoured=True)
RISE_TICKS = 7  # up a tile of a draught
SWIM_TICKS = 12
ZIPPING = 20  # what it costs to take an anchor, besides the time
DARING = 70  # and to count on a long flight from it
FLING_LIFT, FLING_WIND = 400, 500
DIVING = 150  # what it costs to fall against a draught, which seldom works
FIDGETING = 4
AWKWARD_BOARDING = 25  # what it costs to catch a deck on the move

Way = Enum("Way", ["WALK", "CLIMB", "FLIGHT", "DROP_THROUGH", "RISE", "RIDE", "SWIM", "ZIP"])


class Edge(NamedTuple):
    to: int
    way: Way
    cost: int  # ticks, and effort
    aim: int  # the tile to head for: `to`, unless that is beyond a port or a high bounce
    style: Style = Style()
    effort: int = 0


class NavGraph:
    def __init__(self, world: World, layout: Layout) -> None:
        self.layout, self.crawling = layout, layout.gait.crawling
        self.grid = grid = TileGrid(world.cells)
        self.jump = Launch(layout.gait, "hop" if self.crawling else "jump", layout.gait.jump_speed)
        self.stride, self._origin = grid.stride, window_origin(grid.stride)
        # A bouncer met with Jump held is a node of its own, this far past its tile.
        self.high = len(grid.tiles)
        for wall in layout.every(Wall):
            grid.block(wall.box, 1)
        self.ways = Ways(grid, CRAWLER if self.crawling else ON_FOOT)
        self.bouncers, self.ports = layout.bouncers(grid), layout.ports(grid)
        hazards = () if self.crawling else layout.every(Hazard)
        self.hazards = {node for hazard in hazards for node in covered(grid, hazard.box)}
        self.winds = layout.winds(grid)
        # A body is blown until its feet are clear, which puts them in the tile above.
        self.updraft = self.winds[UPWARD].copy()
        for node, speed in self.winds[UPWARD].items():
            if self.ways.passable(crest := node - self.stride) and not self.ways.footing(crest):
                self.updraft.setdefault(crest, speed)

        shapes, tiles = np.asarray(grid.shapes), grid.flat_tiles
        held_up = np.roll(np.isin(shapes, FLOORS), -self.stride)
        maybe = (shapes != SOLID) & (held_up | np.isin(shapes, RAMPS))
        maybe[: (MARGIN - 1) * self.stride] = False
        self.water = set(filter(self._clear, layout.water(grid)))
        self.ground = set(filter(self.ways.footing, maybe.nonzero()[0].tolist()))
        self.ground -= self.hazards | self.water
        # An anchor, as it lets go of him, is a node too: twice `high` past its tile.
        anchors = () if self.crawling else layout.every(Grapple)
        self.anchors = {grid.node(*one.spot) + 2 * self.high: one for one in anchors}
        ladders = [] if self.crawling else (tiles == Tile.LADDER).nonzero()[0].tolist()
        self.ladders = set[int](ladders) - self.hazards
        self.decks: dict[int, int] = {}  # the row of the deck that passes under each node
        self._rides: dict[int, list[Edge]] = {}
        self._boarding: dict[int, int | None] = {}
        for deck in layout.every(Deck):
            self._lay_track(deck)
        self.nodes = self.ground.union(self.ladders, self.bouncers, self.updraft, self.decks)
        self.nodes |= self.water

        lethal = [Tile.LAVA] if self.crawling else [Tile.LAVA, Tile.SPIKES]
        doorways = [node - up for node in self.ports for up in (0, self.stride)]
        self._masks = Window(
            self._mask(np.isin(shapes, (SOLID, LINTEL)).nonzero()[0]),
            self._mask([*np.isin(tiles, lethal).nonzero()[0], *self.hazards, *doorways]),
            self._mask([*np.isin(shapes, (ONE_WAY, *RAMPS)).nonzero()[0], *self.water]),
            self._mask(self.nodes - set(filter(self._submerged, self.water))),
            self._mask(self.winds[1, 0]),
            self._mask(self.winds[-1, 0]),
        )
        self._draughts = self._mask(self.winds[UPWARD])
        self._edges: dict[int, list[Edge]] = {}

    def leaving(self, node: int) -> list[Edge]:
        if node not in self._edges:
            self._edges[node] = [*self._steps(node), *self.flights(node)]
        return self._edges[node]

    def reachable(self, starts: Iterable[int]) -> set[int]:
        found, fresh = set[int](), [*starts]
        while fresh:
            if (node := fresh.pop()) not in found:
                found.add(node)
                fresh += [edge.to for edge in self.leaving(node)]
        return found

    def leading_to(self, ends: set[int], among: set[int]) -> set[int]:
        """Those of some nodes that have a way to one of the ends, through each other."""
        sources: dict[int, list[int]] = {}
        for node in among:
            for edge in self.leaving(node):
                sources.setdefault(edge.to, []).append(node)
        found, fresh = set[int](), [*ends & among]
        while fresh:
            if (node := fresh.pop()) not in found:
                found.add(node)
                fresh += sources.get(node, ())
        return found

    def distances(self, seeds: dict[int, int]) -> dict[int, int]:
        """The cost from every node that has a way to a seed, given the cost on from each seed."""
        found: dict[int, int] = {}
        frontier = sorted((cost, node) for node, cost in seeds.items())
        while frontier:
            cost, node = heappop(frontier)
            if node not in found:
                found[node] = cost
                for source, more in self._arriving.get(node, ()):
                    if source not in found:
                        heappush(frontier, (cost + more, source))
        return found

    def flights(
        self, node: int, through: int | None = None, launches: tuple[Launch, ...] = ()
    ) -> Iterator[Edge]:
        """Jumps, drops, bounces and zips; with `through`, only those that sweep that tile."""
        yield from self.zips(node, through)
        tile, near = node % self.high, arcs.sweepable(self.stride)
        window = Window(*(mask >> tile & near for mask in self._masks))
        draughts = self._draughts >> tile & near
        needed = 0 if through is None else 1 << self._origin + through - tile
        for launch in launches or self._launches(node):
            for offset, arc in arcs.clear_arcs(launch, window, needed, self.stride):
                to = tile + offset
                same_deck = to in self.decks and self.decks[to] == self.decks.get(tile)
                if (to != tile and not (same_deck and to not in self.ground)) or needed:
                    dives = arc.floors & draughts & ~(1 << self._origin + offset)
                    effort = arc.effort + DARING * (launch.how == "fling")
                    cost = arc.ticks + effort + DIVING * bool(dives)
                    yield from self._arrive(Edge(to, Way.FLIGHT, cost, to, arc.style, effort))

    def zips(self, node: int, through: int | None = None) -> Iterator[Edge]:
        if not self.anchors or node % self.high in self.bouncers:
            return
        anchors, tile = [*self.anchors.values()], node % self.high
        for beam in beams_from(self.grid, tile, anchors, self._clear, node in self.ground):
            if through is None or through in beam.tiles:
                aim, style = self.grid.node(*beam.anchor.spot), Style(hold=beam.jumps)
                yield Edge(aim + 2 * self.high, Way.ZIP, beam.ticks + ZIPPING, aim, style, ZIPPING)

    def _clear(self, tile: int) -> bool:
        return self.ways.passable(tile) and tile not in self.hazards

    def _submerged(self, tile: int) -> bool:
        return tile - self.stride in self.water or not self.ways.passable(tile - self.stride)

    def _launches(self, node: int) -> list[Launch]:
        gait = self.layout.gait
        if anchor := self.anchors.get(node):
            far = Launch(gait, "fling", anchor.vault + FLING_LIFT, FLING_WIND)
            return [Launch(gait, "throw"), Launch(gait, "vault", anchor.vault), far]
        if node in self.water:
            leaps = not (self.crawling or self._submerged(node))
            return [Launch(gait, "ladder", gait.jump_speed)] * leaps
        if bouncer := self.bouncers.get(node % self.high):
            speed = bouncer.held_speed if node >= self.high else bouncer.speed
            return [Launch(gait, "throw", speed)]
        if node in self.updraft:
            deep = node - self.stride in self.winds[UPWARD]
            crest = Launch(gait, "updraft", self.updraft[node])
            return [crest._replace(how="draught"), crest] if deep else [crest]
        if not (self.crawling or node in self.ground or node in self.decks):
            leap = Launch(gait, "ladder", gait.jump_speed)
            return [leap] * (node in self.ladders) + [Launch(gait, "throw")]
        near = [node + x - y * self.stride for x in (-1, 0, 1) for y in range(4)]
        wind = max(self.winds[way, 0].get(tile, 0) for way in (-1, 1) for tile in near)
        blown = [Launch(gait, "tailwind", gait.jump_speed, wind)] * bool(wind and not self.crawling)
        return [self.jump, Launch(gait, "drop"), *blown]

    def _steps(self, node: int) -> Iterator[Edge]:
        """Every connection that is not an arc."""
        ways, below = self.ways, node + self.stride
        if node >= self.high or node in self.bouncers:
            return
        if node in self.updraft:
            if (above := node - self.stride) in self.updraft:
                yield Edge(above, Way.RISE, RISE_TICKS, above)
            for beside in self.updraft.keys() & {node - 1, node + 1}:
                yield Edge(beside, Way.WALK, 2 * RISE_TICKS, beside)
            return
        if node in self.water:
            yield from self._strokes(node)
            return
        yield from self._rides.get(node, ())
        connections = {to: kind for to, kind, _ in ways.leaving(node)}
        for way in (-1, 1):
            if node + way in self.nodes:
                connections.setdefault(node + way, WALK)
            elif to := self._plain_fall(node, way):
                cost = 20 + 3 * (to - node) // self.stride
                yield from self._arrive(Edge(to, Way.FLIGHT, cost, to, Style(OVER_THE_EDGE)))
        for to, kind in connections.items():
            if to not in self.nodes or to in self.winds.get((node - to, 0), ()):
                continue
            if kind == CLIMB and (node in self.ladders or to in self.ladders):
                yield Edge(to, Way.CLIMB, ways.mobility.climb, to)
            elif kind == WALK and node in self._rides and to not in self.ground:
                pace = self._rides[node][0].cost + FIDGETING  # so that he rides standing still
                yield from self._arrive(Edge(to, Way.WALK, pace, to, effort=pace))
            elif kind == WALK:
                on_rungs = to in self.ladders and to not in self.ground
                slow = on_rungs or self.grid.shapes[to] == LINTEL
                yield from self._arrive(Edge(to, Way.WALK, ways.mobility.walk * (1 + slow), to))
        one_way = self.grid.shapes[below] == ONE_WAY and below not in self.ladders
        if one_way and not self.crawling and (to := self._landing(below)):
            yield from self._arrive(Edge(to, Way.DROP_THROUGH, 24 + (to - node) // self.stride, to))

    def _strokes(self, node: int) -> Iterator[Edge]:
        for to in (node - 1, node + 1, node - self.stride, node + self.stride):
            if to in self.water:
                yield from self._arrive(Edge(to, Way.SWIM, SWIM_TICKS, to))
        for to, kind, cost in self.ways.leaving(node):  # out by a ramp or a ladder
            if to in self.nodes and to not in self.water:
                yield Edge(to, Way.CLIMB if kind == CLIMB else Way.WALK, cost, to)

    def _landing(self, node: int) -> int | None:
        while self.ways.passable(node) and node not in self.hazards:
            if any(node in some for some in (self.ground, self.updraft, self.bouncers, self.water)):
                return node
            node += self.stride
        return None

    def _plain_fall(self, node: int, way: int) -> int | None:
        """Off a ledge, where no arc would do: it is too deep, or it starts in a vent."""
        to = self._landing(node + way)
        cramped = LINTEL in (self.grid.shapes[node], self.grid.shapes[node + way])
        return to if to and (cramped or to - node > DOWN * self.stride) else None

    def _arrive(self, edge: Edge) -> Iterator[Edge]:
        to = edge.to
        if to in self.ports:
            yield edge._replace(to=self.ports[to])
        elif to in self.bouncers:
            yield edge
            if edge.way is Way.FLIGHT and not self.crawling:
                yield edge._replace(to=to + self.high)
        elif to in self.ground or to not in self.decks:
            yield edge
        elif (extra := self._boarding[to]) is not None:
            extra *= edge.way is Way.FLIGHT
            yield edge._replace(cost=edge.cost + extra, effort=edge.effort + extra)

    def _lay_track(self, deck: Deck) -> None:
        grid = self.grid

        def aboard(x: int, y: int) -> list[int | None]:
            """For each tile of it, the node above, if there is room."""
            columns, inside = range(x, x + deck.width), 0 <= y <= grid.height
            nodes = ((grid.node(at, y - 1), inside and 0 <= at < grid.width) for at in columns)
            return [node if fits and self.ways.passable(node) else None for node, fits in nodes]

        for spot in deck.track:
            for node in filter(None, aboard(*spot)):
                self.decks[node] = deck.row
                self._boarding.setdefault(node, None if deck.only_at_ends else AWKWARD_BOARDING)
                if spot in deck.ends:
                    self._boarding[node] = 0
        for spot, onward in pairwise(deck.track):
            for source, to in zip(aboard(*spot), aboard(*onward), strict=True):
                if source and to:
                    ride = Edge(to, Way.RIDE, TILE * SECOND // deck.speed, to)
                    self._rides.setdefault(source, []).append(ride)

    @cached_property
    def _arriving(self) -> dict[int, list[tuple[int, int]]]:
        arriving: dict[int, list[tuple[int, int]]] = {}
        bounces = [tile + self.high for tile in sorted(self.bouncers)]
        for node in (*sorted(self.nodes), *bounces, *self.anchors):
            for edge in self.leaving(node):
                arriving.setdefault(edge.to, []).append((node, edge.cost))
        return arriving

    def _mask(self, nodes: Iterable[int]) -> int:
        bits = np.zeros(self.high, bool)
        bits[list(nodes)] = True
        return int.from_bytes(np.packbits(bits, bitorder="little"), "little") << self._origin
