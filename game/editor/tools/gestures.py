"""What one drag across the level does. Each class follows one to its end."""

import math
from itertools import product

from msgspec.structs import replace

from game.audio.cues import Ui
from game.editor.canvas.viewport import spot_of
from game.editor.model import painting, placing, wiring
from game.editor.model.area import Area, Spot
from game.editor.model.handles import Handle, Place
from game.editor.model.level import ENDS, TOO_MANY, LimitError
from game.editor.model.parts import name_of
from game.editor.model.selection import Selection
from game.editor.tools.workbench import Workbench
from game.formats.fields import MAX_THINGS, Terrain
from game.formats.thing import Thing


class Gesture:
    """Changes the level as it goes. It is committed after `release`, or else cancelled."""

    outline: Area | None = None  # shown, with its size, while it lasts

    def __init__(self, bench: Workbench, place: Place) -> None:
        self.bench, self.level = bench, bench.level
        self.origin = self.place = place
        self.start = self.spot = spot_of(place)
        self.wandered = False

    def move(self, place: Place) -> None:
        last, self.place, self.spot = self.spot, place, spot_of(place)
        self.wandered |= math.dist(self.origin, place) * self.bench.view.zoom > self.bench.reach / 2
        if self.spot != last:
            self.reach(last)

    def press(self) -> None:
        self.reach(self.spot)

    def reach(self, last: Spot) -> None:
        """The pointer has come to another tile."""

    def release(self) -> None:
        pass

    def tick(self, sound: Ui) -> None:
        """The pitch climbs with the height on the screen, so that a stroke plays a phrase."""
        self.bench.sound(sound, 2 ** ((self.start[1] - self.spot[1] + self.spot[0] % 3) % 12 / 24))


class Stroke(Gesture):
    def reach(self, last: Spot) -> None:
        part, level = self.bench.part, self.level
        for x, y in painting.line(last, self.spot):
            if isinstance(part, str):
                painting.cover(level, Area(x, y, x + 1, y + 1), part)
            elif level.bounds.holds(x, y):
                placing.place(level, replace(part, x=x, y=y))
        self.tick(Ui.PLACE)


class Block(Gesture):
    """A rectangle of terrain or of things, or a slope."""

    def __init__(self, bench: Workbench, place: Place, part: Terrain | Thing) -> None:
        super().__init__(bench, place)
        self.part = part

    def reach(self, last: Spot) -> None:
        self.level.cancel()
        if self.part == "ramp":
            painting.slope(self.level, self.start, self.spot)
        else:
            self.outline = Area.spanning(self.start, self.spot).within(self.level.bounds)
            if isinstance(self.part, str):
                painting.cover(self.level, self.outline, self.part)
        self.tick(Ui.ERASE if self.part == "empty" else Ui.PLACE)

    def release(self) -> None:
        if self.outline and not isinstance(self.part, str):
            left, top, right, bottom = area = self.outline
            if area.width * area.height > MAX_THINGS:
                raise LimitError(TOO_MANY)
            for y, x in product(range(top, bottom), range(left, right)):
                placing.place(self.level, replace(self.part, x=x, y=y))


class Fill(Gesture):
    def release(self) -> None:
        if isinstance(self.bench.part, str):
            painting.fill(self.level, self.spot, self.bench.part)
            self.tick(Ui.PLACE)


class Erase(Gesture):
    """Erases only the sort of thing that it met first, so a room is dug without its backdrop."""

    _sort: Terrain | None = None  # "empty" for things

    def reach(self, last: Spot) -> None:
        level = self.level
        for x, y in painting.line(last, self.spot):
            key = self.bench.thing_at((x + 0.5, y + 0.5), wholly=False)
            terrain = painting.terrain_at(level, x, y)
            if key is not None and key not in ENDS and self._sort in (None, "empty"):
                self._sort = "empty"
                placing.remove(level, [key])
                self.tick(Ui.ERASE)
            elif terrain != "empty" and self._sort != "empty":
                self._sort = self._sort or terrain
                painting.scrape(level, Area(x, y, x + 1, y + 1), self._sort)
                self.tick(Ui.ERASE)


class Pick(Gesture):
    def release(self) -> None:
        key = self.bench.thing_at(self.place)
        if key is None:
            self.bench.take(painting.terrain_at(self.level, *self.spot))
        else:
            self.bench.take(replace(self.level.things[key], x=0, y=0, id="", links=()))
        self.bench.sound(Ui.CONFIRM)


class Put(Gesture):
    """A new thing, which follows the pointer until it is let go."""

    def __init__(self, bench: Workbench, place: Place, thing: Thing) -> None:
        super().__init__(bench, place)
        self.thing = thing

    def reach(self, last: Spot) -> None:
        self.bench.select()
        self.level.cancel()
        self._key = placing.place(self.level, placing.fitted(self.level, self.thing, self.spot))

    def release(self) -> None:
        self.bench.select(self._key)
        self.bench.hint_until = 0  # what the part is matters less now than what to do with it
        self.bench.sound(Ui.PLACE)


class Carry(Gesture):
    """Moves the selection. A tap on the thing that was already chosen asks for its settings."""

    def __init__(self, bench: Workbench, place: Place, again: bool = False) -> None:
        super().__init__(bench, place)
        self._again = again
        self._carried = 0, 0

    @property
    def asks_for_settings(self) -> bool:
        return self._again and not self.wandered

    def move(self, place: Place) -> None:
        super().move(place)
        (across, down), (x, y) = self._carried, self.origin
        if self.wandered:
            went = self.bench.selection.move(
                round(place[0] - x) - across, round(place[1] - y) - down
            )
            self._carried = across + went[0], down + went[1]
            if any(went):
                self.bench.sound(Ui.MOVE)


class Lasso(Gesture):
    def reach(self, last: Spot) -> None:
        self.outline = Area.spanning(self.start, self.spot) if self.spot != self.start else None

    def release(self) -> None:
        if self.outline:
            self.bench.selection = Selection.of_area(self.level, self.outline)
            self.bench.sound(Ui.CONFIRM)


class DragHandle(Gesture):
    """Drags one of the chosen thing's grips."""

    def __init__(self, bench: Workbench, place: Place, key: int, grip: Handle) -> None:
        super().__init__(bench, place)
        self._key, self._grip = key, grip

    def move(self, place: Place) -> None:
        super().move(place)
        if self.wandered:
            self._pull()

    def release(self) -> None:
        if self._grip.role == "more":
            self._pull()

    def _pull(self) -> None:
        to = (a + b - c for a, b, c in zip(self._grip.place, self.place, self.origin, strict=True))
        thing = self._grip.dragged(*to)
        if thing != self.level.things[self._key]:
            self.level.put(self._key, thing)
            self.bench.sound(Ui.MOVE)


class Wire(Gesture):
    """From one thing to another: by one drag, or by a tap on each."""

    def press(self) -> None:
        bench = self.bench
        self._second = bench.plugged is not None
        if not self._second:
            bench.plugged = bench.thing_at(self.place, slack=bench.reach)

    def release(self) -> None:
        bench, things = self.bench, self.level.things
        source, target = bench.plugged, bench.thing_at(self.place, slack=bench.reach)
        if source is None:
            bench.say("Drag from one thing to another, such as from a terminal to a door.")
        elif target is not None and target != source and (self._second or self.wandered):
            bench.plugged = None
            names = f"{name_of(things[source])} and {name_of(things[target]).lower()}"
            joined = wiring.toggle(self.level, source, target)
            bench.say(f"{names} wired." if joined else f"{names} cut apart.")
            bench.sound(Ui.LINK if joined else Ui.ERASE)
        elif self._second or self.wandered:
            bench.plugged = None
        else:
            bench.say("Now choose what it drives.")


class Unplug(Wire):
    """A wire pulled from the chosen thing's plug."""

    def press(self) -> None:
        self._second, self.bench.plugged = False, self.bench.selection.only


class Stretch(Gesture):
    """Drags one edge of the level."""

    def __init__(self, bench: Workbench, place: Place, side: str) -> None:
        super().__init__(bench, place)
        self._side = side

    def reach(self, last: Spot) -> None:
        bounds, axis = self.level.bounds, self._side in ("top", "bottom")
        edge = getattr(bounds, self._side) + self.spot[axis] - self.start[axis]
        self.outline = placing.allowed(bounds, bounds._replace(**{self._side: edge}))

    def release(self) -> None:
        if self.outline:
            self.bench.resize(self.outline)


class Drop(Gesture):
    """Chooses where to play from."""
