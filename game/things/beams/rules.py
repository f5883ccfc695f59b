from collections.abc import Callable
from typing import TypeVar

from game.engine.columns import AWAKE, ENEMIES, HEROES, LIGHT, MASSES, PLAYERS
from game.engine.rules import RULES, Rules
from game.engine.systems.contacts import harms
from game.engine.units import PIXEL, clamp
from game.formats.fields import HEADINGS, TILE
from game.rulesets import Tuning
from game.things.beams.spec import Fan, Lamp, Laser

B = TypeVar("B", Laser, Fan)

BEAM_THICKNESS = 2


class BeamTuning(Tuning, frozen=True):
    section = "beams"
    fan_lift: int
    fan_drag: int  # a fan takes away this fraction of vertical speed
    fan_push: int  # faster than a run, so a headwind is a wall


def beam_length(beam: Laser | Fan, is_wall: Callable[[int, int], bool]) -> int:
    """In tiles, with its own."""
    (across, down), ahead = HEADINGS[beam.direction], range(1, beam.length)
    return next((n for n in ahead if is_wall(beam.x + across * n, beam.y + down * n)), beam.length)


class Beam(Rules[B]):
    """Its box is the beam: from its own tile, as far as its length and the terrain allow."""

    thickness = TILE

    def start(self) -> None:
        at, row, thing, grid = self.at, self.row, self.thing, self.world.grid
        across, down = HEADINGS[thing.direction]
        far = beam_length(thing, grid.is_wall)
        x, y = thing.x * TILE, thing.y * TILE
        far_x, far_y = x + across * (far - 1) * TILE, y + down * (far - 1) * TILE
        inset = (TILE - self.thickness) // 2
        inset_x, inset_y = abs(down) * inset, abs(across) * inset
        at.x[row], at.y[row] = (min(x, far_x) + inset_x) * PIXEL, (min(y, far_y) + inset_y) * PIXEL
        at.width[row] = abs(far_x - x) + TILE - 2 * inset_x
        at.height[row] = abs(far_y - y) + TILE - 2 * inset_y


@RULES.of(Laser)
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
            self.world.rules[body].destroy("laser", self.row)


@RULES.of(Fan)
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
        at, tuning = self.at, BeamTuning.of(self.world)
        across, down = (way * at.on[self.row] for way in HEADINGS[self.thing.direction])
        at.push_x[body] = clamp(at.push_x[body] + across * tuning.fan_push, tuning.fan_push)
        if down and at.floats[body]:
            at.push_y[body] = down * tuning.fan_push * (at.group[body] != HEROES)
        elif down:
            at.vy[body] += down * tuning.fan_lift - at.vy[body] // tuning.fan_drag
            at.jumping[body] = 0


@RULES.of(Lamp)
class LampRules(Rules[Lamp]):
    def start(self) -> None:
        self.at.shines[self.row] = self.thing.radius * TILE

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))
        self.world.mark(self.row, LIGHT, self.at.on[self.row])
