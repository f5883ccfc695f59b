from enum import auto

from game.engine.columns import BUSY, ENEMIES, PLAYERS
from game.engine.events import Happened, Happening
from game.engine.rules import RULES, Rules
from game.engine.units import PIXEL, clamp, per_tick
from game.formats.fields import TILE
from game.rulesets import Tuning
from game.things.floods.spec import Flood


class FloodEvent(Happening):
    FLOOD = auto()  # started to rise


class FloodTuning(Tuning, frozen=True):
    section = "floods"
    drain_rate: int  # times as fast as it rose


@RULES.of(Flood)
class FloodRules(Rules[Flood]):
    """Its box runs from its surface down to its own tile. `on` while it is set to rise."""

    cares = PLAYERS | ENEMIES

    def switch(self) -> None:
        self.turn(self.at.active[self.row], (Happened.SWITCH_OFF, FloodEvent.FLOOD))
        self.world.mark(self.row, BUSY)

    def step(self) -> None:
        at, row, flood = self.at, self.row, self.thing
        rising = at.on[row]
        level = (flood.y - flood.rise * rising) * TILE * PIXEL
        rate = 1 if rising else FloodTuning.of(self.world).drain_rate
        at.y[row] += clamp(level - at.y[row], per_tick(flood.speed) * rate)
        at.height[row] = (flood.y + 1) * TILE - at.y[row] // PIXEL
        self.world.mark(row, BUSY, at.y[row] != level)

    def touch(self, body: int) -> None:
        left, top, right, _ = self.world.box(self.row)
        x, y = self.world.centre(body)
        if left <= x < right and y >= top:
            self.world.rules[body].destroy("flood", self.row)
