"""The tool in hand and the tray of parts, and which gesture a press begins."""

import math

from game.editor.model import parts
from game.editor.model.area import Place
from game.editor.model.parts import Part
from game.editor.tools.drawing import Brush, Erase, Fill, Rectangle
from game.editor.tools.mount import Mount
from game.editor.tools.rooms import DrawRoom
from game.editor.tools.selecting import Carry, DragHandle, Pick, PlayFromHere, Select, Stretch
from game.editor.tools.tool import Gesture, Tool
from game.editor.tools.wire import Wire
from game.editor.tools.workbench import Workbench

TOOLS: tuple[type[Tool], ...] = (
    Select,
    Brush,
    Rectangle,
    Fill,
    Erase,
    Pick,
    Wire,
    DrawRoom,
    PlayFromHere,
)


class Toolbox:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.tool: type[Tool] = Brush
        self.tray = parts.favourites()
        self.tray_room = len(self.tray)  # how many of them the bar has room for
        self._used = list(reversed(range(len(self.tray))))  # places in the tray, stalest first

    def use(self, tool: type[Tool]) -> None:
        self.tool, self.bench.plugged = tool, None
        if tool is not Select:
            self.bench.select()

    def take(self, part: Part) -> None:
        """A part that is new to the tray takes the place of the one used longest ago."""
        if part not in self.tray[: self.tray_room]:
            place = next(place for place in self._used if place < self.tray_room)
            if part in self.tray:
                self.tray[self.tray.index(part)] = self.tray[place]
            self.tray[place] = part
        self._used.sort(key=self.tray.index(part).__eq__)
        self.bench.part = part
        self.use(self.tool if self.tool.paints and isinstance(part, str) else Brush)
        self.bench.say(f"{parts.name_of(part)}: {parts.help_for(part)}")

    def begin(self, at: tuple[int, int], *, erasing: bool, picking: bool) -> Gesture:
        """For a press at this point of the screen. Grips and things come before the tool."""
        bench, tool, place = self.bench, self.tool, self.bench.view.place_at(*at)
        plain = not (erasing or picking)
        if plain and (held := _on_grip(bench, at, place) or _on_thing(bench, tool, place)):
            return held
        bench.select()
        if picking:
            return Pick(bench, place)
        if erasing:
            bench.plugged = None
            return Rectangle(bench, place, "empty") if tool is Rectangle else Erase(bench, place)
        return tool.begin(bench, place)


def _on_grip(bench: Workbench, at: tuple[int, int], place: Place) -> Gesture | None:
    key, plug = bench.selection.only, bench.plug_point()
    offers: list[tuple[tuple[int, int], Gesture]] = []
    for side, point in bench.edge_points().items():
        offers.append((point, Stretch(bench, place, side)))
    if key is not None and bench.plugged is None:
        view, thing = bench.view, bench.level.things[key]
        for grip in bench.grips():
            offers.append((view.point(*grip.place), DragHandle(bench, place, key, grip)))
        offers += [(plug, Wire(bench, place, key))] if plug else []
        if clamp := bench.clamp_point():
            offers.append((clamp, Mount(bench, place, key)))
        # The thing itself competes with its grips, or a finger could never pick it up.
        offers.append((view.point(thing.x + 0.5, thing.y + 0.5), Carry(bench, place, again=True)))
    point, gesture = min(offers, key=lambda one: math.dist(one[0], at), default=(at, None))
    if math.dist(point, at) > bench.reach:
        return None
    if isinstance(gesture, Stretch):
        bench.deselect()
    return gesture


def _on_thing(bench: Workbench, tool: type[Tool], place: Place) -> Gesture | None:
    """Things can be picked up with the brush as well, so that tools seldom need changing."""
    selection = bench.selection
    if bench.plugged is not None:
        return Wire(bench, place)
    if selection and selection.only is None and selection.bounds.holds(*place):
        return Carry(bench, place)
    key = tool.target(bench, place) if tool is Brush else None
    if tool is Select:  # it may miss a little
        key = bench.thing_at(place, slack=bench.reach // 2)
    if key is None:
        return None
    again = selection.only == key
    bench.select(key)
    return Carry(bench, place, again)
