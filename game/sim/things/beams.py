"""Things that act at a distance: lasers, fans, lamps, and the flood."""

from typing import TypeVar

from game.sim import feel
from game.sim.events import Happened
from game.sim.grid import SOLID
from game.sim.rules import Rules, rules_for
from game.sim.things.hero import harms
from game.sim.units import PIXEL, clamp, per_tick
from game.sim.world import AWAKE, BUSY, ENEMIES, HERO, LIGHT, MASSES, PLAYERS
from game.stage.fields import HEADINGS, TILE
from game.stage.things import Fan, Flood, Lamp, Laser

B = TypeVar("B", Laser, Fan)

BEAM_THICKNESS = 2
DRAIN_RATE = 4  # times as fast as it rose


class Beam(Rules[B]):
    """Its box is the beam: from its own tile, as far as its length and the terrain allow."""

    thickness = TILE

    def start(self) -> None:
        at, row, thing, grid = self.at, self.row, self.thing, self.world.grid
        across, down = HEADINGS[thing.direction]
        x, y = far_x, far_y = thing.x * TILE, thing.y * TILE
        for _ in range(thing.length - 1):
            next_x, next_y = far_x + across * TILE, far_y + down * TILE
            if next_y > grid.height * TILE or grid.shapes[grid.index(next_x, next_y)] == SOLID:
                break
            far_x, far_y = next_x, next_y
        inset = (TILE - self.thickness) // 2
        inset_x, inset_y = abs(down) * inset, abs(across) * inset
        at.x[row], at.y[row] = (min(x, far_x) + inset_x) * PIXEL, (min(y, far_y) + inset_y) * PIXEL
        at.width[row] = abs(far_x - x) + TILE - 2 * inset_x
        at.height[row] = abs(far_y - y) + TILE - 2 * inset_y


@rules_for(Laser)
class LaserRules(Beam[Laser]):
    """`on` while deadly. `due` is when a pulsing one next changes."""

    cares = PLAYERS | ENEMIES
    thickness = BEAM_THICKNESS

    def switch(self) -> None:
        laser, lit = self.thing, self.flipped(self.thing.on)
        self.at.due[self.row] = 0
        if lit and laser.dark:
            beat = (self.world.status.tick + laser.phase) % (laser.lit + laser.dark)
            lit = beat < laser.lit
            self.wake_in(laser.lit - beat if lit else laser.lit + laser.dark - beat)
        if self.at.flags[self.row] & AWAKE:
            self.turn(lit)
        else:
            self.turn(lit, None)

    wake = switch

    def touch(self, body: int) -> None:
        if self.at.on[self.row] and harms(self.world, self.row, body):
            self.world.rules[body].destroy("laser")


@rules_for(Fan)
class FanRules(Beam[Fan]):
    """`on` is 1 while it blows, and -1 while it sucks."""

    cares = MASSES

    def switch(self) -> None:
        at, row, fan = self.at, self.row, self.thing
        if fan.reverses:
            self.turn(at.powered[row] * fan.on * (-1 if at.active[row] else 1))
        else:
            self.turn(self.flipped(fan.on))

    def touch(self, body: int) -> None:
        at = self.at
        across, down = (way * at.on[self.row] for way in HEADINGS[self.thing.direction])
        at.push_x[body] = clamp(at.push_x[body] + across * feel.FAN_PUSH, feel.FAN_PUSH)
        if down and at.floats[body]:
            at.push_y[body] = down * feel.FAN_PUSH * (body != HERO)
        elif down:
            at.vy[body] += down * feel.FAN_LIFT - at.vy[body] // feel.FAN_DRAG
            self.world.status.jumping &= body != HERO


@rules_for(Lamp)
class LampRules(Rules[Lamp]):
    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))
        self.world.mark(self.row, LIGHT, self.at.on[self.row])


@rules_for(Flood)
class FloodRules(Rules[Flood]):
    """Its box runs from its surface down to its own tile. `on` while it is set to rise."""

    cares = PLAYERS | ENEMIES

    def switch(self) -> None:
        self.turn(self.at.active[self.row], (Happened.SWITCH_OFF, Happened.FLOOD))
        self.world.mark(self.row, BUSY)

    def step(self) -> None:
        at, row, flood = self.at, self.row, self.thing
        rising = at.on[row]
        level = (flood.y - flood.rise * rising) * TILE * PIXEL
        at.y[row] += clamp(level - at.y[row], per_tick(flood.speed) * (1 if rising else DRAIN_RATE))
        at.height[row] = (flood.y + 1) * TILE - at.y[row] // PIXEL
        self.world.mark(row, BUSY, at.y[row] != level)

    def touch(self, body: int) -> None:
        left, top, right, _ = self.world.box(self.row)
        x, y = self.world.centre(body)
        if left <= x < right and y >= top:
            self.world.rules[body].destroy("flood")
