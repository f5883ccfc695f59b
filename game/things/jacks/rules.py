from enum import auto

from game.engine.columns import NOBODY, OwnColumns
from game.engine.events import Happening
from game.engine.plugs import cable_reaches
from game.engine.rules import RULES, Rules
from game.formats.fields import TILE
from game.things.jacks.spec import Jack


class JackEvent(Happening):
    UNPLUGGED = auto()
    PLUGGED = auto()  # row: what took the plug; value: the jack
    PUT_BACK = auto()
    SNATCHED = auto()  # row: whoever walked past the end of the cable; value: the jack


class JackColumns(OwnColumns):
    plugged_into: memoryview  # where its plug was last put, or NOBODY for where it started


@RULES.of(Jack)
class JackRules(Rules[Jack]):
    """`on` while its plug is in somebody's hand. `changed_at` is when the plug last moved."""

    at: JackColumns
    has_plug = True

    def start(self) -> None:
        self.at.cable[self.row] = self.thing.length * TILE

    @property
    def holder(self) -> int:
        holders = (self.world.plug == self.row).nonzero()[0].tolist()
        return next((row for row in holders if self.at.flags[row]), NOBODY)

    def hack(self) -> None:
        """He takes the plug, even from another's hand, and lets go of any that he had."""
        at, hero = self.at, self.world.acting
        held = at.plug[hero]
        if isinstance(other := self.world.rules[held], JackRules):
            other.put_back()
        if held != self.row:
            self._move_plug(hero)
            self.emit(JackEvent.UNPLUGGED)

    def plug_into(self, row: int) -> None:
        self.at.plugged_into[self.row] = row
        self._move_plug(NOBODY)
        self.start_countdown()
        self.world.emit(JackEvent.PLUGGED, row, self.row)

    def put_back(self) -> None:
        self._move_plug(NOBODY)
        self.emit(JackEvent.PUT_BACK)

    def unhack(self) -> None:
        self.at.plugged_into[self.row] = self.at.reset_at[self.row] = 0
        self.put_back()

    def wake(self) -> None:
        """Each tick while the plug is held. A timer, since the jack may be left far behind."""
        holder = self.holder
        if holder and cable_reaches(self.world, self.row, holder):
            self.wake_in(1)
            return
        if holder:
            self.world.emit(JackEvent.SNATCHED, holder, self.row)
        self.put_back()

    def _move_plug(self, holder: int) -> None:
        """Into a hand, or with NOBODY to where it was last put."""
        world, at, row = self.world, self.at, self.row
        world.plug[world.plug == row] = NOBODY
        at.due[row] = 0
        self.turn(bool(holder), None)
        if holder:
            at.plug[holder] = row
            self.wake_in(1)
            world.rewire(row, ())
        else:
            world.rewire(row, [at.plugged_into[row]] if at.plugged_into[row] else None)
