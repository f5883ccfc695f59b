"""Finds the inputs for a route: a best-first search whose moves are played in the simulation.

A move is played only when its turn comes, so on easy ground little is played that is not kept. All
the steps share one search, which lets a later step change how an earlier one was done.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate, count, pairwise
from math import inf
from typing import NamedTuple

from game.autopilot.defending import defend
from game.autopilot.goals import goal_for
from game.autopilot.goals.goal import Goal, Option
from game.autopilot.heuristic import STOPPING, Heuristic
from game.autopilot.late_replay import LateReplay, Mishap, Moment, Take
from game.autopilot.moves import BEAT
from game.autopilot.names import duration, name_of, tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.navigation import WARNINGS
from game.autopilot.route import Route, Step
from game.engine.build import load
from game.engine.columns import AWAKE, BUSY, THINKS
from game.engine.snapshot import restore
from game.engine.units import sign
from game.engine.world import CLEARED
from game.formats.errors import StageError
from game.formats.fields import SECOND
from game.formats.model import Stage
from game.formats.run import Input, Run, Turn, record

PATIENCE = 24_000  # ticks simulated without getting any further, before giving up
GREED = 1.5  # the weight of the way ahead against the way behind
WAITING = 0.025  # what a tick of waiting costs, against a tick of moving
WEAR = 0.05  # what a move costs for each tick already spent on trying it at other times
BRANCH_WEAR = 0.005, 0.05  # and all the moves since a step began: untimed, and against a timer
MISSED = 15  # and for each time that it ended somewhere else
REDUNDANT = 40  # for going where he could have been waiting already
NOTICED = 12
KEYSTROKE = 1
STEP_REWARD = 40  # how hard a step is tried before the one before it is done differently
LONGEST_HOPE = 10 * SECOND
EXIT = Step(go="exit")


class StuckError(Exception):
    """No way was found. The message says where, and what got in the way."""

    def __init__(self, message: str, inputs: list[Input]) -> None:
        super().__init__(message)
        self.inputs = inputs  # up to the furthest point


class Flown(NamedTuple):
    run: Run
    step_ends: list[int]  # the tick at which each step was met


class Position(NamedTuple):
    """A point in the search."""

    moment: Moment
    step: int = 0
    began: int = 0  # the tick at which that step did
    spent: float = 0
    waiting: bool = False
    parent: "Position | None" = None
    moves: Sequence[Turn] = ()
    moved: bool = False  # since the step began
    timed: bool = False  # a hack was wearing off when the step began
    step_ends: tuple[int, ...] = ()

    def inputs(self, seat: int = 0) -> list[Input]:
        """One player's, from the start to here."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return [turn[seat] for position in reversed(path) for turn in position.moves]


class Search:
    def __init__(
        self, replay: LateReplay, heuristic: Heuristic, steps: Sequence[Step], *, unseen: bool
    ) -> None:
        self.replay, self.heuristic, self.world = replay, heuristic, replay.world
        self.hands = heuristic.hands
        self.unseen = unseen or self.world.stage.goal == "unseen"
        self.goals = [self._goal(number, step) for number, step in enumerate(steps)]
        for number, goal in enumerate(self.goals):
            if goal.starts_timer() and not (number and steps[number - 1].sets_the_place):
                goal.sequel = next((g for g in self.goals[number:] if not g.starts_timer()), None)
        seats = accumulate(steps, lambda seat, step: step.player or seat, initial=1)
        self._seats = [seat - 1 for seat in seats]  # whose turn each step is
        self.simulated = 0
        self._frontier: list[tuple[float, int, float, Position, object, Option]] = []
        self._order = count()
        self._visited: set[object] = set()
        self._waited: set[tuple[int, int, int | None, int]] = set()
        self._wear = defaultdict[object, float](float)
        self._offsets: dict[int, float] = {}  # keep priorities comparable from step to step
        self._mishaps: Counter[str] = Counter()
        self._furthest, self._distance, self._advanced_at = Position(replay.start, -1), inf, 0

    def run(self, start: Moment, patience: int) -> Position:
        restore(self.world, start.state)
        found = self._arrive(Position(start, began=start.state.status.played), None)
        while not found and self._frontier and not self._exhausted(patience):
            priority, order, charged, position, name, option = heappop(self._frontier)
            branch = position.step, position.began
            wear = self._wear[name] + self._wear[branch] // STEP_REWARD * STEP_REWARD
            arrival = (position.moment.state.status.played + option.ticks) // BEAT
            wear += REDUNDANT * ((*branch, option.lands, arrival) in self._waited)
            if wear > charged:
                entry = priority + wear - charged, order, wear, position, name, option
                heappush(self._frontier, entry)
            else:
                found = self._try(position, name, option)
        if not found:
            raise self._stuck()
        return found

    def _exhausted(self, patience: int) -> bool:
        in_sight = self._distance < inf
        return self.simulated - self._advanced_at >= (patience if in_sight else patience // 8)

    def _goal(self, number: int, step: Step) -> Goal:
        try:
            return goal_for(self.hands, step)
        except StageError as error:
            raise StageError(str(error), f"steps[{number}]") from None

    def _try(self, position: Position, name: object, option: Option) -> Position | None:
        world, moment, waiting = self.world, position.moment, option.effort is None
        restore(world, moment.state)
        world.followed = self._seats[position.step]
        try:
            take = self.replay.play(moment, option.move(), unseen=self.unseen)
            ended = world.status.undone != moment.state.status.undone
            if ended and self.goals[position.step].step.replay is None:
                raise Mishap("the recording ran out, or he died in it")
            graph = self.heuristic.graph()
            node = self.hands.locate(graph)
            if option.lands not in (None, node) and world.status.outcome != CLEARED:
                self._wear[name] += MISSED / (1 + 4 * self._restless())
            key = self._key(position, graph, node)
            met = self.goals[position.step].met(node, graph, take, position.began)
            if not take.inputs or (key, met) in self._visited:
                return None
            end = self.replay.follow(moment, take)
        except Mishap as mishap:
            if position.step == self._furthest.step:
                self._mishaps[str(mishap)] += 1
            return None
        finally:
            ticks = world.status.played - moment.state.status.played
            self.simulated += ticks + 1
            self._wear[position.step, position.began] += BRANCH_WEAR[position.timed] * ticks
            self._wear[name] += WEAR * ticks / (5 if waiting else 1)
        self._visited.add((key, met))
        if waiting:
            self._waited.add((position.step, position.began, node, world.status.played // BEAT))
        cost = WAITING * ticks if option.effort is None else ticks + option.effort
        cost += STOPPING * (waiting and not position.waiting and option.regret > 1)
        cost += NOTICED * sum(e.what in WARNINGS for e in take.events)
        cost += KEYSTROKE * sum(a != b for a, b in pairwise([moment.last, *take.inputs]))
        onward = position._replace(moment=end, parent=position, moves=take.turns, waiting=waiting)
        moved = position.moved or not waiting
        return self._arrive(onward._replace(spent=position.spent + cost, moved=moved), take)

    def _arrive(self, position: Position, take: Take | None) -> Position | None:
        """Pass the steps that are met, and queue the moves from there. Return it if all are."""
        heuristic, graph = self.heuristic, self.heuristic.graph()
        node, before = self.hands.locate(graph), position.step
        while self.goals[position.step].met(node, graph, take, position.began):
            now, timed = self.world.status.played, bool(self.world.reset_at.any())
            position = position._replace(step=position.step + 1, began=now, timed=timed)
            position = position._replace(moved=False, step_ends=(*position.step_ends, now))
            take = None
            if position.step == len(self.goals):
                return position
            if self.world.followed != self._seats[position.step]:
                self.world.followed = self._seats[position.step]
                graph = heuristic.graph()
                node = self.hands.locate(graph)
        if self.world.status.outcome == CLEARED:
            self._mishaps["ran into the exit too soon"] += 1
            return None
        goal = self.goals[position.step]
        bearing = heuristic.bearing(goal)
        distance = bearing.distance
        if (position.step, -distance) > (self._furthest.step, -self._distance):
            if position.step > self._furthest.step:
                self._mishaps.clear()
            self._furthest, self._distance, self._advanced_at = position, distance, self.simulated
        if distance == inf:  # a way may yet open, while he stays where the step began
            if position.moved or self.world.status.played - position.began > LONGEST_HOPE:
                return None
            distance = LONGEST_HOPE
        reward = self._offsets.get(before, 0) - STEP_REWARD
        offset = self._offsets.setdefault(position.step, reward - GREED * distance)
        priority = position.spent + GREED * distance + offset
        for option in heuristic.options(goal, bearing, position.began, position.waiting):
            name = position.step, node, option.name
            entry = priority + option.regret, next(self._order), 0.0, position, name, option
            heappush(self._frontier, entry)
        return None

    def _restless(self) -> bool:
        """Whether waiting could change anything."""
        world = self.world
        moving = world.rows(THINKS | AWAKE).size or world.rows(BUSY | AWAKE).size
        return bool(moving or world.due.any() or world.reset_at.any() or world.vy.any())

    def _key(self, position: Position, graph: NavGraph, node: int) -> object:
        """Two positions with the same key are taken to have the same future."""
        world, status = self.world, self.world.status
        goal, body = self.goals[position.step], world.steered
        timed = self._restless() or goal.step.wait is not None
        roused = sum(self.hands.navigator[row].roused() for row in world.rows(THINKS).tolist())
        motion = sign(world.at.vx[body]), world.at.height[body], self.hands.supported
        gains = status.hacks, status.trinkets, status.keys, bool(status.seen), status.undone
        when = status.played // BEAT if timed else 0
        timers = int(world.reset_at.sum()) // BEAT
        return position.step, graph, node, motion, gains, roused, when, timers, goal.remaining()

    def _stuck(self) -> StuckError:
        position = self._furthest
        restore(self.world, position.moment.state)
        self.world.followed = self._seats[position.step]
        goal = self.goals[position.step]
        bearing = self.heuristic.bearing(goal)
        step = "the way to the exit" if goal.step is EXIT else f"steps[{position.step}] {goal.step}"
        x, y = tile_of(self.world, self.world.steered)
        lines = [f"stuck on {step}: got as far as {x},{y}, at tick {self.world.status.played}"]
        if (robot := self.world.steered) != self.world.hero:
            lines.append(f"he is steering {name_of(self.world, robot)}")
        if obstacle := goal.obstacle():
            lines.append(obstacle)
        if bearing.distance == inf:
            lines.append("no walk, jump, climb or ride leads there from here")
        elif bearing.hopeful:
            lines.append(self.heuristic.barrier(*self.world.centre(self.world.steered)))
        lines += [f"{what} ({times} times)" for what, times in self._mishaps.most_common(4)]
        if len(lines) == 1:
            lines.append("every move from there fell short, or led back")
        return StuckError("\n  ".join(lines), position.inputs())


def fly_route(stage: Stage, route: Route, *, late: bool = True) -> Flown:
    """With `late`, slower hands can repeat the run. Raises `StuckError`."""
    if stage.goal == "lockdown":
        inputs = defend(world := load(stage), route.orders)
        if world.status.outcome != CLEARED:
            raise StuckError(
                f"its orders do not hold the building: {duration(len(inputs))}", inputs
            )
        return Flown(record(stage, inputs), [])
    replay = LateReplay(stage, late=late, two=route.for_two)
    steps = route.steps if route.steps[-1:] == (EXIT,) else (*route.steps, EXIT)
    heuristic = Heuristic(replay.world, on_foot=route.on_foot)
    search = Search(replay, heuristic, steps, unseen=route.unseen)
    end = search.run(replay.start, PATIENCE)
    second = end.inputs(1) if route.for_two else ()
    return Flown(record(stage, end.inputs(), second), list(end.step_ends))
