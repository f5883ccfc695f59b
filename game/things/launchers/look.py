"""A cradle with a barrel that turns, and the arc that a shot would take."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from game.assets.palette import AMBER, INK
from game.engine.events import Event
from game.engine.units import DEGREE
from game.engine.world import World
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.looks import FRONT, LOOKS, SETTLED, Look
from game.render.particles import Ring, Spray
from game.render.passes import PASSES, Painter
from game.render.reactions import REACTIONS, Reaction
from game.things.launchers.flight import flight
from game.things.launchers.rules import LauncherColumns, LauncherEvent
from game.things.launchers.spec import Launcher

TURN_STEP = 5  # degrees
MOST_ARCS = 4
SHOWN_TICKS, DOT_TICKS = 36, 3  # of an arc


@LOOKS.of(Launcher)
class LauncherLook(Look):
    verb, command, layer, shows_hack = "FIRE", "exec --detach", FRONT, True

    @classmethod
    def shows(cls, thing: Any) -> dict[str, int]:
        return {"heading": TURN_STEP * DEGREE}

    def likeness(self) -> Hashable:
        return Launcher, self.thing.needs_key, self.thing.automatic

    def effect(self) -> str:
        return self.verb if self.world.at.on[self.row] else super().effect().replace("FIRE", "ARM")

    def describe(self) -> list[str]:
        at = LauncherColumns.of(self.world)
        held = [f"holds a {self.world.things[at.loaded[self.row]].tag}"] * at.on[self.row]
        return [f"aim {-at.heading[self.row] // DEGREE}°", *held, *super().describe()]

    def dress(self) -> None:
        state, centre = self.state, self.box.center
        armed = state.powered and (state.active or self.thing.automatic)
        turn = partial(sprites.turned, degrees=state.own["heading"] * TURN_STEP, flip=False)
        self.add(self.art("stand"))
        self.add(self.art("barrel" if self.age(SETTLED) else "firing"), turn, center=centre)
        self.add(self.art("armed" if armed else "loaded" if state.on else "idle"), center=centre)


@PASSES["marks"].append
class Arcs(Painter):
    """Of the launchers that are loaded."""

    needs = Launcher

    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, LauncherColumns.of(self.world)
        for row in frame.nearest(frame.among(world.columns["loaded"].nonzero()[0]), MOST_ARCS):
            launcher = world.things[row]
            assert isinstance(launcher, Launcher)
            arc = flight(launcher, at.heading[row], world.centre(row), world.physics)
            for n, (x, y) in zip(range(SHOWN_TICKS), arc, strict=False):
                if not world.grid.holds(x, y, 1, 1):
                    break
                if n >= DOT_TICKS and n % DOT_TICKS == frame.clock // 6 % DOT_TICKS:
                    x, y = frame.following(row, (x, y))
                    frame.surface.fill(INK, (x - 2, y - 2, 4, 4))
                    frame.surface.fill(AMBER, (x - 1, y - 1, 2, 2))


@REACTIONS.of(LauncherEvent.LAUNCH)
def _launched(world: World, event: Event) -> Reaction:
    heading = LauncherColumns.of(world).heading[event.row] // DEGREE
    blast = Spray("8ymo", 14, 44, 18, heading=heading, spread=30)
    return Reaction((Ring("8ym", 22, 14), blast), shake=2, outcome="fired")


REACTIONS[LauncherEvent.LOAD] = Reaction((Ring("ymo", 14, 10),))
