"""Tiled maps, TMX or JSON. Classes say what things are; without them, names are the evidence."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import Layer, LayerGroup, ObjectLayer, TiledMap, TileLayer, tiled_object

from game.stage.errors import StageError, quoted
from game.stage.importers.sketch import TERRAINS, Sketch
from game.stage.importers.tiled_files import read_map
from game.stage.importers.tiled_words import KINDS_BY_TAG, guessed, tagged
from game.stage.reader import Opened

GID_BITS = 0x0FFFFFFF  # the rest say how a tile is flipped
SETTINGS = ("title", "author", "theme", "music", "goal", "time_limit", "par")
NEARLY_FULL = 0.9


class Sheet(NamedTuple):
    """A layer out of its groups, with their offsets and meaning."""

    layer: Layer
    x: float  # pixels
    y: float
    meaning: str | None


class Patch(NamedTuple):
    x: int  # tiles
    y: int
    gids: NDArray[np.int64]


def import_map(text: str, path: Path) -> Opened:
    tiled, missing = read_map(text, path.parent)
    if tiled.orientation != "orthogonal":
        raise StageError(f"the map is {quoted(str(tiled.orientation))}; it must be orthogonal")
    try:
        sketch = _Importer(tiled, path.stem).sketch
    except StageError:
        raise
    except (TypeError, ValueError, ArithmeticError) as error:  # the library checks no types
        raise StageError(f"the Tiled map has a value that makes no sense: {error}") from None
    for source in missing:
        sketch.note(f"the tileset {quoted(source)} was not found, so its classes went unread")
    return sketch.finish()


class _Importer:
    def __init__(self, tiled: TiledMap, name: str) -> None:
        self.tile_width, self.tile_height = tiled.tile_size
        self.tiles = {
            first + number: tile
            for first, tileset in tiled.tilesets.items()
            for number, tile in (tileset.tiles or {}).items()
        }
        self.dropped: list[str] = []
        self.ids: dict[str, dict[str, Any]] = {}  # things by their names and numbers in Tiled
        sheets = list(self._flatten(tiled.layers, 0, 0, None))
        patches = [list(self._patches(sheet)) for sheet in sheets]
        self.left, self.top, right, bottom = 0, 0, *map(int, tiled.map_size)
        if tiled.infinite and (every := [patch for some in patches for patch in some]):
            self.left, self.top = min(one.x for one in every), min(one.y for one in every)
            right = max(one.x + one.gids.shape[1] for one in every)
            bottom = max(one.y + one.gids.shape[0] for one in every)
        self.sketch = Sketch(right - self.left, bottom - self.top, name)
        self.has_ground = any(sheet.meaning == "ground" for sheet in sheets)
        self.tile_layers = sum(map(bool, patches))
        for reason in self.dropped:
            self.sketch.note(reason)
        self.sketch.settings |= self._known(tiled.properties, SETTINGS, "the map")
        for sheet, some in zip(sheets, patches, strict=True):
            if isinstance(sheet.layer, ObjectLayer):
                for item in sheet.layer.tiled_objects:
                    self._add_object(sheet, item)
            elif some:
                self._add_tiles(sheet, some)
        self._wire()

    def _flatten(
        self, layers: Iterable[Layer], x: float, y: float, inherited: str | None
    ) -> Iterator[Sheet]:
        for layer in layers:
            own = tagged(layer.class_, (layer.properties or {}).get("type")) or guessed(layer.name)
            sheet = Sheet(layer, x + layer.offset.x, y + layer.offset.y, own or inherited)
            name = f"the layer {quoted(layer.name)}"
            if not layer.visible and sheet.meaning != "ground":  # collision layers are often hidden
                self.dropped.append(f"{name} is hidden, and was dropped")
            elif isinstance(layer, LayerGroup):
                yield from self._flatten(layer.layers or (), sheet.x, sheet.y, sheet.meaning)
            elif not isinstance(layer, TileLayer | ObjectLayer):
                self.dropped.append(f"{name} is a picture, and was dropped")
            elif layer.parallax_factor != (1, 1) and sheet.meaning in (None, "backdrop"):
                self.dropped.append(f"{name} scrolls at its own speed, and was dropped")
            else:
                yield sheet

    def _patches(self, sheet: Sheet) -> Iterator[Patch]:
        layer = sheet.layer
        if isinstance(layer, TileLayer):
            x, y = round(sheet.x / self.tile_width), round(sheet.y / self.tile_height)
            grids = [(*chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
            for left, top, rows in [*grids, *([(0, 0, layer.data)] if layer.data else [])]:
                if len(rows[-1]) != len(rows[0]):
                    raise StageError(f"the layer {quoted(layer.name)} ends in the middle of a row")
                yield Patch(x + int(left), y + int(top), np.array(rows, np.int64) & GID_BITS)

    def _add_tiles(self, sheet: Sheet, patches: list[Patch]) -> None:
        meaning = sheet.meaning
        if meaning is None:
            filled = sum(np.count_nonzero(patch.gids) for patch in patches)
            is_sky = self.tile_layers > 1 and filled > NEARLY_FULL * self.sketch.cells.size
            meaning = "backdrop" if self.has_ground or is_sky else "ground"
        for x, y, gids in patches:
            by_meaning: dict[str, list[int]] = {}
            for gid in sorted(set(gids.ravel().tolist()) - {0}):
                by_meaning.setdefault(self._meaning_of(gid, meaning), []).append(gid)
            for found, some in by_meaning.items():
                self.sketch.stamp(found, np.isin(gids, some), x - self.left, y - self.top)
                self.sketch.note_once(
                    f"tiles of the layer {quoted(sheet.layer.name)} became {found}"
                )

    def _class_of(self, gid: int) -> str | None:
        tile = self.tiles.get(gid)
        return tagged(tile.class_, (tile.properties or {}).get("type")) if tile else None

    def _pictured(self, gid: int) -> str | None:
        tile = self.tiles.get(gid)
        return guessed(tile.image.stem) if tile and tile.image else None

    def _meaning_of(self, gid: int, layer_meaning: str) -> str:
        """A tile's class decides. Among plain ground, a picture named as a hazard or slope does."""
        pictured = self._pictured(gid) if layer_meaning == "ground" else None
        telling = pictured in ("lava", "spikes", "ladder", "ramp", "trinket")
        return self._class_of(gid) or (pictured if pictured and telling else layer_meaning)

    def _add_object(self, sheet: Sheet, item: tiled_object.TiledObject) -> None:
        gid = item.gid & GID_BITS if isinstance(item, tiled_object.Tile) else 0
        meaning = (
            tagged(item.class_, item.properties.get("type"))
            or self._class_of(gid)
            or ("sign" if isinstance(item, tiled_object.Text) else None)
            or tagged(item.name)
            or sheet.meaning
            or (None if self._pictured(gid) in TERRAINS else self._pictured(gid))
        )
        is_box = isinstance(item, tiled_object.Rectangle | tiled_object.Tile) and all(item.size)
        if meaning is None and is_box and not (self.has_ground or self.tile_layers):
            meaning = "ground"
        label = f"an object in the layer {quoted(sheet.layer.name)}"
        if meaning is None or (meaning in TERRAINS and (not is_box or item.rotation % 360)):
            reason = "has no class that we know" if meaning is None else "is not a level rectangle"
            self.sketch.note(f"{label} {reason}, and was dropped")
            return
        left = (sheet.x + item.coordinates.x) / self.tile_width - self.left
        top = (sheet.y + item.coordinates.y) / self.tile_height - self.top
        width, height = item.size.width / self.tile_width, item.size.height / self.tile_height
        top -= height if gid else 0  # a tile object hangs from its bottom left corner
        if meaning != item.class_:
            self.sketch.note(f"{label} became {meaning}")
        if meaning in TERRAINS:
            x, y = round(left), round(top)
            right, bottom = max(round(left + width), x + 1), max(round(top + height), y + 1)
            self.sketch.paint(TERRAINS[meaning], x, y, right, bottom)
        else:
            self._add_thing(meaning, item, left, top + height, width, height)

    def _add_thing(
        self,
        meaning: str,
        item: tiled_object.TiledObject,
        left: float,
        bottom: float,
        width: float,
        height: float,
    ) -> None:
        known = KINDS_BY_TAG[meaning].__struct_fields__ if meaning in KINDS_BY_TAG else ()
        sizes = {"width": round(width), "height": round(height)}
        fields: dict[str, Any] = {key: size for key, size in sizes.items() if key in known and size}
        if isinstance(item, tiled_object.Text) and "text" in known:
            fields["text"] = item.text
        fields |= self._known(item.properties, known, meaning)
        x = round(left) if "width" in fields else int((left + width / 2) // 1)
        y = round(bottom) - 1 if height else int(-(-bottom // 1)) - 1
        self.sketch.place(meaning, x, y, fields)
        if known:
            self.ids[item.name] = self.ids[str(item.id)] = self.sketch.things[-1]

    def _known(self, properties: Any, keys: Iterable[str], owner: str) -> dict[str, Any]:
        for key in properties or ():
            if key not in keys and key != "type":
                self.sketch.note(f"{owner}: the property {quoted(key)} was dropped")
        return {key: value for key, value in (properties or {}).items() if key in keys}

    def _wire(self) -> None:
        """A `links` property is an object reference, or names with commas between."""
        self.ids |= {thing["id"]: thing for thing in self.sketch.things if "id" in thing}
        numbers = {id(thing): number for number, thing in enumerate(self.sketch.things)}
        for thing in self.sketch.things:
            names = [name.strip() for name in str(thing.pop("links", "")).split(",")]
            for name in filter(None, names):
                if target := self.ids.get(name):
                    fresh = f"{target['type']}{numbers[id(target)]}" if name.isdigit() else name
                    thing.setdefault("links", []).append(target.setdefault("id", fresh))
                else:
                    self.sketch.note(f"a link to {quoted(name)} leads nowhere, and was dropped")
