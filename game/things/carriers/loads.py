"""Crates and canisters. A hack floats one to whoever made it, and a second hack throws it."""

from enum import auto
from math import isqrt
from typing import TypeVar

from game.engine.columns import (
    BODY,
    COVER,
    CRATES,
    DRIVEN,
    FLOOR,
    MASSES,
    NOBODY,
    PLATFORM,
    SHOTS,
    OwnColumns,
)
from game.engine.events import Happening
from game.engine.mover import STEP
from game.engine.rules import AT_DEPARTURES, RULES, Rules
from game.engine.systems.momentum import hurl, mass_of
from game.engine.tick import SYSTEMS
from game.engine.units import PIXEL, SUB_BITS, clamp
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import DOWN, LEFT, RIGHT, UP
from game.rulesets import Tuning
from game.things.carriers.spec import Canister, Crate

L = TypeVar("L", Crate, Canister)

IN_HAND = (3 * TILE // 2) ** 2  # a quick press throws it, unless another target is this near
UNWANTED = 1 << 19  # a second load, while his hands are full
ABOVE_HEAD = 2  # pixels, so that it stops a shot at his head


class LoadEvent(Happening):
    GRAB = auto()  # it has begun to float to someone
    CATCH = auto()
    THROW = auto()
    LET_FALL = auto()  # it was put down, or it slipped


class LoadTuning(Tuning, frozen=True):
    section = "loads"
    pull: int = 0  # the speed at which one floats to its carrier; with none, nothing is carried
    pull_ticks: int = 0  # before one that is stuck is let fall
    throw: int = 0  # forward, for one with no mass
    toss: int = 0  # upward
    heft: int = 0  # taken off both for each unit of mass
    lob: int = 0  # upward, of a throw forward from the ground


class LoadColumns(OwnColumns):
    pulled_until: memoryview  # a load is still on its way to its carrier


class LoadRules(Rules[L]):
    """`on`, and driving its wires, while it is carried. Only shots touch it then."""

    at: LoadColumns
    group = CRATES

    def touch(self, body: int) -> None:
        if self.at.group[body] == SHOTS:
            self.world.rules[body].destroy("wall")

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        if hazard != "spikes":
            self._release()
            super().destroy(hazard, by)

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        if self.at.load[pilot] == self.row:
            return 0 if buttons & (UP | DOWN) else IN_HAND
        return distance + UNWANTED * bool(self.at.load[pilot])

    def shielded(self) -> bool:
        return super().shielded() and not self.at.on[self.row]

    def hack(self) -> None:
        world, at = self.world, self.at
        carrier = at.steers[world.acting]
        if not LoadTuning.of(world).pull:
            super().hack()
        elif at.load[carrier] == self.row:
            self._throw(carrier, world.held[world.acting].buttons)
        else:
            self._grab(carrier)

    def unhack(self) -> None:
        super().unhack()
        if self.at.on[self.row]:
            self._release()
            hurl(self.world, self.row, 0, 0)
            self.emit(LoadEvent.LET_FALL)

    def follow(self) -> None:
        """Keep up with its carrier, who has just moved."""
        at, row = self.at, self.row
        carrier = at.held_by[row]
        place = self._place_by(carrier, at.facing[carrier]) if at.flags[carrier] else None
        if not place or 0 < at.pulled_until[row] < self.world.status.tick:
            self.unhack()
        elif not at.pulled_until[row] or self._float_to(*place, carrier):
            at.x[row], at.y[row] = place
            at.vx[row] = at.vy[row] = 0

    def _grab(self, carrier: int) -> None:
        world, at, row = self.world, self.at, self.row
        _let_go(world, carrier)
        self._release()
        at.load[carrier], at.held_by[row] = row, carrier
        at.pulled_until[row] = world.status.tick + LoadTuning.of(world).pull_ticks
        at.vx[row] = at.vy[row] = at.thrown[row] = at.tumbling[row] = at.group[row] = 0
        at.floats[row], at.cares[row] = 1, SHOTS
        world.mark(row, DRIVEN | PLATFORM | COVER, False)
        self.turn(True, (LoadEvent.GRAB, LoadEvent.GRAB))
        self.drive()
        self.start_countdown()

    def _release(self) -> None:
        at, row = self.at, self.row
        if not at.on[row]:
            return
        at.load[at.held_by[row]] = at.held_by[row] = NOBODY
        at.floats[row] = at.pulled_until[row] = at.reset_at[row] = 0
        at.group[row], at.cares[row] = self.group, self.cares
        self.world.mark(row, self.components)
        self.turn(False, None)
        self.drive(0)

    def _throw(self, carrier: int, buttons: int) -> None:
        """It takes the speed of its carrier with it."""
        world, at, tuning = self.world, self.at, LoadTuning.of(self.world)
        if at.pulled_until[self.row]:
            return  # a press too many is harmless
        if buttons & DOWN:
            self._set_down(carrier)
            return
        held = bool(buttons & RIGHT) - bool(buttons & LEFT)
        way, heft = held or at.facing[carrier], tuning.heft * mass_of(world, self.row)
        if way != at.facing[carrier] and (place := self._place_by(carrier, way)):
            at.x[self.row], at.y[self.row] = place  # he turns as he throws, or it would hit him
        onward, rising = max(way * at.vx[carrier], 0), min(at.vy[carrier], 0) // 2
        forward, up = tuning.throw - heft, tuning.lob * (at.contact[carrier] & FLOOR)
        if buttons & UP:
            forward, up = abs(held) * forward // 4, tuning.toss - heft
        self._release()
        hurl(world, self.row, way * (forward + onward), rising - up)
        self.emit(LoadEvent.THROW)

    def _set_down(self, carrier: int) -> None:
        """Level with his feet, so that it makes no noise."""
        at, row = self.at, self.row
        y = at.y[carrier] + (at.height[carrier] - at.height[row]) * PIXEL
        if self.world.grid.fits(
            at.x[row] >> SUB_BITS, y >> SUB_BITS, at.width[row], at.height[row]
        ):
            at.y[row] = y
        self.unhack()

    def _float_to(self, x: int, y: int, carrier: int) -> bool:
        """Head for a place, and say whether it has arrived."""
        at, row = self.at, self.row
        across, down = x - at.x[row], y - at.y[row]
        distance = isqrt(across * across + down * down)
        speed = LoadTuning.of(self.world).pull + abs(at.vx[carrier])
        if distance <= TILE * PIXEL // 2:
            at.pulled_until[row] = 0
            self.emit(LoadEvent.CATCH)
            return True
        if at.contact[row]:  # it scrapes round what is in the way
            distance = speed
        distance = max(distance, speed)
        at.vx[row] = clamp(across * speed // distance, speed)
        at.vy[row] = clamp(down * speed // distance, speed)
        at.contact[row] &= ~FLOOR
        return False

    def _place_by(self, carrier: int, facing: int) -> tuple[int, int] | None:
        """In front of him, or as near to that as there is room for."""
        at, fits = self.at, self.world.grid.fits
        width, height = at.width[self.row], at.height[self.row]
        middle = at.x[carrier] + (at.width[carrier] - width) * PIXEL // 2
        y = at.y[carrier] + min(at.height[carrier] - height, -ABOVE_HEAD) * PIXEL
        for ahead in range((at.width[carrier] + width) // 2, -STEP - 1, -1):
            x = middle + facing * ahead * PIXEL
            self.world.budget.spend(3)
            for lift in 0, -ABOVE_HEAD, STEP, 2 * STEP:
                if fits(x >> SUB_BITS, (y >> SUB_BITS) - lift, width, height):
                    return x, y - lift * PIXEL
        return None


@RULES.of(Crate)
class CrateRules(LoadRules[Crate]):
    components, cares = BODY | DRIVEN | PLATFORM | COVER, MASSES | SHOTS
    size = 14, 14  # lower than a standing hero, higher than a ducking one


@RULES.of(Canister)
class CanisterRules(LoadRules[Canister]):
    components, cares, size = BODY | DRIVEN, SHOTS, (8, 12)


@SYSTEMS.of("carriers.carry")
def carry_loads(world: World) -> None:
    if not (carriers := world.load.nonzero()[0]).size:
        return
    for row in world.budget.afford(world.load[carriers].tolist(), 4):
        if isinstance(load := world.rules[row], LoadRules):
            load.follow()


def _let_go(world: World, carrier: int) -> None:
    if load := world.at.load[carrier]:
        world.rules[load].unhack()


AT_DEPARTURES.append(_let_go)
