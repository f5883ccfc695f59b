from enum import auto
from math import isqrt

from game.engine.columns import BUSY, FLOOR, MASSES, PLATFORM, OwnColumns
from game.engine.events import Happened, Happening
from game.engine.mover import STEP
from game.engine.rules import RULES, Rules
from game.engine.systems.sleep import rezone
from game.engine.units import PIXEL, clamp, per_tick
from game.formats.fields import TILE
from game.formats.run import JUMP
from game.rulesets import Tuning
from game.things.carriers import loads  # noqa: F401 (it declares)
from game.things.carriers.spec import Bumper, Conveyor, Elevator, Motion, Teleporter

DECK = 6  # pixels deep
PROUD = 2  # pixels by which a belt stands out of a floor, so that it can be seen to be hacked


class CarrierEvent(Happening):
    ELEVATOR = auto()  # changed its motion
    BOUNCE = auto()  # row: the bumper
    REVERSE = auto()  # a conveyor
    TELEPORT = auto()  # at both ends


class CarrierTuning(Tuning, frozen=True):
    section = "carriers"
    pause_ticks: int  # at each end of an elevator's run: time for human hands to get on
    easing: int  # near the end, it covers this fraction of what is left each tick
    creep: int
    patience_ticks: int  # before a stepped-on elevator takes a jump for leaving
    bounce_speed: int
    held_bounce_speed: int
    bounce_spread: int  # sideways speed for each pixel off the bumper's centre
    fastest_throw: int


class CarrierColumns(OwnColumns):
    stop: memoryview  # that an elevator is heading for
    rests_until: memoryview
    stood_at: memoryview  # when it was last stood on
    travelled_at: memoryview  # when a mounted one last moved by itself
    bounced_at: memoryview  # when a bumper last threw something
    ported_until: memoryview  # a body has yet to leave the teleporter that it came out of


@RULES.of(Elevator)
class ElevatorRules(Rules[Elevator]):
    """`on` in its hacked motion. Decals that are wired to it ride along."""

    at: CarrierColumns
    components, cares = PLATFORM | BUSY, MASSES

    def start(self) -> None:
        self.at.height[self.row] = DECK
        self.at.stood_at[self.row] = -CarrierTuning.of(self.world).patience_ticks

    def switch(self) -> None:
        at, row = self.at, self.row
        if at.on[row] != at.active[row]:
            at.stop[row] = at.rests_until[row] = 0
        self.turn(at.active[row], (CarrierEvent.ELEVATOR, CarrierEvent.ELEVATOR))
        at.carry_x[row] = at.carry_y[row] = 0
        self.world.mark(row, BUSY, at.powered[row])

    def touch(self, body: int) -> None:
        if self.world.box(body)[3] <= self.world.box(self.row)[1] + STEP:
            self.at.stood_at[self.row] = self.world.status.tick

    def stops(self, motion: Motion) -> list[tuple[int, int]]:
        """In tiles, in the order that it visits them."""
        x, y = self.thing.x, self.thing.y
        stops = [(x + stop.dx, y + stop.dy) for stop in motion.stops]
        if len(stops) < 2:
            stops.insert(0, (x, y))
        if motion.mode == "still":
            return stops[-1:]
        return stops + stops[-2:0:-1] if motion.mode == "oscillate" else stops

    def step(self) -> None:
        at, row, now = self.at, self.row, self.world.status.tick
        at.carry_x[row] = at.carry_y[row] = 0
        if now < at.rests_until[row]:
            return
        tuning = CarrierTuning.of(self.world)
        motion = self.thing.hacked if at.on[row] else self.thing.normal
        stops, leg = self.stops(motion), at.stop[row]
        self.world.budget.spend(3 + (len(stops) + len(self.thing.links)) // 4)
        if motion.mode == "step":
            # `leg` is the stop ahead; while nobody is aboard, it heads for the one behind.
            onward = now - at.stood_at[row] < tuning.patience_ticks
            heading = leg if onward else max(leg - 1, 0)
            if self._travel(stops[heading], motion.speed, heading in (0, len(stops) - 1)):
                at.stop[row] = min(leg + 1, len(stops) - 1) if onward else heading
            return
        at_end = motion.mode != "path" and leg in (0, len(stops) // 2)
        if self._travel(stops[leg], motion.speed, at_end):
            at.stop[row] = (leg + 1) % len(stops)
            at.rests_until[row] = now + tuning.pause_ticks * at_end
            if len(stops) == 1 and not (at.carry_x[row] or at.carry_y[row]):
                self.world.mark(row, BUSY, False)

    def ride(self, across: int, down: int) -> None:
        at, row = self.at, self.row
        travelled = at.travelled_at[row] == self.world.status.tick
        own_x, own_y = at.carry_x[row] * travelled, at.carry_y[row] * travelled
        super().ride(across, down)
        self._move(self.world.wiring.cargo(row), across, down)
        at.carry_x[row], at.carry_y[row] = across + own_x, down + own_y

    def _move(self, rows: list[int], across: int, down: int) -> None:
        for row in rows:
            self.at.x[row] += across
            self.at.y[row] += down

    def _travel(self, stop: tuple[int, int], speed: int, eased: bool) -> bool:
        """Move toward a stop, and say whether it is there."""
        at, row = self.at, self.row
        across = stop[0] * TILE * PIXEL + at.shift_x[row] - at.x[row]
        down = stop[1] * TILE * PIXEL + at.shift_y[row] - at.y[row]
        distance, stride = isqrt(across * across + down * down), per_tick(speed)
        if eased:
            tuning = CarrierTuning.of(self.world)
            stride = min(stride, distance // tuning.easing + tuning.creep)
        if distance > stride:
            across, down = across * stride // distance, down * stride // distance
        self._move([row, *self.world.wiring.cargo(row)], across, down)
        if self.thing.mount:
            at.travelled_at[row] = self.world.status.tick
        at.carry_x[row], at.carry_y[row] = across, down
        return distance <= stride


@RULES.of(Conveyor)
class ConveyorRules(Rules[Conveyor]):
    """`on` is the way that it runs: -1, 1, or 0 with no power."""

    components, cares = PLATFORM, MASSES

    def start(self) -> None:
        self.at.height[self.row] = DECK
        self.at.y[self.row] -= PROUD * PIXEL

    def switch(self) -> None:
        at, row = self.at, self.row
        way = 1 if (self.thing.facing == "right") != at.active[row] else -1
        self.turn(way * at.powered[row], (Happened.SWITCH_OFF, CarrierEvent.REVERSE))
        self.ride(0, 0)

    def ride(self, across: int, down: int) -> None:
        super().ride(across, down)
        self.at.carry_x[self.row] += self.at.on[self.row] * per_tick(self.thing.speed)


@RULES.of(Bumper)
class BumperRules(Rules[Bumper]):
    at: CarrierColumns
    cares, size = MASSES, (TILE, 6)

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))

    def touch(self, body: int) -> None:
        at, world = self.at, self.world
        if not at.on[self.row] or at.floats[body] or at.held_by[body] or at.vy[body] < 0:
            return
        offset = world.centre(body)[0] - world.centre(self.row)[0]
        if at.contact[body] & FLOOR and abs(offset) > 2:
            return  # what slides on is thrown from the middle, so it carries on its way
        tuning = CarrierTuning.of(world)
        speed = tuning.held_bounce_speed if at.buttons[body] & JUMP else tuning.bounce_speed
        at.jumping[body] = at.coyote[body] = 0
        at.vx[body] = clamp(at.carry_x[body] + offset * tuning.bounce_spread, tuning.fastest_throw)
        at.vy[body] = at.dy[body] = -speed
        at.thrown[body] = 1
        at.bounced_at[self.row] = world.status.tick
        self.emit(CarrierEvent.BOUNCE)


@RULES.of(Teleporter)
class TeleporterRules(Rules[Teleporter]):
    at: CarrierColumns
    cares, size, pairs = MASSES, (TILE, 2 * TILE), True

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))

    def touch(self, body: int) -> None:
        at, world, now = self.at, self.world, self.world.status.tick
        partner = world.wiring.partner.get(self.row, 0)
        if at.ported_until[body] >= now:
            at.ported_until[body] = now + 2
            return
        inside = abs(world.centre(body)[0] - world.centre(self.row)[0]) <= TILE // 4
        if not (inside and partner and at.on[self.row] and at.on[partner]):
            return
        left = world.centre(partner)[0] - at.width[body] // 2
        top = world.box(partner)[3] - at.height[body]
        if world.grid.fits(left, top, at.width[body], at.height[body]):
            world.emit(CarrierEvent.TELEPORT, body)
            at.goal_x[body] += left * PIXEL - at.x[body]
            at.x[body], at.y[body] = left * PIXEL, top * PIXEL
            at.dx[body] = at.dy[body] = at.riding[body] = 0
            at.ported_until[body] = now + 2
            world.emit(CarrierEvent.TELEPORT, body)
            if world.steerer(body):
                rezone(world)
