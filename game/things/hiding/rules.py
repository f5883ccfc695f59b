from enum import auto

from game.engine.columns import AWAKE, BUSY, FLOOR, HEROES, NOBODY, THINKS, OwnColumns
from game.engine.events import Happening
from game.engine.rules import RULES, Rules
from game.engine.units import PIXEL, clamp
from game.formats.fields import TILE
from game.formats.run import UP
from game.things.hiding.spec import Locker

EMPTY, SHUT, AJAR = range(3)
STEP_IN = 3 * PIXEL  # a tick, toward its middle


class HidingEvent(Happening):
    HIDE = auto()
    SPOTTED = auto()  # he was seen going in
    UNHIDE = auto()


class HidingColumns(OwnColumns):
    occupant: memoryview


@RULES.of(Locker)
class LockerRules(Rules[Locker]):
    """`on` is SHUT on a player who is hidden, and AJAR on one who was seen going in."""

    at: HidingColumns
    cares, size = HEROES, (TILE - 2, 22)

    def touch(self, body: int) -> None:
        world, at, row = self.world, self.at, self.row
        if at.occupant[row] or not at.buttons[body] & UP:
            return
        if at.hiding[body] or at.steers[body] != body or not self._stands_here(body):
            return
        watchers = world.rows(THINKS | AWAKE).tolist()
        world.budget.spend(2 * len(watchers))
        seen = any(world.rules[watcher].watches(body) for watcher in watchers)
        at.occupant[row], at.hiding[body] = body, NOBODY if seen else row
        self.turn(AJAR if seen else SHUT, None)
        self.emit(HidingEvent.SPOTTED if seen else HidingEvent.HIDE)
        self.drive()
        world.mark(row, BUSY)

    def step(self) -> None:
        """He stays while he holds Up or nothing, so he can dive in at a run."""
        world, at, row = self.world, self.at, self.row
        body = at.occupant[row]
        if at.buttons[body] & UP and at.on[row] == SHUT:
            at.vx[body] = 0
        if at.flags[body] and not at.vx[body] and self._stands_here(body):
            at.push_x[body] += clamp(
                (world.centre(row)[0] - world.centre(body)[0]) * PIXEL, STEP_IN
            )
        elif at.on[row] == SHUT or not (at.flags[body] and self._stands_here(body)):
            at.occupant[row] = at.hiding[body] = NOBODY
            self.turn(EMPTY, None)
            self.emit(HidingEvent.UNHIDE)
            self.drive(0)
            world.mark(row, BUSY, False)

    def _stands_here(self, body: int) -> bool:
        left, _, right, bottom = self.world.box(self.row)
        body_left, _, body_right, feet = self.world.box(body)
        grounded = self.at.contact[body] & FLOOR and self.at.vy[body] >= 0
        return bool(grounded) and body_left < right and left < body_right and abs(feet - bottom) < 4
