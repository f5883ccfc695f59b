"""What each layer puts into the stage: tiles and shapes, each with the meaning found for it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.errors import quoted
from game.formats.importers.sketch import TERRAINS
from game.formats.importers.tiled import words
from game.formats.importers.tiled.model import Art, Map, Object, Properties
from game.formats.importers.tiled.shapes import Box, Shape, shape_of
from game.formats.importers.tiled.sheets import FlatLayer

TELLING_PICTURES = ("lava", "spikes", "ladder", "ramp", "trinket")
LARGEST_TILE = 8  # tiles across or down
SKY_SHARE = 0.25


class Tiles(NamedTuple):
    """Tiles of one layer that mean the same. No meaning: they are whatever the layer is."""

    meaning: str | None
    x: int
    y: int
    mask: NDArray[np.bool_]

    @property
    def box(self) -> Box:
        return self.x, self.y, self.x + self.mask.shape[1], self.y + self.mask.shape[0]


class Figure(NamedTuple):
    meaning: str | None
    item: Object
    shape: Shape
    inherited: Properties  # from its layer and its tile
    doubt: int  # of several starts or exits, the least doubtful counts

    @property
    def box(self) -> Box:
        return self.shape.box


Mark = Tiles | Figure


class Marker:
    def __init__(self, tiled: Map, notes: list[str]) -> None:
        self._map, self._notes = tiled, notes
        self._unread: set[str] = set()

    def marks(self, sheet: FlatLayer) -> list[Mark]:
        return [*self._tiles(sheet), *self._figures(sheet)]

    def _tiles(self, sheet: FlatLayer) -> Iterator[Tiles]:
        used = {gid for patch in sheet.patches for gid in np.unique(patch.gids).tolist()} - {0}
        arts = {gid: self._map.art(gid) for gid in sorted(used)}
        meanings = self._tile_meanings(sheet, arts)
        alike: dict[tuple[str | None, Box], list[int]] = {}
        for gid, art in arts.items():
            is_terrain = meanings[gid] is None or meanings[gid] in TERRAINS
            extent = self._extent(art) if is_terrain else (0, 0, 1, 1)
            alike.setdefault((meanings[gid], extent), []).append(gid)
            self._note_unread(art)
        for (meaning, (left, top, right, bottom)), gids in alike.items():
            for x, y, grid in sheet.patches:
                if (found := np.isin(grid, gids)).any():
                    mask = _grown(found, right - left, bottom - top)
                    yield Tiles(meaning, x + left, y + top, mask)

    def _tile_meanings(self, sheet: FlatLayer, arts: dict[int, Art]) -> dict[int, str | None]:
        is_plain = sheet.meaning in (None, "ground")
        plain = None if is_plain else sheet.meaning
        meanings = {gid: words.declared(art.tile, plain) for gid, art in arts.items()}
        if sheet.meaning == "backdrop":  # the same tiles often serve as walls and as scenery
            return {gid: None if one in ("ground", plain) else one for gid, one in meanings.items()}
        if not is_plain:
            return meanings
        selective = {art.tileset.firstgid for art in arts.values() if _says_solid(art)}
        sky = None if selective else _sky(sheet, self._map)
        for gid, art in arts.items():
            if meanings[gid]:
                continue
            if (picture := words.pictured(art.tile.image)) in TELLING_PICTURES:
                meanings[gid] = picture
            elif gid == sky:
                meanings[gid] = "backdrop"
                self._notes.append(f"{sheet.label} has no gaps, so its commonest tile became sky")
            elif art.tileset.firstgid in selective:  # where some say that they are solid
                meanings[gid] = "backdrop"
            else:
                meanings[gid] = sheet.meaning
        return meanings

    def _extent(self, art: Art) -> Box:
        """From its own cell. A tile that is larger than the grid extends right and up."""
        across, down = self._map.tilewidth, self._map.tileheight
        width = min(max(round(art.width / across - 0.01), 1), LARGEST_TILE)
        height = min(max(round(art.height / down - 0.01), 1), LARGEST_TILE)
        x, y = round(art.tileset.tileoffset.x / across), round(art.tileset.tileoffset.y / down)
        return x, y + 1 - height, x + width, y + 1

    def _note_unread(self, art: Art) -> None:
        for key, value in art.tile.properties.items():
            is_read = key in words.CLASS_KEYS or words.property_meaning(key, value)
            if not is_read and value is not False and key not in self._unread:
                self._unread.add(key)
                self._notes.append(f"the property {quoted(key)} of some tiles was dropped")

    def _figures(self, sheet: FlatLayer) -> Iterator[Figure]:
        for item in sheet.layer.objects:
            if not item.visible:
                self._notes.append(f"an object in {sheet.label} is hidden, and was dropped")
                continue
            art = self._map.art(item.gid)
            meanings = _object_meanings(item, art, sheet)
            doubt = next((rank for rank, meaning in enumerate(meanings) if meaning), 0)
            shape, inherited = shape_of(item, art, sheet, self._map), sheet.properties
            yield Figure(meanings[doubt], item, shape, inherited | art.tile.properties, doubt)


def _object_meanings(item: Object, art: Art, sheet: FlatLayer) -> list[str | None]:
    """From the surest evidence to the weakest."""
    class_ = item.type or item.class_
    named = "sign" if item.text else words.guessed(class_) or words.tagged(item.name)
    own = words.declared(item, words.declared(art.tile, named))
    picture = words.pictured(art.tile.image or art.tileset.name)
    if picture in TERRAINS and not (art.tile.image and picture in TELLING_PICTURES):
        picture = None
    # A "block" among the spikes is spikes, and one that is drawn as a crate is a crate.
    if own == "ground" != class_ and (picture or sheet.meaning not in (None, "ground")):
        own = None
    layer = None if sheet.meaning == "ground" and picture in TERRAINS else sheet.meaning
    hint = words.hinted(class_, item.name, art.tile.type, art.tile.image)
    return [own, layer, picture, hint, words.hinted(sheet.layer.name)]


def _says_solid(art: Art) -> bool:
    return any(words.property_meaning(*pair) == "ground" for pair in art.tile.properties.items())


def _sky(sheet: FlatLayer, tiled: Map) -> int | None:
    """In a layer without a gap, the tile that fills much of the upper half."""
    if len(sheet.patches) != 1 or tiled.infinite or not (gids := sheet.patches[0].gids).all():
        return None
    upper = gids[: (len(gids) + 1) // 2]
    numbers, counts = np.unique(upper, return_counts=True)
    return int(numbers[counts.argmax()]) if counts.max() > SKY_SHARE * upper.size else None


def _grown(mask: NDArray[np.bool_], width: int, height: int) -> NDArray[np.bool_]:
    rows, columns = mask.shape
    grown = np.zeros((rows + height - 1, columns + width - 1), np.bool_)
    for y, x in np.ndindex(height, width):
        grown[y : y + rows, x : x + columns] |= mask
    return grown
