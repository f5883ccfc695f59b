"""What a step of a route asks for: when it is met, where to head, and any moves of its own."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from game.autopilot.late_replay import Take
from game.autopilot.moves import Hands, Move
from game.autopilot.names import rows_named, tile_of
from game.autopilot.nav_graph import Edge, NavGraph
from game.autopilot.navigation import Navigation
from game.autopilot.route import Step
from game.engine.columns import NOBODY
from game.formats import run


class Option(NamedTuple):
    """A move that could be tried."""

    name: object  # the same for the same move from the same place, at whatever time
    regret: float  # how much worse it looks than the best, in ticks
    move: Callable[[], Move]
    effort: float | None = 0  # added to its ticks; None for a wait, whose ticks hardly count
    lands: int | None = None  # the node that it should end on
    ticks: int = 0  # that it should take


class Goal:
    roams = True  # whether the graph's connections may be used
    sequel: "Goal | None" = None  # what has to be done before the timer that it starts runs out

    def __init__(self, hands: Hands, step: Step) -> None:
        self.hands, self.world, self.at, self.step = hands, hands.world, hands.at, step
        self.posture = run.DOWN if step.ducked else 0
        name = step.hack or getattr(step, step.verb)  # a `hold` may hack too
        self._rows = rows_named(self.world, name) if name and isinstance(name, str) else [NOBODY]

    @property
    def row(self) -> int:
        """Of several that share a name, the last that is in play."""
        return next((row for row in self._rows[::-1] if self.at.flags[row]), self._rows[0])

    @property
    def navigation(self) -> Navigation[Any]:
        return self.hands.navigator[self.row]

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        """`take` is the move just made, or None if the step has only begun, at tick `began`."""
        raise NotImplementedError

    def mark(self) -> object:
        """Changes whenever `seeds` would, on the same graph."""
        return tile_of(self.world, self.row)

    def seeds(self, graph: NavGraph) -> dict[int, int] | None:
        """The nodes to head for, and the cost on from each. None if anywhere will do."""
        return None

    def finishes(self, graph: NavGraph, node: int) -> list[Edge]:
        """The flights from a node that would meet it."""
        return []

    def remaining(self) -> float:
        """Cost that is left besides getting to a seed."""
        return 0

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        return iter(())

    def starts_timer(self) -> bool:
        return False

    def obstacle(self) -> str:
        """Why it cannot be met, if that is plain."""
        return ""
