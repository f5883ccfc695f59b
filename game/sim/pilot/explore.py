"""Clears a stage with no route, by running errands until the chart shows a way to the exit.

An errand fetches a key or hacks something. Each is first imagined, so that those which open new
ground are tried first, and one that leads nowhere is taken back.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from game.sim.hacking import refusal
from game.sim.pilot.chart import Chart
from game.sim.pilot.goals import goal_for
from game.sim.pilot.guide import Guide
from game.sim.pilot.layout import rows_of
from game.sim.pilot.names import name_of
from game.sim.pilot.rehearsal import Moment, Rehearsal, whereabouts
from game.sim.pilot.route import Step
from game.sim.pilot.search import EXIT, Search, StuckError
from game.sim.snapshot import capture, restore
from game.sim.systems.signals import settle
from game.sim.world import TARGET, THINKS
from game.stage.fields import SECOND
from game.stage.model import Stage
from game.stage.run import Input, Run, record
from game.stage.things import Elevator, Key, Lamp, Plate, Trigger, Trinket

EFFORT = 30_000  # ticks simulated in all, on a stage of the usual size
USUAL_SIZE = 120 * 34
PATIENCE = 6_000
THOUGHT = 40  # ticks that imagining an errand is counted as


class Situation(NamedTuple):
    moment: Moment
    inputs: list[Input]
    done: tuple[Step, ...] = ()
    # A hack that wears off is planned again, together with whatever has to beat its timer.
    timed: "tuple[Situation, tuple[Step, ...]] | None" = None


class Explorer:
    def __init__(self, stage: Stage) -> None:
        self.rehearsal = Rehearsal(stage, late=False)
        self.world = self.rehearsal.world
        self.guide = Guide(self.world)
        self._effort = EFFORT * max(stage.width * stage.height // USUAL_SIZE, 1)
        self._known: set[object] = set()
        self._report = -1, "", list[Input]()

    def solve(self) -> Run:
        pending = [iter([Situation(self.rehearsal.start, [])])]
        while pending and self._effort > 0:
            situation = next(pending[-1], None)
            if situation is None:
                pending.pop()
            elif situation.done[-1:] == (EXIT,):
                return record(self.world.stage, situation.inputs)
            else:
                pending.append(self._onward(situation))
        raise StuckError(*self._report[1:])

    def _onward(self, situation: Situation) -> Iterator[Situation]:
        world = self.world
        restore(world, situation.moment.frame)
        chart = self.guide.chart()
        ground = self._ground(chart)
        status = world.status
        gains = status.keys, status.cells, status.trinkets
        key = chart, frozenset(ground), world.hacked.tobytes(), world.drives.tobytes(), gains
        if key in self._known:
            return
        self._known.add(key)
        if len(ground) > self._report[0]:
            self._report = len(ground), self._dead_end(chart, ground), situation.inputs
        for steps in self._errands(chart, ground):
            if self._effort > 0 and (after := self._run(situation, steps, len(ground))):
                yield after

    def _run(self, situation: Situation, steps: tuple[Step, ...], rank: int) -> Situation | None:
        origin, before = situation.timed or (situation, ())
        search = Search(self.rehearsal, self.guide, before + steps)
        try:
            end = search.run(origin.moment, min(PATIENCE, self._effort))
        except StuckError as error:
            if steps == (EXIT,) and rank >= self._report[0]:
                self._report = rank, str(error), origin.inputs + error.inputs
            return None
        finally:
            self._effort -= search.simulated
        restore(self.world, end.moment.frame)
        timed = (origin, before + steps) if self.world.reset_at.any() else None
        return Situation(end.moment, origin.inputs + end.inputs(), situation.done + steps, timed)

    def _ground(self, chart: Chart) -> set[int]:
        """Every node that the hero could get to."""
        start = self.guide.hands.locate(chart)
        found, fresh = {start}, [edge.to for edge in self.guide.edges(chart, start)]
        while fresh:
            if (node := fresh.pop()) not in found:
                found.add(node)
                fresh += [edge.to for edge in chart.leaving(node)]
        return found & chart.nodes

    def _distance(self, chart: Chart, step: Step) -> float:
        return self.guide.bearing_on(chart, goal_for(self.guide.hands, step)).distance

    def _errands(self, chart: Chart, ground: set[int]) -> list[tuple[Step, ...]]:
        """The most promising first."""
        world, at = self.world, self.world.at
        wanted = (Key, Trinket) if world.stage.goal == "trinkets" else (Key,)
        pickups = [row for row in rows_of(world, *wanted) if at.flags[row]]
        ready = not any(isinstance(world.things[row], Trinket) for row in pickups)
        ranked: list[tuple[int, float, tuple[Step, ...]]] = []
        if ready:
            ranked.append((0, self._distance(chart, EXIT), (EXIT,)))
            ranked.append((5, self._distance(self.guide.chart(hopeful=True), EXIT), (EXIT,)))
        for row in pickups:
            step = Step(collect=self._name(row))
            ranked.append((1, self._distance(chart, step), (step,)))
        for row in rows_of(world, Plate, Trigger):
            if not at.drives[row] and (step := Step(go=self._name(row))):
                ranked.append((4, self._distance(chart, step), (step,)))
        for row in world.rows(TARGET).tolist():
            if not (at.flags[row] & THINKS or isinstance(world.things[row], Lamp)):
                ranked += self._hacks(row, chart, ground)
        ranked.sort(key=lambda errand: errand[:2])
        return list(dict.fromkeys(steps for _, distance, steps in ranked if distance < inf))

    def _hacks(
        self, row: int, chart: Chart, ground: set[int]
    ) -> Iterator[tuple[int, float, tuple[Step, ...]]]:
        world, step = self.world, Step(hack=self._name(row))
        if refusal(world, row) or (distance := self._distance(chart, step)) == inf:
            return
        self._effort -= THOUGHT
        frame, undoes = capture(world), world.at.hacked[row]
        world.rules[row].hack()
        settle(world)
        after = self.guide.chart()
        helps = world.status.keys != frame.status.keys or bool(self._ground(after) - ground)
        moved = set(after.layout.lifts) - set(chart.layout.lifts)
        restore(world, frame)
        yield 2 if helps else 6 if undoes else 3, distance, (step,)
        for lift in sorted(moved):  # it may leave without him
            if isinstance(world.things[lift.row], Elevator):
                board = Step(ride=self._name(lift.row))
                yield 4, self._distance(chart, board), (board, step)
        if self.world.things[row].reset > SECOND and moved:  # or bring him back with it
            for lift in sorted(moved):
                yield (
                    4,
                    distance,
                    (step, Step(ride=self._name(lift.row)), Step(wait=step.hack, until="unhacked")),
                )

    def _name(self, row: int) -> str:
        thing = self.world.things[row]
        return thing.id or name_of(self.world, row)

    def _dead_end(self, chart: Chart, ground: set[int]) -> str:
        world, goal = self.world, chart.node(self.world.stage.exit.x, self.world.stage.exit.y)
        field = (
            self.guide.bearing_on(
                self.guide.chart(hopeful=True), goal_for(self.guide.hands, EXIT)
            ).field
            or {}
        )
        if not ground:
            return f"stuck {whereabouts(world)}: there is nowhere to stand"
        nearest = min(ground, key=lambda n: (field.get(n, inf), chart.ways.distance(n, goal), n))
        x, y = (pixels // 16 for pixels in chart.grid.corner(nearest))
        barrier = self.guide.barrier(*chart.grid.corner(nearest))
        cause = barrier if nearest in field else "no walk, jump, climb or ride leads on"
        return f"stuck at {x},{y}, the nearest to the exit that the hero can get: {cause}"


def explore(stage: Stage) -> Run:
    """Raises `StuckError`."""
    return Explorer(stage).solve()
