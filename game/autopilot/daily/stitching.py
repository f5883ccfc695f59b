"""Plays one room's tape after another, waiting in each doorway for the moment that it needs."""

from collections.abc import Iterable
from datetime import date
from itertools import repeat

from game.engine.build import load
from game.engine.snapshot import capture, restore
from game.engine.tick import tick
from game.engine.units import SUB_BITS
from game.engine.world import CLEARED, PLAYING
from game.formats.daily.building import stage_of
from game.formats.daily.plan import plan_of
from game.formats.daily.rooms import EXIT, Placed, Tape
from game.formats.errors import StageError
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import Input, Run, record

LONGEST_WAIT = 20 * SECOND
REST = 12  # ticks for which a cue has stood still before it sets off
# Enemies think every 4 ticks and feet fall every 14, so a tape can meet this many timings.
TIMINGS = 28


class Walk:
    """A world, and the inputs that it has had."""

    def __init__(self, stage: Stage) -> None:
        self.world, self.inputs = load(stage), list[Input]()
        self.rows = {thing.id: row for row, thing in enumerate(stage.things, 1) if thing.id}

    def play(self, inputs: Iterable[Input]) -> None:
        """It stops at a death, a clear or an alarm."""
        for held in inputs:
            if self.world.status.outcome != PLAYING or self.world.status.seen:
                return
            tick(self.world, held)
            self.inputs.append(held)

    def wait(self, ticks: int) -> None:
        self.play(repeat(Input(), ticks))

    def targets(self, room: Placed) -> dict[str, int]:
        """Rows, by the names that a tape has for them. What a world adds goes by its kind."""
        prefix = room.id_of("")
        own = {name.removeprefix(prefix): row for name, row in self.rows.items() if prefix in name}
        return {thing.tag: row for row, thing in enumerate(self.world.things)} | own | {"": 0}

    def await_cue(self, room: Placed) -> None:
        world, design = self.world, room.design
        self.wait(-world.status.tick % design.beat)
        if not design.cue:
            return
        row, still = self.rows[room.id_of(design.cue)], 0
        thing = world.things[row]
        for _ in range(LONGEST_WAIT):
            x, y = place = world.at.x[row], world.at.y[row]
            self.wait(1)
            away = abs((x >> SUB_BITS) - thing.x * TILE) + abs((y >> SUB_BITS) - thing.y * TILE)
            if place == (world.at.x[row], world.at.y[row]):
                still += 1
            elif still >= REST and away < 2 * TILE:
                return
            else:
                still = 0

    def crosses(self, room: Placed, tape: Tape) -> bool:
        """Whether the tape gets him, unseen and with its trinkets, to where the next begins."""
        world, targets = self.world, self.targets(room)
        for ticks, buttons, name in tape:
            self.play(repeat(Input(buttons, targets[name]), ticks))
        missed = any(not world.at.on[self.rows[trinket]] for trinket in room.ids_of("*"))
        if missed or world.status.seen:
            return False
        if room.spots(EXIT):
            return world.status.outcome == CLEARED
        return world.status.outcome == PLAYING and self.at_sill(room.beyond, room.leads_left)

    def at_sill(self, tile: tuple[int, int], heading_left: bool) -> bool:
        (left, _, right, feet), (x, y) = self.world.box(self.world.hero), tile
        behind = right == (x + 1) * TILE if heading_left else left == x * TILE
        return behind and feet == (y + 1) * TILE

    def cross(self, room: Placed) -> None:
        self.await_cue(room)
        state, length = capture(self.world), len(self.inputs)
        for delay in range(TIMINGS):
            self.wait(delay)
            if self.crosses(room, room.tape):
                return
            restore(self.world, state)
            del self.inputs[length:]
        raise StageError(f"the tape of the room {room.key} does not cross it")


def solution_of(day: date) -> Run:
    """A run that has been seen to clear the day's stage, unseen and with every trinket."""
    walk = Walk(stage := stage_of(day))
    for room in plan_of(day).rooms:
        walk.cross(room)
    return record(stage, walk.inputs)
