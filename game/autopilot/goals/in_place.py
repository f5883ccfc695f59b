"""The goals that are met on the spot."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.late_replay import Take
from game.autopilot.layout import covered
from game.autopilot.moves import stay, toward, until
from game.autopilot.names import tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.navigation import CONDITIONS
from game.autopilot.route import Button
from game.engine.columns import ALIVE, NEAR, TARGET, THINKS
from game.engine.events import Happened
from game.engine.hacking import Refusal, refusal_for, targets
from game.engine.plugs import cable_reaches, plug_for
from game.engine.snapshot import capture, restore
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats import run
from game.formats.fields import SECOND, TILE

LONGEST_WAIT = 60 * SECOND


class Hack(Goal):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        events = take.events if take else ()
        return any(event.what is Happened.HACK and event.row in self._rows for event in events)

    def mark(self) -> object:
        return super().mark(), self.at.plug[self.world.hero]

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        return dict.fromkeys(vantage_points(self.world, graph, self.row), 0)

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if can_hack(self.world, self.row) and (self.hands.supported or node in graph.updraft):
            yield Option("hack", -1, partial(self.hands.hack, self.row, self.posture))
        elif node in graph.anchors and can_hack(self.world, self.row):
            onward = run.Input(toward(self.at.vx[self.world.steered]), self.row)
            yield Option("hack in flight", -1, lambda: [onward])

    def starts_timer(self) -> bool:
        return bool(self.world.things[self.row].reset) and not self.at.flags[self.row] & THINKS

    def obstacle(self) -> str:
        if not self.at.flags[self.row] & TARGET and not plug_for(
            self.world, self.world.hero, self.row
        ):
            return "it is not a hack target now"
        reason = refusal_for(self.world, self.world.hero, self.row)
        return f"it refuses: {reason.name.lower().replace('_', ' ')}" if reason else ""


class Wait(Goal):
    """The hero stays put, and moves only to save his life."""

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        world, at, step, row = self.world, self.at, self.step, self.row
        if isinstance(step.wait, int):
            return world.status.played >= began + step.wait
        x, spot = tile_of(world, row)[0], self.navigation.spot()
        asked = ((meets, getattr(step, key)) for key, (_, meets) in CONDITIONS.items())
        return (
            (step.until is None or self._is(step.until))
            and (step.facing is None or (at.facing[row] > 0) == (step.facing == "right"))
            and all(abs(a - b) < 0.2 for a, b in zip(spot, step.at or spot, strict=True))
            and (step.left_of is None or x < step.left_of)
            and (step.right_of is None or x > step.right_of)
            and all(value is None or meets(at, row, value) for meets, value in asked)
        )

    def _is(self, state: str) -> bool:
        at, row = self.at, self.row
        if state == "hackable":
            return can_hack(self.world, row)
        return {
            "on": self.navigation.on(),
            "off": not self.navigation.on(),
            "hacked": at.hacked[row] != 0,
            "unhacked": not at.hacked[row],
            "still": not (at.carry_x[row] or at.carry_y[row]),
            "gone": not at.flags[row],
            "here": at.flags[row] != 0,
        }[state]

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        linger = partial(until, partial(self.met, node, graph, None, began), stay(self.posture))
        if self.world.status.played < began + LONGEST_WAIT:
            yield Option(("linger", self.world.status.played), -1, linger, None)


class Hold(Goal):
    roams = False

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return take is not None

    def remaining(self) -> float:
        return self.step.ticks or 0

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        buttons = sum(1 << get_args(Button).index(name) for name in set(self.step.hold or ()))
        inputs = [run.Input(buttons, self.row), *stay(buttons, (self.step.ticks or 1) - 1)]
        yield Option("hold", -1, lambda: inputs)


def can_hack(world: World, row: int) -> bool:
    return any(target.row == row and not target.refusal for target in targets(world, world.hero))


def vantage_points(world: World, graph: NavGraph, row: int) -> list[int]:
    """The nodes from which the player would be offered a target."""
    state, at, body = capture(world), world.at, world.steered
    (x, y), across, up = world.centre(row), world.physics.reach_across, world.physics.reach_up
    world.flags[world.rows(ALIVE)] |= NEAR
    world.flags[world.rows(TARGET)] &= ~TARGET
    world.flags[row] |= TARGET
    world.forget_selections()
    found = []
    for node in covered(graph.grid, (x - across, y - up, x + across, y + up)):
        if node in graph.nodes and node not in graph.bouncers:
            left, top = graph.grid.corner(node)
            at.x[body] = (left + (TILE - at.width[body]) // 2) * PIXEL
            at.y[body] = (top + TILE - at.height[body]) * PIXEL
            offered = (one for one in targets(world, world.hero) if one.refusal != Refusal.CABLE)
            if any(one.row == row for one in offered) and cable_reaches(world, at.plug[body], body):
                found.append(node)
    restore(world, state)
    return found
