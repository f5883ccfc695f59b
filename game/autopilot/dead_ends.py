"""Looks for a place, one mistake away from a solution, that only a restart gets the hero out of.

From each point of a solution he may walk anywhere, or first hack one thing, set one off, or park
the robot that he is steering. He is stranded if, whatever he hacks, he can then neither die nor get
to a *haven*: a point of a solution from which he could go on as it did. It does not know where a
crate is needed, so one in a corner escapes it.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from game.autopilot.goals.in_place import vantage_points
from game.autopilot.heuristic import Heuristic
from game.autopilot.imagining import imagining, put_body, put_hero
from game.autopilot.layout import covered
from game.autopilot.names import name_of, tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.trail import Holdings, Trail, Waypoint, walls_of
from game.engine.budget import Budget
from game.engine.build import load
from game.engine.columns import ALIVE, BODY, HEROES, RELAY, TARGET, THINKS
from game.engine.hacking import refusal_for
from game.engine.plugs import inlets
from game.engine.snapshot import WorldState, capture, restore
from game.engine.systems.devices import wake_timers
from game.engine.systems.signals import propagate_signals
from game.engine.tick import tick
from game.engine.world import DEAD, PLAYING
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import JUMP, LEFT, RIGHT, Input

MOST_STATES = 40  # imagined in search of a way out; past that, there is taken to be one
FLAILS = (0, 12 * SECOND), (LEFT, 3 * SECOND), (RIGHT, 3 * SECOND)  # buttons, and for how long
GATE_TICKS = 5  # for a signal to get through gates: fewer than a plate stays down for
PATIENCE, GLANCE_TICKS = 6 * SECOND, 15  # for what a hack has started, such as a belt of crates
DOORWAYS = 8  # tiles of ground that may come and go without making a mistake worth trying again
PARKING_TICKS = 12  # for the plate that a robot has left to rise


class Deed(NamedTuple):
    words: str
    state: WorldState  # afterwards
    places: set[int]  # where he may be then


class DeadEnds:
    def __init__(self, stage: Stage, solutions: Sequence[Sequence[WorldState]]) -> None:
        self.world = load(stage)
        self.heuristic = Heuristic(self.world)
        self.navigator = self.heuristic.hands.navigator
        self._trails = [Trail(self.heuristic, states) for states in solutions]
        self._allies = set[int]()  # the enemies that a solution hacks
        for state in chain(*solutions):
            restore(self.world, state)
            self._allies.update(row for row in self._robots() if self.world.at.hacked[row])
        self._known_vantages: dict[object, set[int]] = {}
        self._survived: dict[object, list[set[int]]] = {}  # for each mistake, the ground he had

    def first(self) -> str:
        """In words, or nothing if none is found."""
        return next(self.search(), "")

    def search(self) -> Iterator[str]:
        for trail in self._trails:
            tried: dict[object, set[int]] = {}
            for point in trail.points:
                restore(self.world, point.state)
                parked = {(row, tile) for row, tile in point.needed if row in point.moved}
                others = tile_of(self.world, self.world.hero) if point.robot else frozenset(parked)
                known = tried.setdefault((point.graph, point.holdings, others), set())
                if point.node not in known:
                    known |= (ground := point.graph.reachable([point.node]))
                    for found in self._near(point, ground):
                        yield f"from tick {point.state.status.played}, {found}"

    def _near(self, point: Waypoint, ground: set[int]) -> Iterator[str]:
        if point.robot:
            mistakes = [*self._parkings(point, ground)]
        else:
            mistakes = [Deed("with no hack", point.state, {point.node})]
            mistakes += self._deeds(point.graph, ground)
        for words, state, places in mistakes:
            restore(self.world, state)
            matters = state is point.state or self._is_new(point, ground, places)
            if matters and (node := self._stranded(point, state, places)):
                x, y = (pixels // TILE for pixels in point.graph.grid.corner(node))
                yield f"{words}, he can be stranded at {x},{y}"

    def _is_new(self, point: Waypoint, ground: set[int], places: set[int]) -> bool:
        """The mistake just made changed something, and he has not survived it with less ground."""
        changes = frozenset(self.navigator.layout().features) ^ {*point.graph.layout.features}
        holdings, robots = Holdings.of(self.world), self._tiles_of(point.moved)
        key = frozenset(changes), holdings, frozenset(robots.items()), frozenset(places)
        earlier = self._survived.setdefault(key, [])
        if any(len(then - ground) <= DOORWAYS for then in earlier):
            return False
        earlier.append(ground)
        return bool(changes or point.robot) or holdings != point.holdings

    def _tiles_of(self, rows: Iterable[int]) -> dict[int, tuple[int, int]]:
        return {row: tile_of(self.world, row) for row in rows}

    def _parkings(self, point: Waypoint, ground: set[int]) -> Iterator[Deed]:
        """The robot that he steers is left as far off as it can go, each way."""
        world, grid = self.world, point.graph.grid
        spots = sorted(grid.corner(node) for node in ground & point.graph.ground)
        by_height = sorted(spots, key=lambda spot: spot[1])
        for left, top in sorted({*spots[:1], *spots[-1:], *by_height[:1], *by_height[-1:]}):
            restore(world, point.state)
            put_body(world, point.robot, left, top)
            with imagining(world, point.robot):
                for _ in range(PARKING_TICKS):
                    tick(world, Input())
                if world.status.outcome == PLAYING and not world.at.riding[world.hero]:
                    words = f"after parking {name_of(world, point.robot)}"
                    place = self.heuristic.hands.locate(self.heuristic.graph())
                    yield Deed(f"{words} at {left // TILE},{top // TILE}", capture(world), {place})

    def _deeds(self, graph: NavGraph, ground: set[int]) -> list[Deed]:
        """Each thing that he could hack or touch."""
        world, before, deeds = self.world, capture(self.world), []
        jack = world.at.plug[world.hero]
        for row in {*world.rows(TARGET).tolist(), *(inlets(world, jack).tolist() if jack else ())}:
            flags = world.at.flags[row]
            plain = not flags & THINKS or (row in self._allies and not flags & BODY)
            plain &= not world.rules[row].grapples
            willing = plain and not refusal_for(world, world.hero, row)
            if willing and (places := self._vantages(graph, row) & ground):
                world.budget = Budget()
                with imagining(world, row):
                    deeds.append(self._settled(f"after hacking {name_of(world, row)}", places))
        for row in world.rows(ALIVE).tolist():
            groups, (left, top, right, bottom) = self.navigator[row].sensor()
            touchy = self.navigator[row].touchy and groups & HEROES and not world.at.drives[row]
            brushed = left - 1, top, right + 1, bottom  # from the next tile, too
            if touchy and (places := ground.intersection(covered(graph.grid, brushed))):
                world.budget = Budget()
                world.rules[row].touch(world.hero)
                propagate_signals(world)
                deeds.append(self._settled(f"after touching {name_of(world, row)}", places))
                restore(world, before)
        return deeds

    def _settled(self, words: str, places: set[int]) -> Deed:
        """Once the gates have answered."""
        world = self.world
        for _ in range(GATE_TICKS):
            if (world.due == world.status.tick + 1).any():
                world.status.tick += 1
                wake_timers(world)
                propagate_signals(world)
        return Deed(words, capture(world), places)

    def _vantages(self, graph: NavGraph, row: int) -> set[int]:
        """Only what is within reach of the row makes a difference."""
        world, (x, y) = self.world, self.world.centre(row)
        across, up = world.physics.reach_across, world.physics.reach_up
        box = x - across, y - up, x + across, y + up
        near = frozenset(graph.nodes.intersection(covered(graph.grid, box)))
        walls, relays = world.within(world.solid.nonzero()[0], *box), world.rows(RELAY)
        plug = world.at.plug[world.hero]
        key = row, tile_of(world, row), near, walls.tobytes(), relays.tobytes(), plug
        if key not in self._known_vantages:
            self._known_vantages[key] = set(vantage_points(self.world, graph, row))
        return self._known_vantages[key]

    def _robots(self, flags: int = 0) -> list[int]:
        return [*self.world.rows(TARGET | THINKS | flags).tolist()]

    def _has_haven(self, here: Waypoint, graph: NavGraph, ground: set[int]) -> bool:
        """There he has all that the solution had, finds his robots as it did, and can get as far.

        An earlier point will do only if nothing has shut since.
        """
        holdings, walls = Holdings.of(self.world), walls_of(self.navigator)
        robots = self._tiles_of(here.moved)
        return any(
            point.node in ground
            and holdings.covers(point.holdings)
            and (trail is not here.trail or point.number >= here.number or walls <= point.walls)
            and all(robots.get(row, tile) == tile for row, tile in point.needed)
            and (point.graph is graph or trail.furthest(point.number) in ground)
            for trail in self._trails
            for point in trail.on_foot
        )

    def _stranded(self, here: Waypoint, state: WorldState, places: set[int]) -> int | None:
        """Wherever he can go leads on to ground that he cannot walk out of, so that is tried."""
        graph = self.heuristic.graph()
        left = graph.reachable(_stepping_aside(graph, places) & graph.nodes)
        while spots := left & graph.ground:
            node = _bottom(graph, max(spots))
            if not (
                self._thinks_a_way_out(here, state, node)
                or self._flails_out(here, state, graph, node)
                or self._thinks_a_way_out(here, state, node, patient=True)
            ):
                return node
            left -= graph.leading_to({node}, left)
        return None

    def _thinks_a_way_out(
        self, here: Waypoint, state: WorldState, node: int, *, patient: bool = False
    ) -> bool:
        world, pending, seen = self.world, deque([Deed("", state, {node})]), set[object]()
        while pending and len(seen) < MOST_STATES:
            _, state, places = pending.popleft()
            restore(world, state)
            graph = self.heuristic.graph()
            ground = graph.reachable(_stepping_aside(graph, places))
            switches = world.hacked.tobytes(), world.drives.tobytes(), world.plug.tobytes()
            key = graph, frozenset(ground), Holdings.of(world), world.status.rewired, switches
            if key in seen:
                continue
            seen.add(key)
            if self._has_haven(here, graph, ground) or self._has_other_means(graph, ground):
                return True
            pending += self._deeds(graph, ground)
            if patient and (spots := ground & graph.ground):
                pending += self._openings(graph, min(spots))
        return bool(pending)

    def _openings(self, graph: NavGraph, node: int) -> Iterator[Deed]:
        """The first moment, if he waits, at which he can go somewhere new."""
        world, ground = self.world, graph.reachable([node])
        put_hero(world, *graph.grid.corner(node))
        for now in range(PATIENCE):
            tick(world, Input())
            if now % GLANCE_TICKS == 0 and self.heuristic.graph().reachable([node]) - ground:
                yield Deed("after waiting", capture(world), {node})
                return

    def _has_other_means(self, graph: NavGraph, ground: set[int]) -> bool:
        """An exit, or help that the graph cannot foresee: a launcher, a double or a robot."""
        world = self.world
        doors = (one.row for one in self.navigator if one.launches or one.records)
        rows = (*doors, *world.exits, *self._robots())
        places = (covered(graph.grid, world.box(row)) for row in rows)
        movers = self._allies.intersection(self._robots(BODY))
        allies = (self._vantages(graph, row) for row in movers)
        return any(not ground.isdisjoint(tiles) for tiles in chain(places, allies))

    def _flails_out(self, here: Waypoint, state: WorldState, graph: NavGraph, node: int) -> bool:
        """In the simulation, which knows of timers and death. That is no help at a checkpoint."""
        world, ground = self.world, graph.reachable([node])
        restore(world, state)
        saves = (world.box(one.row) for one in self.navigator if one.checkpoint and not one.on())
        death_helps = ground.isdisjoint(tile for box in saves for tile in covered(graph.grid, box))
        for buttons, ticks in FLAILS:
            restore(world, state)
            put_hero(world, *graph.grid.corner(node))
            for now in range(ticks):
                tick(world, Input(buttons | JUMP * bool(buttons and now % SECOND > SECOND // 2)))
            if world.status.outcome == DEAD:
                if death_helps:
                    return True
            elif self._thinks_a_way_out(here, capture(world), self.heuristic.hands.locate(graph)):
                return True
        return False


def _stepping_aside(graph: NavGraph, places: set[int]) -> set[int]:
    """A door waits for him to leave it, by either side."""
    doorways = (node for node in places if not graph.ways.passable(node))
    beside = {node + way for node in doorways for way in (-1, 1)}
    return places | (beside & graph.ground)


def _bottom(graph: NavGraph, node: int) -> int:
    """A place that he can get to from this one, and back to from any ground that it leads to."""
    ground = graph.reachable([node])
    beyond = (ground - graph.leading_to({node}, ground)) & graph.ground
    return _bottom(graph, max(beyond)) if beyond else node
