from enum import auto

from game.engine.columns import BUSY, DRIVEN, MASSES, NOBODY, OwnColumns
from game.engine.events import Happening
from game.engine.rules import RULES, Rules
from game.engine.systems.momentum import hurl
from game.engine.units import DEGREE, HALF_TURN, PIXEL, UNIT, clamp, cosine, per_tick, sine
from game.formats.fields import TILE
from game.rulesets import Tuning
from game.things.launchers.spec import Launcher
from game.things.player.control import PlayerColumns

MOUTH = 12  # pixels across
CLEARANCE = 1  # pixel between what it holds and the floor
LOOSEST = 3 * TILE // 2 * PIXEL  # it loses a body that a wall holds back this far
JUST_LEFT = 3  # ticks without a touch, after which a body that came out can go in again
NEAREST = -(1 << 21)  # a quick press in a launcher fires it, whatever else is in reach


class LauncherEvent(Happening):
    LOAD = auto()  # value: the body
    LAUNCH = auto()  # value: the body


class LauncherTuning(Tuning, frozen=True):
    section = "launchers"
    draw: int  # the speed at which it draws a body in
    wind_up_ticks: int  # from taking a body to firing it, if it is active already
    hop: int  # of a hero who jumps out


class LauncherColumns(OwnColumns):
    heading: memoryview  # where a launcher points
    loaded: memoryview  # the body that it holds
    left_launcher: memoryview  # the one that a body has yet to get clear of
    left_at: memoryview


class _Columns(LauncherColumns, PlayerColumns):
    pass


def muzzle_velocity(launcher: Launcher, heading: int) -> tuple[int, int]:
    speed = per_tick(launcher.speed)
    return speed * cosine(heading) // UNIT, speed * sine(heading) // UNIT


@RULES.of(Launcher)
class LauncherRules(Rules[Launcher]):
    """`on` while it holds a body. A hack lasts until it next fires, at `changed_at`."""

    at: _Columns
    cares, size = MASSES, (MOUTH, TILE)

    def start(self) -> None:
        self.at.heading[self.row] = -self.thing.aim * DEGREE
        self.world.mark(self.row, BUSY, self.thing.swivel)

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        """It comes before the crate that it holds."""
        if self.at.held_by[pilot] == self.row:
            return NEAREST
        return distance // 2 if self.at.loaded[self.row] else distance

    def shielded(self) -> bool:
        return False

    def switch(self) -> None:
        at, row = self.at, self.row
        if at.active[row] and not at.due[row]:
            self.wake()
        elif not at.powered[row]:
            self._release()

    def touch(self, body: int) -> None:
        world, at, row, now = self.world, self.at, self.row, self.world.status.tick
        if at.left_launcher[body] == row and now < at.left_at[body] + JUST_LEFT:
            at.left_at[body] = now
            return
        if at.loaded[row] or at.held_by[body] or at.pulled[body] or not at.powered[row]:
            return
        at.loaded[row], at.held_by[body], at.on[row], at.jump_buffer[body] = body, row, 1, 0
        self._stun(body)
        hurl(world, body, 0, 0)
        world.mark(row, BUSY)
        self.emit(LauncherEvent.LOAD, body)
        if at.active[row] or self.thing.automatic:
            self.wake_in(LauncherTuning.of(world).wind_up_ticks)

    def step(self) -> None:
        at, row, launcher = self.at, self.row, self.thing
        swing = sine(2 * HALF_TURN * (self.world.status.tick % launcher.period) // launcher.period)
        at.heading[row] = -(launcher.aim * UNIT + launcher.swivel * swing) * DEGREE // UNIT
        if at.loaded[row]:
            self._hold(at.loaded[row])
        self.world.mark(row, BUSY, launcher.swivel or at.loaded[row])

    def wake(self) -> None:
        at, row = self.at, self.row
        if body := self._release():
            self._stun(body)
            hurl(self.world, body, *muzzle_velocity(self.thing, at.heading[row]))
            at.facing[body] = (at.vx[body] > 0) - (at.vx[body] < 0) or at.facing[body]
            at.changed_at[row] = self.world.status.tick
            self.emit(LauncherEvent.LAUNCH, body)
            if at.hacked[row]:
                self.unhack()

    def _stun(self, body: int) -> None:
        if self.world.rules[body].can_be_stunned():
            self.world.rules[body].strike(self.at.facing[body])

    def _hold(self, body: int) -> None:
        """By its speed alone, so that the mover keeps it out of walls."""
        world, at, row, tuning = self.world, self.at, self.row, LauncherTuning.of(self.world)
        across = at.x[row] - at.x[body] + (MOUTH - at.width[body]) * PIXEL // 2
        inset = min((TILE - at.height[body]) // 2, TILE - at.height[body] - CLEARANCE)
        down = at.y[row] - at.y[body] + inset * PIXEL
        if not self._has(body) or at.pulled[body] or max(abs(across), abs(down)) > LOOSEST:
            self._release()
        elif at.jump_buffer[body] or at.jumping[body]:
            self._release()
            at.vy[body], at.jump_buffer[body], at.tumbling[body] = -tuning.hop, 0, 0
        else:
            hurl(world, body, clamp(across, tuning.draw), clamp(down, tuning.draw))
            if at.flags[body] & DRIVEN and not at.floats[body]:
                at.vy[body] -= world.physics.gravity  # which is still to come

    def _has(self, body: int) -> bool:
        return bool(self.at.flags[body]) and self.at.held_by[body] == self.row

    def _release(self) -> int:
        """The body that it held, unless that was destroyed or taken."""
        at, row = self.at, self.row
        body, at.loaded[row], at.on[row], at.due[row] = at.loaded[row], NOBODY, 0, 0
        if not self._has(body):
            return NOBODY
        at.held_by[body], at.left_launcher[body] = NOBODY, row
        at.left_at[body] = self.world.status.tick
        return body
