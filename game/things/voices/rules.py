from enum import IntEnum
from math import isqrt

from game.engine.columns import BUSY, PLAYERS, OwnColumns
from game.engine.events import Happened
from game.engine.rules import RULES, Rules
from game.engine.units import PIXEL, per_tick, sign
from game.formats.fields import TILE
from game.things.voices.spec import Actor, Hint, Radio

LEAVE_TICKS = 30  # for which the hero must be out of a radius before it can be entered again


class Act(IntEnum):
    """How far an actor has got."""

    WAITING = 0
    WALKING = 1
    ARRIVED = 2
    DONE = 3


class VoiceColumns(OwnColumns):
    act: memoryview
    stops_passed: memoryview


@RULES.of(Radio)
class RadioRules(Rules[Radio]):
    """`on` once it has spoken. The words, and their pace, are no part of the simulation."""

    cares = PLAYERS

    def start(self) -> None:
        at, row, margin = self.at, self.row, self.thing.radius * TILE
        at.width[row] = at.height[row] = TILE + 2 * margin
        at.x[row] -= margin * PIXEL
        at.y[row] -= margin * PIXEL

    def touch(self, body: int) -> None:
        if self.thing.radius and self.at.powered[self.row]:
            self.drive()
            if not self.thing.once:
                self.wake_in(LEAVE_TICKS)

    def wake(self) -> None:
        self.drive(0)
        self.switch()

    def switch(self) -> None:
        at, row = self.at, self.row
        if at.active[row] and not self.world.status.tick:
            self.wake_in(1)  # nobody hears what happens while loading
            return
        if at.active[row] and not at.on[row]:
            self.emit(Happened.SPEECH, not self.thing.once)
        self.turn(at.active[row] or (at.on[row] and self.thing.once), None)


@RULES.of(Actor)
class ActorRules(Rules[Actor]):
    """It is no body: nothing stops it, sees it or harms it."""

    at: VoiceColumns
    relays, size = False, (12, 22)

    def start(self) -> None:
        self.at.facing[self.row] = 1 if self.thing.facing == "right" else -1

    def switch(self) -> None:
        if self.at.active[self.row] and self.at.act[self.row] == Act.WAITING:
            self._begin(Act.WALKING)

    def step(self) -> None:
        at, row, actor = self.at, self.row, self.thing
        if at.stops_passed[row] == len(actor.path):
            self._begin(Act.ARRIVED)
            self.wake_in(actor.wait)
            return
        stop = actor.path[at.stops_passed[row]]
        across = ((actor.x + stop.dx) * TILE + (TILE - at.width[row]) // 2) * PIXEL - at.x[row]
        down = ((actor.y + stop.dy + 1) * TILE - at.height[row]) * PIXEL - at.y[row]
        distance, stride = isqrt(across * across + down * down), per_tick(actor.speed)
        at.facing[row] = sign(across) or at.facing[row]
        if distance > stride:
            across, down = across * stride // distance, down * stride // distance
        else:
            at.stops_passed[row] += 1
        at.x[row] += across
        at.y[row] += down

    def wake(self) -> None:
        self._begin(Act.DONE)
        self.drive()

    def _begin(self, act: Act) -> None:
        self.at.act[self.row] = act
        self.turn(True, None)
        self.world.mark(self.row, BUSY, act == Act.WALKING)


RULES[Hint] = Rules
