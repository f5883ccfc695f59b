"""The goals that are met on the spot, and the choice of goal for a step."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from game.autopilot.goal import Goal, Option
from game.autopilot.journeys import Collect, Fly, Leave, Push, Reach, Ride
from game.autopilot.late_replay import Take
from game.autopilot.layout import covered
from game.autopilot.moves import BEAT, Hands, Move
from game.autopilot.names import name_of, tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.route import Button, Step
from game.engine.columns import ALIVE, NEAR, TARGET, THINKS
from game.engine.events import Happened
from game.engine.hacking import refusal, targets
from game.engine.snapshot import capture, restore
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats import run
from game.formats.errors import StageError
from game.formats.fields import SECOND, TILE
from game.things.bosses.rules import BossColumns
from game.things.carriers.spec import Elevator
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyColumns
from game.things.pickups.spec import Intel, Key, Trinket

LONGEST_WAIT = 60 * SECOND


class Hack(Goal):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        events = take.events if take else ()
        return any(event.what is Happened.HACK and event.row in self._rows for event in events)

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        return dict.fromkeys(vantage_points(self.world, graph, self.row), 0)

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if can_hack(self.world, self.row) and (self.hands.supported or node in graph.updraft):
            yield Option("hack", -1, partial(self.hands.hack, self.row, self.posture))

    def starts_timer(self) -> bool:
        return bool(self.world.things[self.row].reset) and not self.at.flags[self.row] & THINKS

    def obstacle(self) -> str:
        if not self.at.flags[self.row] & TARGET:
            return "it is not a hack target now"
        reason = refusal(self.world, self.row)
        return f"it refuses: {reason.name.lower().replace('_', ' ')}" if reason else ""


class Wait(Goal):
    """The hero stays put, and moves only to save his life."""

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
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
            and (step.mood is None or EnemyColumns.of(world).mood[row] == Mood[step.mood.upper()])
            and (step.facing is None or (at.facing[row] > 0) == (step.facing == "right"))
            and (
                step.at is None or max(abs(a - b) for a, b in zip(spot, step.at, strict=True)) < 0.2
            )
            and (step.left_of is None or x < step.left_of)
            and (step.right_of is None or x > step.right_of)
            and (step.wounds is None or BossColumns.of(world).wounds[row] >= step.wounds)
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

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        def linger() -> Move:
            for held in self.hands.stay(self.posture, BEAT):
                yield held
                if self._over(began):
                    return

        if self.world.status.tick < began + LONGEST_WAIT:
            yield Option(("linger", self.world.status.tick), -1, linger, None)


class Hold(Goal):
    roams = False

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return take is not None

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        buttons = sum(1 << get_args(Button).index(name) for name in set(self.step.hold or ()))

        def hold() -> Move:
            yield run.Input(buttons, self.row)
            yield from self.hands.stay(buttons, (self.step.ticks or 1) - 1)

        yield Option("hold", -1, hold)


def can_hack(world: World, row: int) -> bool:
    return any(target.row == row and not target.refusal for target in targets(world, world.hero))


def vantage_points(world: World, graph: NavGraph, row: int) -> list[int]:
    """The nodes from which the player would be offered a target."""
    frame, at, body = capture(world), world.at, world.steered
    x, y = world.centre(row)
    world.flags[world.rows(ALIVE)] |= NEAR
    world.flags[world.rows(TARGET)] &= ~TARGET
    world.flags[row] |= TARGET
    world.forget_selections()
    found = []
    for node in covered(
        graph.grid,
        (
            x - world.physics.reach_across,
            y - world.physics.reach_up,
            x + world.physics.reach_across,
            y + world.physics.reach_up,
        ),
    ):
        if node in graph.nodes and node not in graph.bumpers:
            left, top = graph.grid.corner(node)
            at.x[body] = (left + (TILE - at.width[body]) // 2) * PIXEL
            at.y[body] = (top + TILE - at.height[body]) * PIXEL
            found += [node] * len(targets(world, world.hero))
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
