"""The zip: an anchor pulls a body to its centre, and lets go at that speed."""

from enum import auto
from math import isqrt

from game.engine.columns import BUSY, FLOOR, NOBODY, TARGET, WALL, OwnColumns
from game.engine.events import Happening
from game.engine.rules import RULES, Rules
from game.engine.units import PIXEL, clamp, sign
from game.formats.fields import TILE
from game.formats.run import DOWN, LEFT, RIGHT
from game.rulesets import Tuning
from game.things.anchors.aim import PASSED, aim_cost
from game.things.anchors.spec import Anchor
from game.things.player.control import PlayerColumns
from game.things.player.slide import SlideColumns

LONGEST_BEAM = 18 * TILE * PIXEL  # it snaps if a teleporter takes him further
LONGEST_ZIP = 100  # ticks


class AnchorEvent(Happening):
    ZIP = auto()  # row: the body; value: how many anchors he has chained
    FLING = auto()  # the anchor has let go of this body
    VAULT = auto()  # and he has jumped off it


class AnchorTuning(Tuning, frozen=True):
    section = "anchors"
    speed: int  # of the first zip of a chain
    gain: int  # with each further one
    top: int
    glide_ticks: int  # after it lets go: gravity is halved, and Jump vaults off it
    vault: int
    drag: int  # lost each tick with no way held, so that he lands just past it
    rest_ticks: int  # before the anchor that he has just left pulls him again


class AnchorColumns(OwnColumns):
    anchor: memoryview  # the last of a body's chain, until he is on his feet again
    chain: memoryview
    zip_at: memoryview  # when that anchor took hold of him or, later, let go
    vaults: memoryview  # 1 once Jump is pressed for it, and 2 once he has


class _Columns(AnchorColumns, PlayerColumns, SlideColumns):
    pass


@RULES.of(Anchor)
class AnchorRules(Rules[Anchor]):
    """`on` while it works, and BUSY while it is anybody's `anchor`."""

    at: _Columns
    grapples = True

    def switch(self) -> None:
        self.turn(self.flipped(self.thing.on))
        self.world.mark(self.row, TARGET, self.at.on[self.row] and self.thing.hackable)

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        if self._has_hold_of(pilot):
            return PASSED - 1  # a press too many is harmless
        start = self.at.anchor[pilot] if self.at.pulled[pilot] else pilot
        return aim_cost(self.world, pilot, start, self.row, buttons)

    def hack(self) -> None:
        world, at, tuning = self.world, self.at, AnchorTuning.of(self.world)
        body = at.steers[world.acting]
        if self._has_hold_of(body):
            return
        at.chain[body] += at.anchor[body] != self.row
        earned = tuning.speed + tuning.gain * (at.chain[body] - 1)
        at.pulled[body] = min(max(earned, abs(at.vx[body])), tuning.top)
        at.anchor[body], at.zip_at[body] = self.row, world.status.tick
        at.jump_buffer[body] = at.vaults[body] = at.floats[body] = 0
        world.mark(self.row, BUSY)
        world.emit(AnchorEvent.ZIP, body, at.chain[body])

    def step(self) -> None:
        at = self.at
        bodies = (self.world.columns["anchor"] == self.row).nonzero()[0].tolist()
        self.world.mark(self.row, BUSY, bool(bodies))
        for body in bodies:
            at.vaults[body] = at.vaults[body] or at.jump_buffer[body] > 0
            if at.pulled[body] and at.flags[body]:
                self._pull(body)
            elif self._settled(body):
                at.anchor[body] = NOBODY
                at.chain[body] = at.zip_at[body] = at.vaults[body] = at.pulled[body] = 0
            else:
                self._fly_on(body)

    def _age(self, body: int) -> int:
        return self.world.status.tick - self.at.zip_at[body]

    def _has_hold_of(self, body: int) -> bool:
        resting = self._age(body) < AnchorTuning.of(self.world).rest_ticks
        return self.at.anchor[body] == self.row and bool(self.at.pulled[body] or resting)

    def _settled(self, body: int) -> bool:
        """A slide keeps a chain going."""
        at = self.at
        standing = at.contact[body] & FLOOR and not at.sliding[body] and at.vy[body] >= 0
        return bool(standing or at.floats[body] or at.depth[body] or not at.flags[body])

    def _pull(self, body: int) -> None:
        world, at, row, speed = self.world, self.at, self.row, self.at.pulled[body]
        across = at.x[row] - at.x[body] + (at.width[row] - at.width[body]) * PIXEL // 2
        down = at.y[row] - at.y[body] + (at.height[row] - at.height[body]) * PIXEL // 2
        distance, age = isqrt(across * across + down * down), self._age(body)
        stuck = age > 1 and abs(at.carry_x[body]) + abs(at.carry_y[body]) < PIXEL // 2
        if stuck or not at.on[row] or distance > LONGEST_BEAM or age > LONGEST_ZIP:
            self.let_go(body)
            return
        if distance:
            at.vx[body], at.vy[body] = across * speed // distance, down * speed // distance
        if age and at.contact[body] & WALL:  # he scrapes round a lip, rather than hang on it
            at.vy[body] = sign(down) * min(speed, abs(down))
        if at.vy[body] < 0:
            at.contact[body] &= ~FLOOR  # or a long move would follow the ground
        at.facing[body] = sign(across) or at.facing[body]
        at.thrown[body], at.drop_until[body] = 1, world.status.tick + 1
        if distance <= speed:
            self.let_go(body)

    def let_go(self, body: int) -> None:
        self.at.pulled[body], self.at.zip_at[body] = 0, self.world.status.tick
        self.world.emit(AnchorEvent.FLING, body)

    def _fly_on(self, body: int) -> None:
        at, tuning = self.at, AnchorTuning.of(self.world)
        if not at.buttons[body] & (LEFT | RIGHT | DOWN):
            at.vx[body] -= clamp(at.vx[body], tuning.drag)
        if self._age(body) > tuning.glide_ticks:
            return
        if at.vaults[body] == 1 and not at.jumping[body]:
            at.vy[body] = min(at.vy[body], 0) * 2 // 3 - tuning.vault
            at.vaults[body], at.jump_buffer[body] = 2, 0
            at.contact[body] &= ~FLOOR
            self.world.emit(AnchorEvent.VAULT, body)
        elif not at.vaults[body] and at.vy[body] > -self.world.physics.terminal_fall // 2:
            at.vy[body] -= self.world.physics.gravity // 2
