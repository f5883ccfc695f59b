"""Objects as things, with their properties as fields and wires."""

import math
from typing import Any

from msgspec import structs

from game.formats.documents import convert
from game.formats.errors import StageError, quoted
from game.formats.fields import MAX_WIRES
from game.formats.importers.sketch import Sketch
from game.formats.importers.tiled import words
from game.formats.importers.tiled.marks import Figure
from game.formats.importers.tiled.model import Properties
from game.formats.kinds import KIND_NAMED
from game.formats.model import STAGE_VERSION, Stage

SETTINGS = ("title", "author", "theme", "music", "goal", "time_limit", "par")
LONGEST_ID = 32
_ORIGIN = {"x": 0, "y": 0}
_BARE_STAGE = {"version": STAGE_VERSION, "width": 4, "height": 4, "start": _ORIGIN, "exit": _ORIGIN}


class Placer:
    def __init__(self, sketch: Sketch, left: int, top: int, settings: Properties) -> None:
        self._sketch, self._left, self._top = sketch, left, top
        self._named: dict[str, dict[str, Any]] = {}  # things by their names and numbers in Tiled
        self._links: list[tuple[dict[str, Any], Any]] = []
        sketch.settings |= self._fitting(settings, SETTINGS, Stage, _BARE_STAGE, "the map")

    def place(self, meaning: str, figure: Figure) -> None:
        left, top, right, bottom = figure.shape.bounds
        fields = self._fields(meaning, figure, round(right - left), round(bottom - top))
        x = round(left) if "width" in fields else math.floor((left + right) / 2)
        y = (round(bottom) if bottom - top >= 1 else math.ceil(bottom - 0.25)) - 1
        if meaning == "elevator":  # it is level with the top of its tile
            y = round(top)
        links = fields.pop("links", None)
        self._sketch.place(meaning, x - self._left, y - self._top, fields)
        if meaning in KIND_NAMED:
            thing = self._sketch.things[-1]
            self._named[figure.item.name] = self._named[str(figure.item.id)] = thing
            if links:
                self._links.append((thing, links))

    def wire(self) -> None:
        """`links` is an object reference, names with commas between, or a list of either."""
        things = self._sketch.things
        ids: dict[str, dict[str, Any]] = {}
        for thing in things:
            if "id" in thing and ids.setdefault(thing["id"], thing) is not thing:
                self._sketch.note(f"the id {quoted(thing.pop('id'))} was used again, and dropped")
        numbers = {id(thing): number for number, thing in enumerate(things)}
        for thing, links in self._links:
            listed = ",".join(map(str, links)) if isinstance(links, list) else str(links)
            for name in filter(None, map(str.strip, listed.split(","))):
                target = ids.get(name) or self._named.get(name)
                if target is None:
                    self._sketch.note(f"a link to {quoted(name)} leads nowhere, and was dropped")
                elif len(thing.setdefault("links", [])) == MAX_WIRES:
                    self._sketch.note(f"a link was dropped: a thing has {MAX_WIRES} at most")
                else:
                    is_fit = not name.isdigit() and len(name) <= LONGEST_ID
                    fresh = name if is_fit else f"{target['type']}{numbers[id(target)]}"
                    thing["links"].append(target.setdefault("id", fresh))

    def _fields(self, meaning: str, figure: Figure, width: int, height: int) -> Properties:
        item, kind = figure.item, KIND_NAMED.get(meaning)
        if kind is None:  # the start or the exit
            return self._fitting(item.properties, (), Stage, {}, meaning)
        keys = tuple(field.name for field in structs.fields(kind) if field.name not in _ORIGIN)
        implied = {"width": width, "height": height, "text": item.text and item.text.text}
        offered = {key: value for key, value in implied.items() if value} | figure.inherited
        given = {key: value for key, value in offered.items() if key in keys} | item.properties
        links = {"links": given.pop("links", None)}
        bare = _ORIGIN | {"type": meaning}
        fields = self._fitting(given, keys, kind, bare, meaning)
        if fault := convert(bare | fields, kind).fault(STAGE_VERSION):
            dropped = quoted(fields.pop(fault.place))
            self._sketch.note(f"{meaning}: the {fault.place} {dropped} was dropped")
        return fields | links

    def _fitting(
        self, given: Properties, keys: tuple[str, ...], kind: type, bare: Properties, owner: str
    ) -> Properties:
        """Other games have a `music` or a `speed` too, so a value that does not fit is no error."""
        fitting = {}
        for key, value in given.items():
            dropped = f"{owner}: the property {quoted(key)} was dropped"
            if key in keys:
                try:
                    convert(bare | {key: value}, kind)
                    fitting[key] = value
                except StageError as error:
                    self._sketch.note(f"{dropped} ({error})")
            elif key != "type" and words.property_meaning(key, value) != owner:
                self._sketch.note(dropped)
        return fitting
