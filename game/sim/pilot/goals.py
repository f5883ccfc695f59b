"""What each step of a route asks for: when it is met, where to head, and any moves of its own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from game.sim.enemies.graph import Mood
from game.sim.events import Happened
from game.sim.hacking import REACH_ACROSS, REACH_UP, refusal, targets
from game.sim.nav.connections import Mobility, Ways
from game.sim.nav.search import find_path
from game.sim.pilot.arcs import ACROSS, DOWN, UP
from game.sim.pilot.chart import Chart, Edge
from game.sim.pilot.layout import covered
from game.sim.pilot.moves import BEAT, Hands, Move
from game.sim.pilot.names import name_of, rows_named, tile_of
from game.sim.pilot.rehearsal import Take
from game.sim.pilot.route import Button, Spot, Step
from game.sim.snapshot import capture, restore
from game.sim.units import PIXEL, sign
from game.sim.world import ALIVE, CLEARED, HERO, NEAR, TARGET, THINKS, World
from game.stage import run
from game.stage.errors import StageError
from game.stage.fields import SECOND, TILE
from game.stage.things import Checkpoint, Elevator, Intel, Key, Teleporter, Trinket

LONGEST_WAIT = 60 * SECOND
PUSH_TICKS = 20  # for each tile
DRONE_TICKS = 17


class Option(NamedTuple):
    """A move that could be tried."""

    name: object  # the same for the same move from the same place, at whatever time
    regret: float  # how much worse it looks than the best, in ticks
    move: Callable[[], Move]
    effort: float | None = 0  # added to its ticks; None for a wait, whose ticks hardly count
    lands: int | None = None  # the node that it should end on
    ticks: int = 0  # that it should take


class Goal:
    roams = True  # whether the chart's connections may be used
    sequel: "Goal | None" = None  # what has to be done before the timer that it starts runs out

    def __init__(self, hands: Hands, step: Step, name: str = "") -> None:
        self.hands, self.world, self.at, self.step = hands, hands.world, hands.at, step
        self.posture = run.DOWN if step.ducked else 0
        self._rows = rows_named(self.world, name) if name else [HERO]

    @property
    def row(self) -> int:
        """Of several that share a name, the last that is in play."""
        return next((row for row in self._rows[::-1] if self.at.flags[row]), self._rows[0])

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        """`take` is the move just made, or None if the step has only begun, at tick `began`."""
        raise NotImplementedError

    def mark(self) -> object:
        """Changes whenever `seeds` would, on the same chart."""
        return tile_of(self.world, self.row)

    def seeds(self, chart: Chart) -> dict[int, int] | None:
        """The nodes to head for, and the cost on from each. None if anywhere will do."""
        return None

    def finishes(self, chart: Chart, node: int) -> list[Edge]:
        """The flights from a node that would meet it."""
        return []

    def remaining(self) -> float:
        """Cost that is left besides getting to a seed."""
        return 0

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        return iter(())

    def starts_timer(self) -> bool:
        return False

    def obstacle(self) -> str:
        """Why it cannot be met, if that is plain."""
        return ""


class Reach(Goal):
    """Stand on a tile, or pass through it if it is in the air."""

    def tiles(self, chart: Chart) -> list[int]:
        if isinstance(self.step.go, tuple):
            return [chart.node(*self.step.go)]
        thing = self.world.things[self.row]
        if isinstance(thing, Teleporter):
            foot = chart.node(thing.x, thing.y)
            return [chart.ports.get(foot, foot)]
        return covered(chart.grid, self.world.box(self.row))

    def mark(self) -> object:
        return self.step.go if isinstance(self.step.go, tuple) else super().mark()

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        if isinstance(self.world.things[self.row], Checkpoint):
            return bool(self.at.on[self.row])
        tiles = self.tiles(chart)
        if not chart.nodes.isdisjoint(tiles):
            afloat = node in chart.updraft or node % chart.high in chart.bumpers
            return node % chart.high in tiles and (self.hands.supported or afloat)
        return take is not None and any(chart.grid.index(*point) in tiles for point in take.trail)

    def seeds(self, chart: Chart) -> dict[int, int]:
        tiles = self.tiles(chart)
        if standing := chart.nodes.intersection(tiles):
            return dict.fromkeys(sorted(standing), 0)
        around = (
            tile + down * chart.stride + across + high
            for tile in tiles
            for down in range(-DOWN, UP + 1)
            for across in range(-ACROSS, ACROSS + 1)
            for high in (0, chart.high)
            if tile + down * chart.stride + across in (chart.bumpers if high else chart.nodes)
        )
        flights = {node: self.finishes(chart, node) for node in around}
        return {node: min(e.cost for e in edges) for node, edges in flights.items() if edges}

    def finishes(self, chart: Chart, node: int) -> list[Edge]:
        found: list[Edge] = []
        for tile in self.tiles(chart):
            rows = tile // chart.stride - node % chart.high // chart.stride
            if -UP <= rows <= DOWN and abs(tile % chart.stride - node % chart.stride) <= ACROSS:
                found += chart.flights(node, through=tile) if tile not in chart.nodes else ()
        # A flight that ends far below would have to be climbed back.
        return [e._replace(cost=e.cost + 8 * max((e.aim - node) // chart.stride, 0)) for e in found]


class Collect(Reach):
    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        return any(self.at.on[row] for row in self._rows)

    def tiles(self, chart: Chart) -> list[int]:
        thing = self.world.things[self.row]
        return [chart.node(thing.x, thing.y)]

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        if node in self.tiles(chart):
            yield Option("nudge", 1, partial(self.hands.drift, self.world.centre(self.row)[0]))

    def obstacle(self) -> str:
        return "" if self.at.flags[self.row] else "it is still hidden in its block"


class Leave(Collect):
    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        return self.world.status.outcome == CLEARED

    def tiles(self, chart: Chart) -> list[int]:
        return covered(chart.grid, self.world.box(self.row))

    def obstacle(self) -> str:
        goal = self.world.stage.goal
        return "" if goal == "exit" else f'the exit opens only for the goal "{goal}"'


class Hack(Goal):
    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        events = take.events if take else ()
        return any(event.what is Happened.HACK and event.row in self._rows for event in events)

    def seeds(self, chart: Chart) -> dict[int, int]:
        return dict.fromkeys(vantage_points(self.world, chart, self.row), 0)

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        if can_hack(self.world, self.row) and (self.hands.supported or node in chart.updraft):
            yield Option("hack", -1, partial(self.hands.hack, self.row, self.posture))

    def starts_timer(self) -> bool:
        return bool(self.world.things[self.row].reset) and not self.at.flags[self.row] & THINKS

    def obstacle(self) -> str:
        if not self.at.flags[self.row] & TARGET:
            return "it is not a hack target now"
        reason = refusal(self.world, self.row)
        return f"it refuses: {reason.name.lower().replace('_', ' ')}" if reason else ""


class Ride(Goal):
    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        left, _, right, _ = self.world.box(self.row)
        return self.at.riding[self.world.status.pilot] == self.row and left < self.hands.x < right

    def mark(self) -> object:
        return None if isinstance(self.world.things[self.row], Elevator) else super().mark()

    def seeds(self, chart: Chart) -> dict[int, int]:
        if isinstance(self.world.things[self.row], Elevator):
            return {node: 0 for node, lift in chart.decks.items() if lift == self.row}
        x, y = tile_of(self.world, self.row)
        around = (chart.node(x + across, y + down) for across in range(-3, 4) for down in range(3))
        return {node: 0 for node in around if node in chart.ground}

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        left, top, right, _ = self.world.box(self.row)
        near = left - 3 * TILE < self.hands.x < right + 3 * TILE
        if near and -TILE < self.hands.feet - top < 3 * TILE and self.hands.grounded:
            aloft = self.at.flags[self.row] & THINKS
            yield Option("hop", 0 if aloft else 25, partial(self.hands.hop_onto, self.row), 14)


class Headroom(Ways):
    """Where a drone fits with the hero on its back."""

    def passable(self, node: int) -> bool:
        return super().passable(node) and super().passable(node - self.grid.stride)


class Fly(Goal):
    roams = False

    def __init__(self, hands: Hands, step: Step, spot: Spot) -> None:
        super().__init__(hands, step)
        self._ways = Headroom(self.world.grid, Mobility(fly=DRONE_TICKS))
        self._goal = self.world.grid.index(spot[0] * TILE, spot[1] * TILE)

    def _drone_tile(self) -> int:
        return self.world.grid.index(*self.world.centre(self.at.riding[HERO]))

    def _cost_from(self, tile: int) -> float:
        path = find_path(self._ways, tile, self._goal, len(self.world.grid.tiles))
        return sum(step.cost for step in path.steps) if path.complete else float("inf")

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        return not self.obstacle() and self._drone_tile() == self._goal

    def remaining(self) -> float:
        return float("inf") if self.obstacle() else self._cost_from(self._drone_tile())

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        here, left = self._drone_tile(), self.remaining()
        for to, _, cost in self._ways.leaving(here):
            x, y = (edge + TILE // 2 for edge in self.world.grid.corner(to))
            move = partial(self.hands.fly_drone, self.at.riding[HERO], x, y)
            yield Option(to - here, cost + self._cost_from(to) - left, move)

    def obstacle(self) -> str:
        mount = self.at.riding[HERO]
        return "" if mount and self.at.floats[mount] else "he is not riding a hacked drone"


class Push(Goal):
    @property
    def _gap(self) -> int:
        return (self.step.to or 0) * TILE + TILE // 2 - self.world.centre(self.row)[0]

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        falling = self.at.vy[self.row] > 0 or not self.at.flags[self.row]
        return abs(self._gap) <= (TILE // 2 if falling else 2)

    def seeds(self, chart: Chart) -> dict[int, int]:
        x, y = tile_of(self.world, self.row)
        return {chart.node(x - sign(self._gap), y): 0}

    def remaining(self) -> float:
        return abs(self._gap) * PUSH_TICKS / TILE

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        x = self.world.centre(self.row)[0]
        behind = 0 < (x - self.hands.x) * sign(self._gap) < 2 * TILE
        if behind and abs(self.hands.feet - self.world.box(self.row)[3]) < TILE // 2:
            yield Option("push", -1, partial(self.hands.push, self.row, x + self._gap))


class Wait(Goal):
    """The hero stays put, and moves only to save his life."""

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        return self._over(began)

    def _over(self, began: int) -> bool:
        world, at, step, row = self.world, self.at, self.step, self.row
        if isinstance(step.wait, int):
            return world.status.tick >= began + step.wait
        left, top, _, _ = world.box(row)
        x, y = tile_of(world, row)
        spot = (left / TILE, top / TILE) if isinstance(world.things[row], Elevator) else (x, y)
        return (
            (step.until is None or self._is(step.until))
            and (step.mood is None or at.mood[row] == Mood[step.mood.upper()])
            and (step.facing is None or (at.facing[row] > 0) == (step.facing == "right"))
            and (
                step.at is None or max(abs(a - b) for a, b in zip(spot, step.at, strict=True)) < 0.2
            )
            and (step.left_of is None or x < step.left_of)
            and (step.right_of is None or x > step.right_of)
            and (step.wounds is None or at.value[row] >= step.wounds)
        )

    def _is(self, state: str) -> bool:
        at, row = self.at, self.row
        if state == "hackable":
            return can_hack(self.world, row)
        return {
            "on": at.on[row] != 0,
            "off": not at.on[row],
            "hacked": at.hacked[row] != 0,
            "unhacked": not at.hacked[row],
            "still": not (at.carry_x[row] or at.carry_y[row]),
            "gone": not at.flags[row],
            "here": at.flags[row] != 0,
        }[state]

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        def linger() -> Move:
            for held in self.hands.stay(self.posture, BEAT):
                yield held
                if self._over(began):
                    return

        if self.world.status.tick < began + LONGEST_WAIT:
            yield Option(("linger", self.world.status.tick), -1, linger, None)


class Hold(Goal):
    roams = False

    def met(self, node: int, chart: Chart, take: Take | None, began: int) -> bool:
        return take is not None

    def options(self, chart: Chart, node: int, began: int) -> Iterator[Option]:
        buttons = sum(1 << get_args(Button).index(name) for name in set(self.step.hold or ()))

        def hold() -> Move:
            yield run.Input(buttons, self.row)
            yield from self.hands.stay(buttons, (self.step.ticks or 1) - 1)

        yield Option("hold", -1, hold)


def can_hack(world: World, row: int) -> bool:
    return any(target.row == row and not target.refusal for target in targets(world))


def vantage_points(world: World, chart: Chart, row: int) -> list[int]:
    """The nodes from which the player would be offered a target."""
    frame, at, body = capture(world), world.at, world.status.pilot
    x, y = world.centre(row)
    world.flags[world.rows(ALIVE)] |= NEAR
    world.flags[world.rows(TARGET)] &= ~TARGET
    world.flags[row] |= TARGET
    world.forget_selections()
    found = []
    for node in covered(
        chart.grid, (x - REACH_ACROSS, y - REACH_UP, x + REACH_ACROSS, y + REACH_UP)
    ):
        if node in chart.nodes and node not in chart.bumpers:
            left, top = chart.grid.corner(node)
            at.x[body] = (left + (TILE - at.width[body]) // 2) * PIXEL
            at.y[body] = (top + TILE - at.height[body]) * PIXEL
            found += [node] * len(targets(world))
    restore(world, frame)
    return found


def goal_for(hands: Hands, step: Step) -> Goal:
    world = hands.world
    for spot in (step.go, step.fly):
        if isinstance(spot, tuple) and (
            spot[0] >= world.grid.width or spot[1] >= world.grid.height
        ):
            raise StageError(f"{spot[0]},{spot[1]} is outside the stage")
    if step.hold is not None:
        return Hold(hands, step, step.hack or "")
    if step.go == "exit":
        return Leave(hands, step, "exit")
    if step.fly:
        return Fly(hands, step, step.fly)
    if step.collect is not None:
        goal = Collect(hands, step, step.collect)
        if not isinstance(world.things[goal.row], Trinket | Intel | Key):
            raise StageError(f"{name_of(world, goal.row)} is not a trinket, Intel disc or key")
        return goal
    kinds = (Reach, step.go), (Hack, step.hack), (Ride, step.ride), (Push, step.push)
    kind, name = next((pair for pair in kinds if pair[1] is not None), (Wait, step.wait))
    return kind(hands, step, name if isinstance(name, str) else "")
