"""Clears a stage with no route, by running errands until the graph shows a way to the exit.

An errand fetches a key or hacks something. Each is first imagined, so that those which open new
ground are tried first, and one that leads nowhere is taken back.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from math import inf
from typing import NamedTuple

from game.autopilot.goals import goal_for
from game.autopilot.heuristic import Heuristic
from game.autopilot.imagining import imagining
from game.autopilot.late_replay import LateReplay, Moment, whereabouts
from game.autopilot.layout import Deck
from game.autopilot.names import name_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.route import Step
from game.autopilot.search import EXIT, Search, StuckError
from game.engine.columns import TARGET
from game.engine.hacking import refusal
from game.engine.plugs import cable_reaches, fits
from game.engine.snapshot import capture, restore
from game.engine.systems.signals import propagate_signals
from game.engine.world import CLEARED
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import Input, Run, record

EFFORT = 24_000  # ticks simulated in all, on a stage of the usual size
USUAL_SIZE = 120 * 34
PATIENCE = 6_000
THOUGHT = 60  # ticks that imagining an errand is counted as


class Promise(IntEnum):
    """What an errand is expected to do, best first."""

    CLEARS = auto()
    GAINS = auto()
    OPENS = auto()
    UNKNOWN = auto()
    LONG_SHOT = auto()  # making for the exit, in case the way opens by itself
    UNDOES = auto()


class Errand(NamedTuple):
    promise: Promise
    distance: float
    steps: tuple[Step, ...]


class Situation(NamedTuple):
    moment: Moment
    inputs: list[Input]
    timed: "Timed | None" = None
    old_ground: frozenset[int] = frozenset()  # all that was within reach at some time before


class Timed(NamedTuple):
    """A hack that is wearing off. It can be planned again, with whatever has to beat its timer."""

    origin: Situation
    steps: tuple[Step, ...]


class Explorer:
    def __init__(self, stage: Stage) -> None:
        self.replay = LateReplay(stage, late=False)
        self.world = self.replay.world
        self.heuristic = Heuristic(self.world)
        self.hands = self.heuristic.hands
        self._effort = EFFORT * max(stage.width * stage.height // USUAL_SIZE, 1)
        self._known: set[object] = set()
        self._report = -1, "", list[Input]()

    def solve(self) -> Run:
        pending = [iter([Situation(self.replay.start, [])])]
        while pending and self._effort > 0:
            situation = next(pending[-1], None)
            if situation is None:
                pending.pop()
            elif situation.moment.state.status.outcome == CLEARED:
                return record(self.world.stage, situation.inputs)
            else:
                pending.append(self._onward(situation))
        raise StuckError(*self._report[1:])

    def _onward(self, situation: Situation) -> Iterator[Situation]:
        world = self.world
        restore(world, situation.moment.state)
        graph = self.heuristic.graph()
        ground = self._ground(graph)
        status = world.status
        gains = (
            status.keys,
            status.cells,
            status.trinkets,
            status.rewired,
            world.at.riding[world.hero],
        )
        key = graph, frozenset(ground), world.hacked.tobytes(), world.drives.tobytes(), gains
        if key in self._known:
            return
        self._known.add(key)
        # Taking loot is progress, even where it shuts some ground off.
        rank = len(ground) + (len(world.loot) - world.loot_left) * world.cells.size
        if rank > self._report[0]:
            self._report = rank, self._dead_end(graph, ground), situation.inputs
        old_ground = situation.old_ground | ground
        for errand in self._best_first(situation.moment, graph, old_ground):
            if errand.distance == inf or self._effort <= 0:
                continue
            if after := self._follow(situation, errand.steps, errand.promise, rank):
                yield after._replace(old_ground=old_ground)

    def _follow(
        self, situation: Situation, steps: tuple[Step, ...], promise: Promise, rank: int
    ) -> Situation | None:
        """From here or, failing that, from before the hack that is wearing off."""
        after = self._run(situation, steps, promise, rank)
        if not after and (timed := situation.timed):
            return self._run(timed.origin, timed.steps + steps, promise, rank)
        return after

    def _run(
        self, origin: Situation, steps: tuple[Step, ...], promise: Promise, rank: int
    ) -> Situation | None:
        search = Search(self.replay, self.heuristic, steps, unseen=False)
        patience = PATIENCE if promise <= Promise.OPENS and not origin.timed else PATIENCE // 3
        try:
            end = search.run(origin.moment, min(patience, self._effort))
        except StuckError as error:
            if promise is Promise.CLEARS and rank >= self._report[0]:
                self._report = rank, str(error), origin.inputs + error.inputs
            return None
        finally:
            self._effort -= search.simulated
        restore(self.world, end.moment.state)
        timed = Timed(origin, steps) if self.world.reset_at.any() else None
        if origin.timed and timed:
            timed = origin.timed._replace(steps=origin.timed.steps + steps)
        return Situation(end.moment, origin.inputs + end.inputs(), timed)

    def _ground(self, graph: NavGraph) -> set[int]:
        """Every node that the hero could get to."""
        start = self.hands.locate(graph)
        onward = (edge.to for edge in self.heuristic.edges(graph, start))
        return ({start} | graph.reachable(onward)) & graph.nodes

    def _distance(self, graph: NavGraph, step: Step) -> float:
        return self.heuristic.bearing_on(graph, goal_for(self.hands, step)).distance

    def _best_first(self, now: Moment, graph: NavGraph, ground: frozenset[int]) -> Iterator[Errand]:
        """Old hacks are many, so undoing them is imagined only when good errands have failed."""
        hacked, navigator = self.world.hacked.copy(), self.hands.navigator
        rows = [row for row in self.world.rows(TARGET).tolist() if navigator[row].worth_hacking]
        errands = list(self._errands(graph))
        errands += (e for row in rows if not hacked[row] for e in self._hacks(row, graph, ground))
        errands.sort(key=lambda errand: errand[:2])
        yield from (errand for errand in errands if errand.promise <= Promise.OPENS)
        restore(self.world, now.state)
        errands = [errand for errand in errands if errand.promise > Promise.OPENS]
        errands += (e for row in rows if hacked[row] for e in self._hacks(row, graph, ground))
        yield from sorted(errands, key=lambda errand: errand[:2])

    def _errands(self, graph: NavGraph) -> Iterator[Errand]:
        offers = [(one.row, verb) for one in self.hands.navigator if (verb := one.errand())]
        if not self.world.loot_left and not any(self.world.rules[row].trinket for row, _ in offers):
            distance = self._distance(graph, EXIT)
            yield Errand(Promise.CLEARS, distance, (EXIT,))
            if distance == inf:
                distance = self._distance(self.heuristic.graph(hopeful=True), EXIT)
                yield Errand(Promise.LONG_SHOT, distance, (EXIT,))
        for row, verb in offers:
            name, gains = self._name(row), verb == "collect"
            step = Step(collect=name) if gains else Step(go=name)
            promise = Promise.GAINS if gains else Promise.UNKNOWN
            yield Errand(promise, self._distance(graph, step), (step,))

    def _hacks(self, row: int, graph: NavGraph, ground: frozenset[int]) -> Iterator[Errand]:
        world, step = self.world, Step(hack=self._name(row))
        if self._effort <= 0 or refusal(world, row) or world.hacks_left == 0:
            return
        if (distance := self._distance(graph, step)) == inf:
            return
        if world.rules[row].has_plug:
            yield from self._rewirings(row, distance, ground)
            return
        self._effort -= THOUGHT
        keys, undoes = world.status.keys, world.at.hacked[row]
        with imagining(world, row):
            after = self.heuristic.graph()
            opens = world.status.keys != keys or bool(self._ground(after) - ground)
        promise = Promise.OPENS if opens else Promise.UNDOES if undoes else Promise.UNKNOWN
        for deck in sorted(set(after.layout.every(Deck)).difference(graph.layout.features)):
            board = Step(ride=self._name(deck.row))
            if deck.only_at_ends and self._distance(graph, board) < inf:
                yield Errand(promise, distance, (board, step))  # it would leave him behind
            if world.things[row].reset:  # it may take him back with it
                back = Step(wait=step.hack, until="unhacked")
                yield Errand(Promise.UNKNOWN, distance, (step, board, back))
        yield Errand(promise, distance, (step,))

    def _rewirings(self, jack: int, distance: float, ground: frozenset[int]) -> Iterator[Errand]:
        """Each is two hacks: the jack, and then something that takes its plug."""
        world, state = self.world, capture(self.world)
        for row in world.circuit.nonzero()[0].tolist():
            takes = fits(world, jack, row) and cable_reaches(world, jack, row)
            if takes and row not in world.wiring.wires[jack] and self._effort > 0:
                self._effort -= THOUGHT
                world.rules[jack].plug_into(row)
                propagate_signals(world)
                opens = bool(self._ground(self.heuristic.graph()) - ground)
                restore(world, state)
                steps = Step(hack=self._name(jack)), Step(hack=self._name(row))
                yield Errand(Promise.OPENS if opens else Promise.UNKNOWN, distance, steps)

    def _name(self, row: int) -> str:
        return self.world.things[row].id or name_of(self.world, row)

    def _dead_end(self, graph: NavGraph, ground: set[int]) -> str:
        world = self.world
        goal = graph.grid.node(world.stage.exit.x, world.stage.exit.y)
        hopeful = self.heuristic.graph(hopeful=True)
        field = self.heuristic.bearing_on(hopeful, goal_for(self.hands, EXIT)).field or {}
        if not ground:
            return f"stuck {whereabouts(world)}: there is nowhere to stand"
        if left := [row for row in world.loot.tolist() if not world.at.on[row]]:
            return f"found no way to {name_of(world, left[0])}, which every exit waits for"
        nearest = min(ground, key=lambda n: (field.get(n, inf), graph.ways.distance(n, goal), n))
        x, y = (pixels // TILE for pixels in graph.grid.corner(nearest))
        barrier = self.heuristic.barrier(*graph.grid.corner(nearest))
        cause = barrier if nearest in field else "no walk, jump, climb or ride leads on"
        return f"stuck at {x},{y}, the nearest to the exit that the hero can get: {cause}"


def explore(stage: Stage) -> Run:
    """Raises `StuckError`."""
    if stage.goal == "lockdown":
        raise StuckError('Lockdown needs a route with "orders"', [])
    return Explorer(stage).solve()
