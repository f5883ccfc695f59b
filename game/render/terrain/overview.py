"""Terrain from further away, for the editor."""

from pygame import Surface, transform

from game.formats.fields import TILE
from game.formats.tilemap import Cells
from game.render.terrain.board import CHUNK
from game.render.terrain.mosaic import Mosaic
from game.render.terrain.plain import plain_picture
from game.render.terrain.store import ChunkStore, Key, keys_in
from game.render.textart import blank

_SMALLEST_GREEBLES = 4  # pixels to a tile; further out, the terrain stays plain
_SPARE_THUMBNAILS = 256  # kept besides those in view


class Overview:
    """Chunks appear at once in plain colours, and one of them is greeblized in each frame."""

    def __init__(self, cells: Cells, store: ChunkStore) -> None:
        self._cells, self._store = cells, store
        self._tile_pixels = 0
        self._thumbnails: dict[Key, Surface] = {}
        self._finished: set[Key] = set()

    def draw(self, surface: Surface, left: int, top: int, tile_pixels: int) -> None:
        height, width = self._cells.shape
        camera = surface.get_rect(topleft=(left * tile_pixels // TILE, top * tile_pixels // TILE))
        view = camera.clip(0, 0, width * tile_pixels, height * tile_pixels)
        if not view:
            return
        greeblized = tile_pixels >= _SMALLEST_GREEBLES
        tiles = CHUNK if greeblized else CHUNK * CHUNK
        size = tiles * tile_pixels
        keys = keys_in(view, size)
        if tile_pixels != self._tile_pixels:
            self._tile_pixels = tile_pixels
            self._forget({*self._thumbnails})
        elif len(self._thumbnails) > len(keys) + _SPARE_THUMBNAILS:
            self._forget(self._thumbnails.keys() - keys)
        for key in keys:
            if key not in self._thumbnails:
                self._thumbnails[key] = plain_picture(self._block(key, tiles), tile_pixels)
        if greeblized and (rough := [key for key in keys if key not in self._finished]):
            x, y = view.centerx // size, view.centery // size
            self._greeblize(min(rough, key=lambda key: abs(key[0] - x) + abs(key[1] - y)))
        surface.fblits(
            [(self._thumbnails[x, y], (x * size - camera.x, y * size - camera.y)) for x, y in keys]
        )

    def invalidate(self, affected: set[Key], edited: set[Key]) -> None:
        """Redraw the chunks that were `edited` at once, and those that are `affected` in time."""
        if self._tile_pixels < _SMALLEST_GREEBLES:
            edited = {(column // CHUNK, row // CHUNK) for column, row in edited}
        self._forget(edited)
        self._finished -= affected

    def _forget(self, keys: set[Key]) -> None:
        self._finished -= keys
        for key in keys:
            self._thumbnails.pop(key, None)

    def _block(self, key: Key, tiles: int) -> Cells:
        left, top = key[0] * tiles, key[1] * tiles
        return self._cells[top : top + tiles, left : left + tiles]

    def _greeblize(self, key: Key) -> None:
        rows, columns = self._block(key, CHUNK).shape
        full = blank(columns * TILE, rows * TILE)
        chunk = self._store.refresh(key)
        Mosaic([chunk]).draw(full, *chunk.area.topleft)
        self._thumbnails[key] = transform.scale(full, self._thumbnails[key].get_size())
        self._finished.add(key)
