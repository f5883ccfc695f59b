"""A map's layers out of their groups, with their tiles unpacked."""

import base64
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats.errors import StageError, printable, quoted
from game.formats.fields import MAX_HEIGHT, MAX_WIDTH
from game.formats.importers.tiled import words
from game.formats.importers.tiled.model import GID_BITS, Map, Properties, TiledChunk, TiledLayer

MAX_INFLATED = 8 * MAX_WIDTH * MAX_HEIGHT * 4  # eight layers of the largest size


class Patch(NamedTuple):
    x: int  # tiles
    y: int
    gids: NDArray[np.int64]


class FlatLayer(NamedTuple):
    """A layer, with what its groups pass on to it."""

    layer: TiledLayer
    x: float = 0  # pixels
    y: float = 0
    parallax: tuple[float, float] = (1, 1)
    visible: bool = True
    meaning: str | None = None
    properties: Properties = {}  # noqa: RUF012  (never changed)
    patches: tuple[Patch, ...] = ()

    @property
    def label(self) -> str:
        return f"the layer {quoted(self.layer.name)}"

    @property
    def drift(self) -> float:
        """How far it is from scrolling with the hero."""
        return sum(abs(factor - 1) for factor in self.parallax)


def sheets_of(tiled: Map, notes: list[str]) -> list[FlatLayer]:
    """The layers that are played on, from back to front. The others get a note."""
    unpacker = _Unpacker(tiled)
    sheets = []
    for sheet in _flatten(tiled.layers, FlatLayer(TiledLayer())):
        if sheet.layer.type == "imagelayer":
            notes.append(f"{sheet.label} is a picture, and was dropped")
        elif not sheet.visible and sheet.meaning not in ("ground", "platform"):  # collision hides
            notes.append(f"{sheet.label} is hidden, and was dropped")
        elif (patches := tuple(unpacker.patches(sheet))) or sheet.layer.objects:
            sheets.append(sheet._replace(patches=patches))
    least = min((sheet.drift for sheet in sheets), default=0)
    near = []
    for sheet in sheets:
        if sheet.drift > least and sheet.meaning in (None, "backdrop"):
            notes.append(f"{sheet.label} scrolls at its own speed, and was dropped")
        else:
            near.append(sheet)
    return near


def _flatten(layers: list[TiledLayer], group: FlatLayer) -> Iterator[FlatLayer]:
    for layer in layers:
        named = words.guessed(layer.name)
        if named == "ground" and group.meaning == "backdrop":  # the walls of the background
            named = None
        sheet = FlatLayer(
            layer,
            group.x + layer.offsetx,
            group.y + layer.offsety,
            (group.parallax[0] * layer.parallaxx, group.parallax[1] * layer.parallaxy),
            group.visible and layer.visible,
            words.declared(layer, named or group.meaning),
            group.properties | layer.properties,
        )
        yield from _flatten(layer.layers, sheet) if layer.type == "group" else [sheet]


class _Unpacker:
    def __init__(self, tiled: Map) -> None:
        self._map = tiled
        self._inflated = 0

    def patches(self, sheet: FlatLayer) -> Iterator[Patch]:
        layer, tiled = sheet.layer, self._map
        if layer.compression not in ("", "zlib", "gzip"):
            cause = f"{quoted(layer.compression)} layers cannot be read; save them as CSV or zlib"
            raise StageError(cause)
        x = round(layer.x + sheet.x / tiled.tilewidth)
        y = round(layer.y + sheet.y / tiled.tileheight)
        width, height = layer.width or tiled.width, layer.height or tiled.height
        for chunk in layer.chunks or [TiledChunk(0, 0, width, height, layer.data)]:
            try:
                gids = self._gids(layer, chunk.data)
            except (ValueError, OverflowError, zlib.error) as error:
                cause = printable(str(error)[:200])
                raise StageError(f"{sheet.label} cannot be read: {cause}") from None
            if gids.size and (not chunk.width or gids.size % chunk.width):
                raise StageError(f"{sheet.label} ends in the middle of a row")
            if gids.size and gids.size < chunk.width * chunk.height:
                raise StageError(f"{sheet.label} has fewer than its {chunk.height} rows")
            if gids.any():
                yield Patch(x + chunk.x, y + chunk.y, gids.reshape(-1, chunk.width) & GID_BITS)

    def _gids(self, layer: TiledLayer, data: list[int] | str) -> NDArray[np.int64]:
        if isinstance(data, list):
            return np.array(data, np.int64)
        if layer.encoding != "base64":
            return np.array([int(gid) for gid in data.replace(",", " ").split()], np.int64)
        packed = base64.b64decode(data)
        raw = self._inflate(packed) if packed and layer.compression else packed
        return np.frombuffer(raw, "<u4").astype(np.int64)

    def _inflate(self, packed: bytes) -> bytes:
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # zlib's header or gzip's
        raw = stream.decompress(packed, MAX_INFLATED + 1)
        self._inflated += len(raw)
        if self._inflated > MAX_INFLATED:
            raise StageError(f"the layers inflate past {MAX_INFLATED >> 20} MB, the limit")
        return raw
