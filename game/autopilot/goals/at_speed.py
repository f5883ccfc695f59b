"""The goals that are stunts: a chain of anchors, and a slide."""

from collections.abc import Iterator
from functools import partial

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.late_replay import Take
from game.autopilot.moves import Hands
from game.autopilot.names import name_of, rows_named
from game.autopilot.nav_graph import NavGraph
from game.autopilot.route import Step
from game.autopilot.stunts import Timing, released, slide_to, zip_along
from game.engine.events import Happened
from game.engine.world import CLEARED
from game.formats.errors import StageError
from game.formats.fields import TILE

TIMINGS = (  # most natural first
    Timing(),
    Timing(jumps=True),
    Timing(jumps=True, patience=14),
    Timing(cuts=12),
    Timing(patience=10),
    Timing(jumps=True, patience=26),
)


class Zip(Goal):
    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        self._chain = [rows_named(self.world, name)[0] for name in step.zip or ()]
        self._rows, self._furthest = self._chain[:1], 0
        for row in self._chain:
            if not self.world.rules[row].grapples:
                raise StageError(f"{name_of(self.world, row)} is not an anchor")

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        hacked = [e.row for e in take.events if e.what is Happened.HACK] if take else []
        if hacked == self._chain[: len(hacked)]:
            self._furthest = max(self._furthest, len(hacked))
        over = released(self.hands) or self.world.status.outcome == CLEARED
        return hacked == self._chain and over

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        places = sorted(graph.nodes.union(graph.anchors))
        return {node: 0 for node in places if self._starts_at(graph, node)}

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if not self.hands.supported or self._starts_at(graph, node):
            for n, timing in enumerate(TIMINGS):
                yield Option(timing, 2 * n - 1, partial(zip_along, self.hands, self._chain, timing))

    def obstacle(self) -> str:
        missed = self._chain[self._furthest : self._furthest + 1]
        return f"he never had a line to {name_of(self.world, missed[0])}" if missed else ""

    def _starts_at(self, graph: NavGraph, node: int) -> bool:
        return any(graph.anchors[edge.to].row == self.row for edge in graph.zips(node))


class Slide(Goal):
    roams = False

    @property
    def _x(self) -> int:
        return (self.step.slide or 0) * TILE + TILE // 2

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return take is not None and any(abs(x - self._x) <= TILE // 2 for x, _ in take.trail)

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        yield Option("slide", -1, partial(slide_to, self.hands, self._x, bool(self.step.jump)))

    def obstacle(self) -> str:
        return "a slide keeps to the ground, and goes round nothing"
