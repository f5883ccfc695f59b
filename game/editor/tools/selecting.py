"""The tools that choose something in the level, and the drags of what is chosen."""

from game.audio.cues import Ui
from game.editor.canvas.figures import look_of
from game.editor.model import painting, placing
from game.editor.model.area import Area, Place, Spot
from game.editor.model.handles import Handle
from game.editor.model.level import START
from game.editor.model.parts import Part
from game.editor.model.selection import Selection
from game.editor.tools.tool import Gesture, Tool
from game.editor.tools.workbench import Workbench
from game.formats.thing import Thing


class Select(Tool):
    name, title, shortcut = "select", "Select", "V"
    tip = "Drag a box around anything, then move, copy or flip it."
    tile_colour = None
    targets = "things"

    def reach(self, last: Spot) -> None:
        self.outline = Area.spanning(self.start, self.spot) if self.spot != self.start else None

    def release(self) -> None:
        if self.outline:
            self.bench.selection = Selection.of_area(self.level, self.outline)
            self.bench.sound(Ui.CONFIRM)


class Pick(Tool):
    name, title, shortcut = "pick", "Pick", "I"
    tip = "Takes a part from the level, settings and all. So does Alt+click."
    targets = "things"

    def part(self) -> Part:
        if (key := self.target(self.bench, self.place)) is None:
            return painting.terrain_at(self.level, *self.spot)
        return look_of(self.level.things[key])

    def release(self) -> None:
        self.bench.sound(Ui.CONFIRM)


class PlayFromHere(Tool):
    name, title, shortcut = "try", "Play from a spot", "Shift+Enter"
    tip = "Choose where the hero drops in."

    @classmethod
    def preview(cls, bench: Workbench) -> Thing:
        return bench.level.things[START]


class Carry(Gesture):
    """Moves the selection. A tap on the thing that was already chosen asks for its settings."""

    again: bool = False
    _carried: Spot = 0, 0

    def move(self, place: Place) -> None:
        super().move(place)
        (across, down), (x, y) = self._carried, self.origin
        if self.wandered:
            wanted = round(place[0] - x) - across, round(place[1] - y) - down
            went = self.bench.selection.move(*wanted)
            self._carried = across + went[0], down + went[1]
            if any(went):
                self.bench.sound(Ui.MOVE)


class DragHandle(Gesture):
    """Drags one of the chosen thing's grips."""

    key: int
    grip: Handle

    def move(self, place: Place) -> None:
        super().move(place)
        if self.wandered:
            self._pull()

    def release(self) -> None:
        if self.grip.role == "more":
            self._pull()

    def _pull(self) -> None:
        to = (a + b - c for a, b, c in zip(self.grip.place, self.place, self.origin, strict=True))
        thing = self.grip.dragged(*to)
        if thing != self.level.things[self.key]:
            self.level.put(self.key, thing)
            self.bench.sound(Ui.MOVE)


class Stretch(Gesture):
    """Drags one edge of the level."""

    side: str

    def reach(self, last: Spot) -> None:
        bounds, axis = self.level.bounds, self.side in ("top", "bottom")
        edge = getattr(bounds, self.side) + self.spot[axis] - self.start[axis]
        self.outline = placing.allowed(bounds, bounds._replace(**{self.side: edge}))

    def release(self) -> None:
        if self.outline:
            self.bench.resize(self.outline)
