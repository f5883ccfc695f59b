from enum import auto

from game.engine.columns import BUSY, ENEMIES, MASSES, PLAYERS
from game.engine.events import Happened, Happening
from game.engine.rules import RULES, Rules
from game.engine.units import PIXEL, clamp, per_tick
from game.formats.fields import TILE
from game.rulesets import Tuning
from game.things.floods.spec import Flood
from game.things.floods.water import DEEP, WaterColumns


class FloodEvent(Happening):
    FLOOD = auto()  # started to rise
    TIDE = auto()  # one of water started to rise or to fall


class FloodTuning(Tuning, frozen=True):
    section = "floods"
    drain_rate: int  # times as fast as it rose


@RULES.of(Flood)
class FloodRules(Rules[Flood]):
    """Its box runs from its surface down to its own tile. `on` while it is set to rise."""

    at: WaterColumns
    cares = PLAYERS | ENEMIES

    def start(self) -> None:
        if self.thing.liquid == "water":
            self.at.cares[self.row] = MASSES
            self.world.grid.pour(self.thing.x, self.thing.y, self.thing.width)  # guards stay out

    def switch(self) -> None:
        deadly, tides = (Happened.SWITCH_OFF, FloodEvent.FLOOD), (FloodEvent.TIDE, FloodEvent.TIDE)
        self.turn(self.at.active[self.row], tides if self.thing.liquid == "water" else deadly)
        self.world.mark(self.row, BUSY)

    def step(self) -> None:
        at, row, flood = self.at, self.row, self.thing
        rising = at.on[row]
        level = (flood.y - flood.rise * rising) * TILE * PIXEL
        rate = 1 if rising or flood.liquid == "water" else FloodTuning.of(self.world).drain_rate
        at.y[row] += clamp(level - at.y[row], per_tick(flood.speed) * rate)
        at.height[row] = (flood.y + 1) * TILE - at.y[row] // PIXEL
        self.world.mark(row, BUSY, at.y[row] != level)

    def touch(self, body: int) -> None:
        left, top, right, _ = self.world.box(self.row)
        x, y = self.world.centre(body)
        if left <= x < right and self.thing.liquid == "water":
            at = self.at
            depth = at.y[body] + at.height[body] * PIXEL - at.y[self.row]
            at.flooded[body] = max(at.flooded[body], min(depth, DEEP))
        elif left <= x < right and y >= top:
            self.world.rules[body].destroy("flood", self.row)
