"""Tiles by the numbers that a map gives them."""

from bisect import bisect_right
from typing import NamedTuple

from game.formats.importers.tiled.model import GID_BITS, Map, TiledTile, Tileset


class Art(NamedTuple):
    tile: TiledTile
    tileset: Tileset
    width: float  # pixels, as it is drawn
    height: float


class Tilesets:
    def __init__(self, tiled: Map) -> None:
        self._map = tiled
        self._sets = sorted([Tileset(firstgid=0), *tiled.tilesets], key=lambda one: one.firstgid)
        self._tiles = {one.firstgid + tile.id: tile for one in self._sets for tile in one.tiles}

    def art(self, gid: int) -> Art:
        """Blank, and of the map's tile size, where the tileset says nothing."""
        gid &= GID_BITS
        tileset = self._sets[bisect_right(self._sets, gid, key=lambda one: one.firstgid) - 1]
        tile = self._tiles.get(gid) or TiledTile()
        width = tile.width or tile.imagewidth or tileset.tilewidth
        height = tile.height or tile.imageheight or tileset.tileheight
        if tileset.tilerendersize == "grid" or not (width and height):
            width, height = self._map.tilewidth, self._map.tileheight
        return Art(tile, tileset, width, height)
