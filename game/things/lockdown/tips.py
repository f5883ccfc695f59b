"""Tips, by which a level teaches its orders."""

from game.engine.orders import Spot
from game.engine.rules import RULES
from game.things.lockdown.spec import Tip
from game.things.lockdown.state import LockdownTuning, Unhackable


@RULES.of(Tip)
class TipRules(Unhackable[Tip]):
    """`on` while it shows."""

    @property
    def holds_the_waves(self) -> bool:
        return bool(self.at.on[self.row]) and not self.thing.lasts

    def switch(self) -> None:
        at, row = self.at, self.row
        due = at.inputs[row] or not self.world.wiring.fan_in[row]
        if due and not (at.on[row] or at.drives[row]):
            self.turn(True, None)
            self.wake_in(self.thing.lasts or LockdownTuning.of(self.world).longest_hold)

    def notice(self, spot: Spot) -> None:
        """An order was given to what is on this tile. One who knows that needs no telling."""
        if spot == (self.thing.x, self.thing.y):
            self.wake()

    def wake(self) -> None:
        self.turn(False, None)
        self.drive()
