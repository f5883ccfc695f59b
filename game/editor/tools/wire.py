"""The tool that joins things, and cuts them apart."""

from game.assets.palette import AMBER
from game.audio.cues import Ui
from game.editor.model import wiring
from game.editor.model.area import Place
from game.editor.model.parts import name_of
from game.editor.tools.tool import Tool
from game.editor.tools.workbench import Workbench


class Wire(Tool):
    """From one thing to another: by one drag, or by a tap on each."""

    name, title, shortcut = "wire", "Wire", "L"
    tip = "Drag from a thing to what it drives. Do it again to cut the wire."
    thing_colour, tile_colour = AMBER, None
    source: int | None = None  # if the wire is pulled from the plug of that thing

    @classmethod
    def target(cls, bench: Workbench, place: Place) -> int | None:
        return bench.thing_at(place, slack=bench.reach)

    def press(self) -> None:
        bench = self.bench
        self._second = bench.plugged is not None
        if not self._second:
            bench.plugged = self.target(bench, self.place) if self.source is None else self.source

    def release(self) -> None:
        bench, things = self.bench, self.level.things
        source, target = bench.plugged, self.target(bench, self.place)
        if source is None:
            bench.say("Drag from one thing to another, such as from a terminal to a door.")
        elif target is not None and target != source and (self._second or self.wandered):
            bench.plugged = None
            names = f"{name_of(things[source])} and {name_of(things[target]).lower()}"
            joined = wiring.toggle(self.level, source, target)
            bench.say(f"{names} wired." if joined else f"{names} cut apart.")
            bench.sound(Ui.WIRE if joined else Ui.ERASE)
        elif self._second or self.wandered:
            bench.plugged = None
        else:
            bench.say("Now choose what it drives.")
