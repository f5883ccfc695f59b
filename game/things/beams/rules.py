from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from game.engine.columns import AWAKE, ENEMIES, HEROES, LIGHT, MASSES, PLAYERS
from game.engine.rules import RULES, SWITCHING, Rules
from game.engine.systems.contacts import harms
from game.engine.units import PIXEL, clamp
from game.formats.fields import HEADINGS, TILE
from game.rulesets import Tuning
from game.things.beams.spec import Fan, Lamp, Laser

B = TypeVar("B", Laser, Fan)


class BeamTuning(Tuning, frozen=True):
    section = "beams"
    fan_lift: int
    fan_drag: int  # a fan takes away this fraction of vertical speed
    fan_push: int  # faster than a run, so a headwind is a wall
    two_way_lamps: bool = False  # a hack and a wire each flip a lamp, so one can undo the other


def beam_length(beam: Laser | Fan, is_wall: Callable[[int, int], bool]) -> int:
    """In tiles, with its own."""
    (across, down), ahead = HEADINGS[beam.direction], range(1, beam.length)
    return next((n for n in ahead if is_wall(beam.x + across * n, beam.y + down * n)), beam.length)


class Beam(Rules[B]):
    """Its box is the beam: from its own tile, as far as its length and the terrain allow."""

    thickness = TILE

    def start(self) -> None:
        world, at, row, thing = self.world, self.at, self.row, self.thing
        (across, down), (left, top) = HEADINGS[thing.direction], world.home(row)
        x, y = (left + TILE // 2) // TILE, (top + TILE // 2) // TILE
        tiles = beam_length(replace(thing, x=x, y=y), world.grid.is_wall)
        world.budget.spend(tiles // 2 if thing.mount else 0)
        past = across * (left - x * TILE) + down * (top - y * TILE)  # the middle of that tile
        reach = max((tiles - 1) * TILE - past * (tiles < thing.length), 0)  # beyond its own tile
        inset = (TILE - self.thickness) // 2
        at.x[row] = (thing.x * TILE + min(across, 0) * reach + abs(down) * inset) * PIXEL
        at.y[row] = (thing.y * TILE + min(down, 0) * reach + abs(across) * inset) * PIXEL
        at.x[row] += at.shift_x[row]
        at.y[row] += at.shift_y[row]
        at.width[row] = TILE + reach if across else self.thickness
        at.height[row] = TILE + reach if down else self.thickness

    def ride(self, across: int, down: int) -> None:
        """The walls cut it short afresh, wherever it has got to."""
        super().ride(across, down)
        if across or down:
            self.start()


@RULES.of(Laser)
class LaserRules(Beam[Laser]):
    """`on` while deadly. `due` is when a pulsing one next changes."""

    cares = PLAYERS | ENEMIES
    thickness = 2

    def switch(self) -> None:
        laser, lit = self.thing, self.flipped(self.thing.on)
        self.at.due[self.row] = 0
        if lit and laser.dark:
            beat = (self.world.status.tick + laser.phase) % (laser.lit + laser.dark)
            lit = beat < laser.lit
            self.wake_in(laser.lit - beat if lit else laser.lit + laser.dark - beat)
        self.turn(lit, SWITCHING if self.at.flags[self.row] & AWAKE else None)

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
        at, row = self.at, self.row
        twice = at.hacked[row] and at.inputs[row] and BeamTuning.of(self.world).two_way_lamps
        self.turn(self.flipped(self.thing.on != bool(twice)))
        self.world.mark(row, LIGHT, at.on[row])

    def hack(self) -> None:
        super().hack()
        self.at.unswitched[self.row] |= BeamTuning.of(self.world).two_way_lamps

    def unhack(self) -> None:
        super().unhack()
        self.at.unswitched[self.row] |= BeamTuning.of(self.world).two_way_lamps
