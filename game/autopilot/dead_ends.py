"""Looks for a place, one mistake away from a solution, that only a restart gets the hero out of.

From each point of a solution he may walk anywhere, or first hack or set off one thing. He is
stranded if he can then get neither back nor onto any solution with the keys, cells and loot that it
had there, whatever he hacks, and cannot die either. It knows nothing of what a later puzzle needs,
so a crate in a corner or a robot left behind escapes it.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from game.autopilot.goals.in_place import vantage_points
from game.autopilot.heuristic import Heuristic
from game.autopilot.imagining import imagining, put_hero
from game.autopilot.layout import Wall, covered
from game.autopilot.names import name_of
from game.autopilot.nav_graph import NavGraph
from game.engine.build import load
from game.engine.columns import ALIVE, HEROES, TARGET, THINKS
from game.engine.hacking import refusal_for
from game.engine.plugs import inlets
from game.engine.snapshot import WorldState, capture, restore
from game.engine.systems.signals import propagate_signals
from game.engine.tick import tick
from game.engine.world import DEAD, World
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import JUMP, LEFT, RIGHT, Input

MOST_STATES = 40  # imagined in search of a way out; past that, there is taken to be one
FLAILS = (0, 12 * SECOND), (LEFT, 3 * SECOND), (RIGHT, 3 * SECOND)  # buttons, and for how long


class Holdings(NamedTuple):
    keys: int
    cells: int
    loot_left: int

    @classmethod
    def of(cls, world: World) -> "Holdings":
        return cls(world.status.keys, world.status.cells, world.loot_left)

    def covers(self, other: "Holdings") -> bool:
        has_keys = not other.keys & ~self.keys
        return has_keys and self.cells >= other.cells and self.loot_left <= other.loot_left


class Waypoint(NamedTuple):
    state: WorldState
    node: int
    holdings: Holdings
    walls: frozenset[Wall]


class DeadEnds:
    def __init__(self, stage: Stage, solutions: Sequence[Sequence[WorldState]]) -> None:
        self.world = load(stage)
        self.heuristic = Heuristic(self.world)
        self.navigator = self.heuristic.hands.navigator
        self._trails = [[*self._on_foot(states)] for states in solutions]
        self._vantages = cache(lambda graph, row: set(vantage_points(self.world, graph, row)))
        self._safe, self._behind = list[Waypoint](), list[Waypoint]()

    def first(self) -> str:
        """In words, or nothing if none is found."""
        for trail in self._trails:
            others = [point for other in self._trails if other is not trail for point in other]
            tried: dict[object, set[int]] = {}
            for n, point in enumerate(trail):
                restore(self.world, point.state)
                graph = self.heuristic.graph()
                known = tried.setdefault((graph, point.holdings), set())
                if point.node not in known:
                    known |= (ground := graph.reachable([point.node]))
                    self._safe, self._behind = trail[n:] + others, trail[:n]
                    if found := self._near(point, graph, ground):
                        return f"from tick {point.state.status.played}, {found}"
        return ""

    def _on_foot(self, states: Sequence[WorldState]) -> Iterator[Waypoint]:
        world, hands = self.world, self.heuristic.hands
        for state in states:
            restore(world, state)
            if hands.supported and world.steered == world.hero and not world.status.origin:
                yield Waypoint(
                    state, hands.locate(self.heuristic.graph()), Holdings.of(world), self._walls()
                )

    def _near(self, point: Waypoint, graph: NavGraph, ground: set[int]) -> str:
        mistakes = [("with no hack", point.state, {point.node}), *self._deeds(graph, ground)]
        for words, state, places in mistakes:
            restore(self.world, state)
            unchanged = state is not point.state and self.heuristic.graph() is graph
            if not unchanged and (node := self._stranded(state, places)):
                x, y = (pixels // TILE for pixels in graph.grid.corner(node))
                return f"{words}, he can be stranded at {x},{y}"
        return ""

    def _deeds(self, graph: NavGraph, ground: set[int]) -> list[tuple[str, WorldState, set[int]]]:
        """Each thing that he could hack or touch: the world afterwards, and where he is then."""
        world, before, deeds = self.world, capture(self.world), []
        jack = world.at.plug[world.hero]
        for row in {*world.rows(TARGET).tolist(), *(inlets(world, jack).tolist() if jack else ())}:
            plain = not (world.at.flags[row] & THINKS or world.rules[row].grapples)
            willing = plain and not refusal_for(world, world.hero, row)
            if willing and (places := self._vantages(graph, row) & ground):
                with imagining(world, row):
                    deeds.append((f"after hacking {name_of(world, row)}", capture(world), places))
        for row in world.rows(ALIVE).tolist():
            groups, box = self.navigator[row].sensor()
            touchy = self.navigator[row].touchy and groups & HEROES and not world.at.drives[row]
            if touchy and (places := ground.intersection(covered(graph.grid, box))):
                world.rules[row].touch(world.hero)
                propagate_signals(world)
                deeds.append((f"after touching {name_of(world, row)}", capture(world), places))
                restore(world, before)
        return deeds

    def _havens(self) -> set[int]:
        """An earlier point will do, unless something has shut since."""
        holdings, walls = Holdings.of(self.world), self._walls()
        points = self._safe + [point for point in self._behind if walls <= point.walls]
        return {point.node for point in points if holdings.covers(point.holdings)}

    def _walls(self) -> frozenset[Wall]:
        return frozenset(wall for wall in self.navigator.layout().every(Wall) if wall.row)

    def _stranded(self, state: WorldState, places: set[int]) -> int | None:
        graph = self.heuristic.graph()
        ground = graph.reachable(places & graph.nodes)
        lost = ground - graph.leading_to(self._havens(), ground)
        while spots := lost & graph.ground:
            node = max(spots)  # the lowest
            if not (self._thinks_a_way_out(state, node) or self._flails_out(state, graph, node)):
                return node
            lost -= graph.leading_to({node}, lost)
        return None

    def _thinks_a_way_out(self, state: WorldState, node: int) -> bool:
        world, pending, seen = self.world, deque([(state, {node})]), set[object]()
        while pending and len(seen) < MOST_STATES:
            state, places = pending.popleft()
            restore(world, state)
            graph = self.heuristic.graph()
            ground = graph.reachable(places)
            switches = world.hacked.tobytes(), world.drives.tobytes(), world.plug.tobytes()
            key = graph, frozenset(ground), Holdings.of(world), world.status.rewired, switches
            if key in seen:
                continue
            seen.add(key)
            if not ground.isdisjoint(self._havens()) or self._has_other_means(graph, ground):
                return True
            pending += ((after, places) for _, after, places in self._deeds(graph, ground))
        return bool(pending)

    def _has_other_means(self, graph: NavGraph, ground: set[int]) -> bool:
        """An exit, or help that the graph cannot foresee: a launcher, a double or a robot."""
        world = self.world
        doors = (one.row for one in self.navigator if one.launches or one.records)
        places = (covered(graph.grid, world.box(row)) for row in (*doors, *world.exits))
        robots = (self._vantages(graph, row) for row in world.rows(TARGET | THINKS).tolist())
        return any(not ground.isdisjoint(tiles) for tiles in chain(places, robots))

    def _flails_out(self, state: WorldState, graph: NavGraph, node: int) -> bool:
        """In the simulation, which knows of timers and death. That is no help at a checkpoint."""
        world, ground = self.world, graph.reachable([node])
        saves = (self.world.box(one.row) for one in self.navigator if one.checkpoint)
        death_helps = ground.isdisjoint(tile for box in saves for tile in covered(graph.grid, box))
        for buttons, ticks in FLAILS:
            restore(world, state)
            put_hero(world, *graph.grid.corner(node))
            for now in range(ticks):
                tick(world, Input(buttons | JUMP * bool(buttons and now % SECOND > SECOND // 2)))
            if world.status.outcome == DEAD:
                if death_helps:
                    return True
            elif self._thinks_a_way_out(capture(world), self.heuristic.hands.locate(graph)):
                return True
        return False
