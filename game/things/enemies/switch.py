"""Wall switches, which players and guards press."""

from functools import cached_property

from game.engine.columns import BUSY, HEROES
from game.engine.rules import RULES, Rules
from game.formats.fields import MAX_WIRES
from game.formats.run import UP
from game.things.enemies.errands import EVERY, send_for
from game.things.enemies.graph import Fact
from game.things.enemies.mind import EnemyColumns, EnemyEvent
from game.things.enemies.spec import Switch

MOST_TRACED = 32  # things along its wires, in search of lamps


@RULES.of(Switch)
class SwitchRules(Rules[Switch]):
    """`on` while it is flipped. `wait_until` keeps a held Up from pressing it twice."""

    at: EnemyColumns
    cares, relays = HEROES, False

    def start(self) -> None:
        # Guards know the building as it was wired, and nothing of what has been done to it since.
        self._as_built = self.world.wiring
        self.world.mark(self.row, BUSY, bool(self.thing.links))

    @cached_property
    def lamps(self) -> list[int]:
        found = [self.row]
        for row in found:
            found += [to for to in self._as_built.signals[row] if to not in found]
            del found[MOST_TRACED:]
        return [row for row in found if self.at.shines[row]]

    def switch(self) -> None:
        flipped = self.at.on[self.row] != (self.at.inputs[self.row] > 0)
        self.drive(MAX_WIRES * flipped)

    def press(self) -> None:
        self.turn(not self.at.on[self.row], (EnemyEvent.CLICK, EnemyEvent.CLICK))
        self.switch()

    def hack(self) -> None:
        self.press()
        self.start_countdown()

    def unhack(self) -> None:
        super().unhack()
        self.press()

    def touch(self, body: int) -> None:
        at, row, now = self.at, self.row, self.world.status.tick
        if at.buttons[body] & UP and at.steers[body] == body and not self.thing.needs_key:
            if at.wait_until[row] < now:
                self.press()
            at.wait_until[row] = now + 1

    def step(self) -> None:
        if (self.world.status.tick + self.row) % EVERY == 0:
            self.world.budget.spend(MOST_TRACED)
            for lamp in self._dead():
                send_for(self.world, self.row, Fact.DARK, self.world.centre(lamp))

    def _dead(self) -> list[int]:
        """Its lamps that have gone out, and that nobody has tried it for yet."""
        at = self.at
        return [row for row in self.lamps if not at.on[row] and at.changed_at[row] > at.tended[row]]

    # As an `Errand`

    def needs_tending(self) -> bool:
        return bool(self._dead())

    def tend(self) -> None:
        self.write_off()
        self.press()

    def write_off(self) -> None:
        for lamp in self._dead():
            self.at.tended[lamp] = self.at.changed_at[lamp]
