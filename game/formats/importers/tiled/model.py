"""The parts of Tiled's JSON format that bear on play. What a file may leave out has a default."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, field

GID_BITS = 0x0FFFFFFF  # the rest say how a tile is flipped

Properties = dict[str, Any]
Number = Annotated[float, Meta(ge=-(2**24), le=2**24)]
Whole = Annotated[int, Meta(ge=-(2**24), le=2**24)]
Count = Annotated[int, Meta(ge=0, le=2**24)]
Gid = Annotated[int, Meta(ge=-(2**31), lt=2**32)]  # some exporters write the flips as a sign


class TiledPart(Struct, kw_only=True):
    name: str = ""
    class_: str = field(default="", name="class")
    properties: Properties = {}


class TiledPoint(Struct):
    x: Number = 0
    y: Number = 0


class TiledText(Struct):
    text: str = ""


class Object(TiledPart):
    id: int = 0
    type: str = ""  # its class, in every version but 1.9
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    visible: bool = True
    gid: Gid = 0
    ellipse: bool = False
    polygon: list[TiledPoint] = []
    polyline: list[TiledPoint] = []
    text: TiledText | None = None


class TiledTile(TiledPart):
    id: Count = 0
    type: str = ""
    image: str = ""
    imagewidth: Number = 0
    imageheight: Number = 0
    width: Number = 0  # of the part of the image that it shows
    height: Number = 0


class Tileset(TiledPart):
    firstgid: Count = 1
    tilewidth: Number = 0
    tileheight: Number = 0
    tileoffset: TiledPoint = field(default_factory=TiledPoint)
    tilerendersize: str = "tile"
    objectalignment: str = "unspecified"
    tiles: list[TiledTile] = []


class TiledChunk(Struct):
    x: Whole = 0
    y: Whole = 0
    width: Count = 0
    height: Count = 0
    data: list[Gid] | str = []


class TiledLayer(TiledPart):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "tilelayer"
    visible: bool = True
    x: Number = 0  # tiles, in the oldest maps
    y: Number = 0
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    width: Count = 0
    height: Count = 0
    encoding: str = "csv"
    compression: str = ""
    data: list[Gid] | str = []
    chunks: list[TiledChunk] = []
    objects: list[Object] = []
    layers: list["TiledLayer"] = []


class Art(NamedTuple):
    tile: TiledTile
    tileset: Tileset
    width: float  # pixels, as it is drawn
    height: float


class Map(TiledPart, kw_only=True, dict=True):
    tilewidth: Annotated[float, Meta(ge=1, le=2**24)]
    tileheight: Annotated[float, Meta(ge=1, le=2**24)]
    width: Count = 0
    height: Count = 0
    orientation: str = "orthogonal"
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[TiledLayer] = []

    @cached_property
    def _numbered(self) -> tuple[list[Tileset], dict[int, TiledTile]]:
        sets = sorted([Tileset(firstgid=0), *self.tilesets], key=lambda one: one.firstgid)
        return sets, {one.firstgid + tile.id: tile for one in sets for tile in one.tiles}

    def art(self, gid: int) -> Art:
        """Blank, and of the map's tile size, where the tileset says nothing."""
        (sets, tiles), gid = self._numbered, gid & GID_BITS
        tileset = sets[bisect_right(sets, gid, key=lambda one: one.firstgid) - 1]
        tile = tiles.get(gid) or TiledTile()
        width = tile.width or tile.imagewidth or tileset.tilewidth
        height = tile.height or tile.imageheight or tileset.tileheight
        if tileset.tilerendersize == "grid" or not (width and height):
            width, height = self.tilewidth, self.tileheight
        return Art(tile, tileset, width, height)
