"""Drawing that is not one row's sprite. A family adds its own to the pass where it belongs."""

from typing import Literal, get_args

from game import families
from game.engine.events import Event
from game.engine.world import World
from game.formats.thing import Thing
from game.render.frame import ViewFrame

# From the back to the front. Shadow lies behind them all, and the sprites come after "sight".
Pass = Literal["traces", "sight", "ghosts", "players", "liquids", "marks", "hints", "inspector"]


class Painter:
    """There is one for each view of a world."""

    needs: type[Thing] = Thing  # it is left out of a world that has nothing of this kind

    def __init__(self, world: World) -> None:
        self.world = world

    def draw(self, frame: ViewFrame) -> None:
        raise NotImplementedError

    def react(self, event: Event) -> None:
        """Called for each event of each tick."""

    def cut(self) -> None:
        """The world has jumped to another time."""


PASSES: dict[Pass, list[type[Painter]]] = {name: [] for name in get_args(Pass)}


class Painters:
    def __init__(self, world: World, *names: Pass) -> None:
        families.load("look")
        present = {base for kind in set(map(type, world.things)) for base in kind.__mro__}
        self._passes = {
            name: [painter(world) for painter in PASSES[name] if painter.needs in present]
            for name in names or PASSES
        }
        self.all = [painter for painters in self._passes.values() for painter in painters]
        self.reacting = [one for one in self.all if type(one).react is not Painter.react]

    def draw(self, frame: ViewFrame, *names: Pass) -> None:
        for name in names:
            for painter in self._passes[name]:
                painter.draw(frame)
