"""Swimming. The hero goes where he is steered, and otherwise drifts up until his head is out."""

from enum import auto
from math import isqrt

from game.engine.columns import WALL, OwnColumns
from game.engine.events import Happening
from game.engine.units import PIXEL, clamp
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import JUMP
from game.rulesets import Tuning

WADING, AFLOAT, SURFACING = 8 * PIXEL, 10 * PIXEL, 14 * PIXEL  # depths of his feet
CLEARANCE = 5  # pixels by which he clears a bank


class SwimEvent(Happening):
    STROKE = auto()


class SwimTuning(Tuning, frozen=True):
    section = "swim"
    speed: int
    drift: int  # upward, with nothing held
    thrust: int  # gained each tick
    drag: int  # he also loses this fraction of the difference, which soon stops a dive
    stroke_ticks: int


class SwimColumns(OwnColumns):
    swimming: memoryview


class Swim:
    def __init__(self, world: World, row: int) -> None:
        self.world, self.at, self.row = world, SwimColumns.of(world), row
        self.tuning = SwimTuning.of(world)
        self.at_surface = self.at.depth[row] <= SURFACING

    def afloat(self) -> bool:
        """Whether the water holds him: he is neither wading nor leaping out."""
        at, row = self.at, self.row
        leaping = self.at_surface and at.vy[row] < -self.tuning.speed
        return at.depth[row] >= WADING and not leaping

    def stroke(self, across: int, down: int) -> None:
        at, row, tuning = self.at, self.row, self.tuning
        down = down or -bool(at.buttons[row] & JUMP)
        sinking = down * tuning.speed if across or down else -tuning.drift
        if down <= 0:
            sinking = max(sinking, (AFLOAT - at.depth[row]) // 6)
        for column, wanted in (at.vx, across * tuning.speed), (at.vy, sinking):
            change = wanted - column[row]
            column[row] += clamp(change, tuning.thrust + abs(change) // tuning.drag)
        at.thrown[row] = 0
        if (across or down) and self.world.status.tick % tuning.stroke_ticks == 0:
            self.world.emit(SwimEvent.STROKE, row)
        if across and down <= 0 and self.at_surface and at.contact[row] & WALL:
            self._climb_out(across)

    def _climb_out(self, across: int) -> None:
        """Onto a bank that is at most a tile above the water."""
        world, at, row = self.world, self.at, self.row
        left, top, _, feet = world.box(row)
        for rise in range(feet % TILE, at.depth[row] // PIXEL + TILE + CLEARANCE, TILE):
            if world.grid.fits(left + across, top - rise, at.width[row], at.height[row]):
                at.vy[row] = -isqrt(2 * world.physics.gravity * (rise + CLEARANCE) * PIXEL)
                at.swimming[row] = 0
                return
