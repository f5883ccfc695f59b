"""The goals that send something flying: a load, or the hero out of a launcher."""

from collections.abc import Iterator
from functools import partial

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.goals.in_place import Hack, can_hack
from game.autopilot.goals.travel import Go
from game.autopilot.late_replay import Take
from game.autopilot.moves import LONGEST_FLIGHT, Hands, Move, stay, toward, until
from game.autopilot.names import name_of, rows_named
from game.autopilot.nav_graph import Edge, NavGraph
from game.autopilot.navigation import CONDITIONS
from game.autopilot.route import Step
from game.autopilot.stunts import fling
from game.engine.columns import CRATES
from game.engine.events import Happened
from game.formats.errors import StageError
from game.formats.fields import SECOND
from game.formats.run import DOWN, LEFT, RIGHT, UP, Input

THROWS = {
    "left": LEFT, "right": RIGHT, "up": UP, "down": DOWN, "up_left": UP | LEFT,
    "up_right": UP | RIGHT,
}  # fmt: skip
DELAYS = range(0, 40, 4)  # ticks of flight, before a throw that has to hit
USUAL_RIDE = 4 * SECOND  # with the wait for its aim
LONGEST_SWING = 20 * SECOND


class Carry(Hack):
    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        if self.world.rules[self.row].group != CRATES:
            raise StageError(f"{name_of(self.world, self.row)} is not a crate or a canister")

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return self.at.load[self.world.steered] in self._rows

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if can_hack(self.world, self.row) and self.hands.supported:
            yield Option("carry", -1, self._draw_in)

    def starts_timer(self) -> bool:
        return False

    def _draw_in(self) -> Move:
        at, row = self.at, self.row
        yield from self.hands.hack(row, 0)
        yield from until(lambda: not (at.vx[row] or at.vy[row]), stay(0, 2 * SECOND))


class Throw(Goal):
    """From where he is, on the ground or in the air."""

    roams = False

    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, Step(wait=1))  # what follows "throw" names no thing
        self.step = step
        self._marks = rows_named(self.world, step.hits) if step.hits else []

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        events = take.events if take else ()
        thrown = any(event.what is Happened.HACK for event in events)
        hit = any(event.what is Happened.HIT and event.row in self._marks for event in events)
        return thrown and (hit or not self._marks)

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if self.at.load[self.world.steered]:
            for delay in DELAYS if self._marks and not self.hands.supported else DELAYS[:1]:
                yield Option(delay, delay / 4 - 1, partial(self._throw, delay))

    def obstacle(self) -> str:
        return "" if self.at.load[self.world.steered] else "he is carrying nothing"

    def _throw(self, delay: int) -> Move:
        world, at = self.world, self.at
        load = at.load[world.steered]

        def onward() -> Input:
            return Input(0 if self.hands.supported else toward(at.vx[world.steered]))

        def over() -> bool:
            hits = (event.row for event in world.events if event.what is Happened.HIT)
            return not at.tumbling[load] or any(row in self._marks for row in hits)

        for _ in range(delay):
            yield onward()
            if self.hands.supported:
                return  # it was meant to be thrown from the air
        yield Input(THROWS[self.step.throw or "down"], load)
        if self._marks:
            yield from until(over, (onward() for _ in range(LONGEST_FLIGHT)))


class Launch(Go):
    """Get into a launcher, and be fired. It ends where he lands, or in the next launcher."""

    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        if not self.navigation.launches:
            raise StageError(f"{name_of(self.world, self.row)} is not a launcher")

    @property
    def _inside(self) -> bool:
        return self.at.held_by[self.world.steered] == self.row

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        shot = self.navigation.launches, self.row, self.world.steered
        return take is not None and any((e.what, e.row, e.value) == shot for e in take.events)

    def mark(self) -> object:
        return super().mark(), self._inside

    def seeds(self, graph: NavGraph) -> dict[int, int] | None:  # type: ignore[override]
        return None if self._inside else super().seeds(graph)

    def remaining(self) -> float:
        return USUAL_RIDE

    def finishes(self, graph: NavGraph, node: int) -> list[Edge]:
        return super().finishes(graph, node) if not self._inside else []

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if self._inside:
            yield Option("fire", -2, partial(self._fire, leans=False))
            yield Option("fire and lean", -1, partial(self._fire, leans=True))
        elif node in self.tiles(graph):
            yield Option("nudge", 1, partial(self.hands.drift, self.world.centre(self.row)[0]))

    def _fire(self, *, leans: bool) -> Move:
        degrees = getattr(self.step, "aim", None)

        def ready() -> bool:
            return degrees is None or CONDITIONS["aim"][1](self.at, self.row, degrees)

        yield from stay(0, 6)
        yield from until(lambda: ready() or not self._inside, stay(0, LONGEST_SWING))
        if self._inside and not self.at.due[self.row] and can_hack(self.world, self.row):
            yield Input(0, self.row)
        if self._inside:
            yield from until(lambda: not self._inside, stay(0, LONGEST_SWING))
        flying = until(lambda: self.hands.supported, stay(0, LONGEST_FLIGHT))
        yield from fling(self.hands, 0) if leans else flying
