"""The tools that put terrain and things into the level, and rub them out."""

from itertools import product

from msgspec.structs import replace

from game.assets.palette import PINK
from game.audio.cues import Ui
from game.editor.model import painting, placing
from game.editor.model.area import Area, Place, Spot
from game.editor.model.level import ENDS, TOO_MANY, LimitError
from game.editor.model.parts import Part
from game.editor.model.traits import traits_of
from game.editor.tools.tool import Gesture, Tool
from game.editor.tools.workbench import Workbench
from game.formats.fields import MAX_THINGS, Terrain
from game.formats.thing import Thing


class PaintingTool(Tool):
    paints = True

    @classmethod
    def begin(cls, bench: Workbench, place: Place) -> Gesture:
        """A part that this tool cannot lay is laid in the nearest way that suits it."""
        if isinstance(part := bench.part, str):
            return (Rectangle if cls is Brush and part == "ramp" else cls)(bench, place)
        if traits_of(part).scattered:
            return (Brush if cls is Fill else cls)(bench, place)
        inside = bench.level.bounds.holds(*place)
        return Put(bench, place, part) if inside else Gesture(bench, place)


class Brush(PaintingTool):
    name, title, shortcut = "brush", "Brush", "B"
    tip = "Draws with the chosen part, and picks things up."
    targets = "both"

    def reach(self, last: Spot) -> None:
        part, level = self.bench.part, self.level
        for x, y in painting.line(last, self.spot):
            if isinstance(part, str):
                painting.cover(level, Area(x, y, x + 1, y + 1), part)
            elif level.bounds.holds(x, y):
                placing.place(level, replace(part, x=x, y=y))
        self.tick(Ui.PLACE)


class Rectangle(PaintingTool):
    """Of terrain or of things, or else a slope."""

    name, title, shortcut = "rectangle", "Rectangle", "R"
    tip = "Drag out a block of the chosen part."
    part: Part | None = None  # in place of the chosen one

    def reach(self, last: Spot) -> None:
        self.part = self.part or self.bench.part
        self.level.cancel()
        if self.part == "ramp":
            painting.slope(self.level, self.start, self.spot)
        else:
            self.outline = Area.spanning(self.start, self.spot).within(self.level.bounds)
            if isinstance(self.part, str):
                painting.cover(self.level, self.outline, self.part)
        self.tick(Ui.ERASE if self.part == "empty" else Ui.PLACE)

    def release(self) -> None:
        if self.outline and isinstance(self.part, Thing):
            left, top, right, bottom = area = self.outline
            if area.width * area.height > MAX_THINGS:
                raise LimitError(TOO_MANY)
            for y, x in product(range(top, bottom), range(left, right)):
                placing.place(self.level, replace(self.part, x=x, y=y))


class Fill(PaintingTool):
    name, title, shortcut = "fill", "Fill", "F"
    tip = "Pours the chosen terrain into a space."

    def release(self) -> None:
        if isinstance(self.bench.part, str):
            painting.fill(self.level, self.spot, self.bench.part)
            self.tick(Ui.PLACE)


class Erase(Tool):
    """Erases only the sort of thing that it met first, so a room is dug without its backdrop."""

    name, title, shortcut = "erase", "Erase", "E"
    tip = "Rubs out things or terrain. So does the right button."
    tile_colour = PINK
    targets = "both"
    _sort: Terrain | None = None  # "empty" for things

    def reach(self, last: Spot) -> None:
        level = self.level
        for x, y in painting.line(last, self.spot):
            key = self.target(self.bench, (x + 0.5, y + 0.5))
            terrain = painting.terrain_at(level, x, y)
            if key is not None and key not in ENDS and self._sort in (None, "empty"):
                self._sort = "empty"
                placing.remove(level, [key])
                self.tick(Ui.ERASE)
            elif terrain != "empty" and self._sort != "empty":
                self._sort = self._sort or terrain
                painting.scrape(level, Area(x, y, x + 1, y + 1), self._sort)
                self.tick(Ui.ERASE)


class Put(Gesture):
    """A new thing, which follows the pointer until it is let go."""

    thing: Thing

    def reach(self, last: Spot) -> None:
        self.bench.select()
        self.level.cancel()
        self._key = placing.place(self.level, placing.fitted(self.level, self.thing, self.spot))

    def release(self) -> None:
        self.bench.select(self._key)
        self.bench.hint_until = 0  # what the part is matters less now than what to do with it
        self.bench.sound(Ui.PLACE)
