"""Things that move bodies about: elevators, crates, bumpers and teleporters."""

from math import isqrt

from game.sim import feel
from game.sim.events import Happened
from game.sim.rules import Rules, rules_for
from game.sim.systems.sleep import rezone
from game.sim.units import PIXEL, clamp, per_tick
from game.sim.world import (
    BODY,
    BUSY,
    COVER,
    CRATES,
    DRIVEN,
    FLOOR,
    HERO,
    MASSES,
    PLATFORM,
    SHOTS,
)
from game.stage.fields import TILE
from game.stage.run import JUMP
from game.stage.things import Bumper, Crate, Decal, Elevator, Motion, Teleporter

DECK_HEIGHT = 6
PAUSE_TICKS = 45  # at each end of an elevator's run: time for human hands to get on
EASING = 12  # near the end, it covers this fraction of what is left each tick
CREEP = PIXEL // 4
PATIENCE_TICKS = 40  # before a stepped-on elevator takes a jump for leaving
FASTEST_THROW = 4 * PIXEL


@rules_for(Elevator)
class ElevatorRules(Rules[Elevator]):
    """`on` in its hacked motion. `value` is when it was last stood on. Linked decals ride along."""

    components, cares = PLATFORM | BUSY, MASSES

    def start(self) -> None:
        self.at.height[self.row] = DECK_HEIGHT
        self.at.value[self.row] = -PATIENCE_TICKS
        things, linked = self.world.things, self.world.wiring.links[self.row]
        self._moved = self.row, *(row for row in linked if isinstance(things[row], Decal))

    def switch(self) -> None:
        at, row = self.at, self.row
        if at.on[row] != at.active[row]:
            at.leg[row] = at.wait_until[row] = 0
        self.turn(at.active[row], (Happened.ELEVATOR, Happened.ELEVATOR))
        at.carry_x[row] = at.carry_y[row] = 0
        self.world.mark(row, BUSY, at.powered[row])

    def touch(self, body: int) -> None:
        if self.world.box(body)[3] <= self.world.box(self.row)[1] + feel.CORNER_CORRECTION:
            self.at.value[self.row] = self.world.status.tick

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
        if now < at.wait_until[row]:
            return
        motion = self.thing.hacked if at.on[row] else self.thing.normal
        stops, leg = self.stops(motion), at.leg[row]
        self.world.budget.spend(3 + (len(stops) + len(self._moved)) // 4)
        if motion.mode == "step":
            # `leg` is the stop ahead; while nobody is aboard, it heads for the one behind.
            onward = now - at.value[row] < PATIENCE_TICKS
            heading = leg if onward else max(leg - 1, 0)
            if self._travel(stops[heading], motion.speed, heading in (0, len(stops) - 1)):
                at.leg[row] = min(leg + 1, len(stops) - 1) if onward else heading
            return
        at_end = motion.mode != "path" and leg in (0, len(stops) // 2)
        if self._travel(stops[leg], motion.speed, at_end):
            at.leg[row] = (leg + 1) % len(stops)
            at.wait_until[row] = now + PAUSE_TICKS * at_end
            if len(stops) == 1 and not (at.carry_x[row] or at.carry_y[row]):
                self.world.mark(row, BUSY, False)

    def _travel(self, stop: tuple[int, int], speed: int, eased: bool) -> bool:
        """Move toward a stop, and say whether it is there."""
        at, row = self.at, self.row
        across, down = stop[0] * TILE * PIXEL - at.x[row], stop[1] * TILE * PIXEL - at.y[row]
        distance, stride = isqrt(across * across + down * down), per_tick(speed)
        if eased:
            stride = min(stride, distance // EASING + CREEP)
        if distance > stride:
            across, down = across * stride // distance, down * stride // distance
        for part in self._moved:
            at.x[part] += across
            at.y[part] += down
        at.carry_x[row], at.carry_y[row] = across, down
        return distance <= stride


@rules_for(Crate)
class CrateRules(Rules[Crate]):
    components, group, cares = BODY | DRIVEN | PLATFORM | COVER, CRATES, MASSES | SHOTS
    size = 14, 14  # lower than a standing hero, higher than a ducking one

    def touch(self, body: int) -> None:
        if self.at.group[body] == SHOTS:
            self.world.rules[body].destroy("wall")

    def destroy(self, hazard: str) -> None:
        if hazard != "spikes":
            super().destroy(hazard)


@rules_for(Bumper)
class BumperRules(Rules[Bumper]):
    """`value` is when it last threw something."""

    cares, size = MASSES, (TILE, 6)

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))

    def touch(self, body: int) -> None:
        at, world = self.at, self.world
        if not at.on[self.row] or at.floats[body] or at.vy[body] < 0:
            return
        offset = world.centre(body)[0] - world.centre(self.row)[0]
        if at.contact[body] & FLOOR and abs(offset) > 2:
            return  # what slides on is thrown from the middle, so it carries on its way
        speed = feel.BOUNCE_SPEED
        if body == HERO:
            speed = feel.HELD_BOUNCE_SPEED if world.status.buttons & JUMP else speed
            world.status.jumping, world.status.coyote = False, 0
        at.vx[body] = clamp(at.carry_x[body] + offset * feel.BOUNCE_SPREAD, FASTEST_THROW)
        at.vy[body] = at.dy[body] = -speed
        at.thrown[body] = 1
        at.value[self.row] = world.status.tick
        self.emit(Happened.BOUNCE)


@rules_for(Teleporter)
class TeleporterRules(Rules[Teleporter]):
    cares, size = MASSES, (TILE, 2 * TILE)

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
            world.emit(Happened.TELEPORT, body)
            at.goal_x[body] += left * PIXEL - at.x[body]
            at.x[body], at.y[body] = left * PIXEL, top * PIXEL
            at.dx[body] = at.dy[body] = at.riding[body] = 0
            at.ported_until[body] = now + 2
            world.emit(Happened.TELEPORT, body)
            if body == world.status.pilot:
                rezone(world)
