"""The slide: Down at a run. It keeps the hero's speed, and ramps add to it."""

from enum import auto

from game.engine.columns import FLOOR, OwnColumns
from game.engine.events import Happening
from game.engine.units import PIXEL, clamp, sign
from game.engine.world import World
from game.formats.run import DOWN
from game.rulesets import Tuning


class SlideEvent(Happening):
    SLIDE = auto()  # one began


class SlideTuning(Tuning, frozen=True):
    section = "slide"
    kick: int = 0  # the least that it sets off at; 0 where there is no slide
    kick_every: int = 0  # ticks, so that tapping Down is no way to travel
    start: int = 0  # the speed that counts as a run
    end: int = 0
    top: int = 0
    friction: int = 0  # lost each tick, besides a 256th of the speed
    heels: int = 0  # lost each tick while he leans back
    downhill: int = 0  # gained each tick on a ramp
    uphill: int = 0  # and lost
    linger_ticks: int = 0  # after Down is let go, so that a thumb has time to reach Jump


class SlideColumns(OwnColumns):
    sliding: memoryview
    kick_at: memoryview  # when a slide next sets off with a kick
    rise_at: memoryview  # when it ends, unless Down is still held
    slope: memoryview  # under a slide, in 256ths: positive on the way down


class Slide:
    def __init__(self, world: World, row: int) -> None:
        self.world, self.at, self.row = world, SlideColumns.of(world), row
        self.tuning = SlideTuning.of(world)

    def lingers(self) -> bool:
        return self.world.status.tick < self.at.rise_at[self.row]

    def skim(self, across: int, run: int) -> bool:
        """A tick on the ground, ducking. Says whether he slides through it."""
        at, row, tuning = self.at, self.row, self.tuning
        way, speed = sign(at.vx[row]), abs(at.vx[row])
        if not at.sliding[row]:
            if not tuning.kick or speed < tuning.start or (across != way and speed <= run):
                return False
            speed = self._set_off(speed)
        if at.buttons[row] & DOWN:
            at.rise_at[row] = self.world.status.tick + tuning.linger_ticks
        moved = 0 if at.riding[row] else abs(at.carry_x[row])
        at.slope[row] = slope = clamp(at.carry_y[row] * PIXEL // moved, PIXEL) if moved else 0
        speed += slope * (tuning.downhill if slope > 0 else tuning.uphill) // PIXEL
        speed -= tuning.heels if across == -way else tuning.friction + speed // PIXEL
        at.vx[row], at.facing[row] = way * clamp(speed, tuning.top), way or at.facing[row]
        at.sliding[row] = speed > tuning.end and way != 0
        return bool(at.sliding[row])

    def take_off(self) -> None:
        """From a jump or off an edge. He keeps his speed, and a ramp's lip throws him upward."""
        at, row = self.at, self.row
        if at.slope[row] < -PIXEL // 2:
            climb = abs(at.vx[row]) * 3 // 4
            at.vy[row] = min(at.vy[row] - climb // 3, -climb)
        at.slope[row], at.thrown[row] = 0, 1
        at.contact[row] &= ~FLOOR  # or a long move would follow the ground

    def _set_off(self, speed: int) -> int:
        at, row, now = self.at, self.row, self.world.status.tick
        self.world.emit(SlideEvent.SLIDE, row)
        if now < at.kick_at[row]:
            return speed
        at.kick_at[row] = now + self.tuning.kick_every
        return max(speed, self.tuning.kick)
