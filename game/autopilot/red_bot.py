"""A player who does not think: it walks with the autopilot, and hacks the nearest red thing.

It takes the exit when it can, picks up keys and loot as it would any red thing, and never takes a
hack back. A level that it clears needs no plan.
"""

from collections import Counter
from math import inf

from game.autopilot.explore import Explorer, Promise, Situation
from game.autopilot.imagining import imagining
from game.autopilot.route import Step
from game.autopilot.search import EXIT
from game.engine.columns import TARGET
from game.engine.hacking import refusal_for
from game.engine.snapshot import restore
from game.engine.world import CLEARED
from game.formats.model import Stage

EFFORT = 36_000  # ticks simulated in all
PAUSE = Step(wait=240)
MOST_TRIES = 3  # of a hack that wears off, or that it fails to get to


class RedBot(Explorer):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._effort = EFFORT
        self.done: list[Step] = []
        self._tries = Counter[Step]()

    @property
    def spent(self) -> bool:
        return self._effort <= 0

    def clears(self) -> bool:
        now: Situation | None = Situation(self.replay.start, [])
        while now and now.moment.state.status.outcome != CLEARED:
            now = self._next(now)
        return now is not None

    def _next(self, now: Situation) -> Situation | None:
        restore(self.world, now.moment.state)
        for step in self._nearest_first():
            if self.spent:
                break
            self._tries[step] += step is not EXIT
            if after := self._follow(now, (step,), Promise.UNKNOWN, -1):
                self.done.append(step)
                return after
        return None

    def _nearest_first(self) -> list[Step]:
        """With no way open to anything, it waits, and then tries ways that might open."""
        world, graph, hopeful = (
            self.world,
            self.heuristic.graph(),
            self.heuristic.graph(hopeful=True),
        )
        red = (row for row in world.rows(TARGET).tolist() if self._is_red(row))
        wanted = (one.row for one in self.hands.navigator if one.errand() == "collect")
        steps = [Step(hack=self._name(row)) for row in red]
        steps += [Step(collect=self._name(row)) for row in wanted]
        ranks: dict[Step, tuple[float, ...]] = {PAUSE: (1,)}
        for step in steps + [EXIT] * (not world.loot_left):
            tries = self._tries[step]
            if (distance := self._distance(graph, step)) < inf:
                ranks[step] = 0, tries, step is not EXIT, distance
            elif (distance := self._distance(hopeful, step)) < inf:
                ranks[step] = 2, distance
        hopes = sorted((step for step in ranks if ranks[step][0] == 2), key=ranks.__getitem__)
        near = sorted((step for step in ranks if ranks[step][0] == 0), key=ranks.__getitem__)
        fresh = [step for step in near if self._tries[step] < MOST_TRIES]
        return [*fresh, *hopes[:2], *[PAUSE] * (self.done[-2:] != [PAUSE] * 2)]

    def _is_red(self, row: int) -> bool:
        """Unhacked and willing. It leaves alone what would take over its buttons."""
        world = self.world
        if world.at.hacked[row] or world.rules[row].grapples or refusal_for(world, world.hero, row):
            return False
        with imagining(world, row):
            return world.steered == world.hero
