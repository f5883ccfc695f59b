"""Drawing a stage's terrain, in play and in the editor."""

from pygame import Rect, Surface, transform

from game.assets.palette import NIGHT
from game.stage.fields import TILE
from game.stage.model import Theme as ThemeName
from game.stage.tilemap import Cells
from game.view.terrain.canvas import Canvas
from game.view.terrain.chunk import Chunk
from game.view.terrain.hazards import Motion
from game.view.terrain.plain import plain_picture
from game.view.terrain.store import ChunkStore, Key, keys_in
from game.view.terrain.survey import CHUNK, CHUNK_PIXELS, REACH
from game.view.terrain.themes import load_theme
from game.view.terrain.veil import Veil
from game.view.textart import blank

_AHEAD = 192  # pixels around the view that are built before they are needed
_URGENT = 64  # nearer than this, or when stale and in view, building takes more steps a frame
_FASTEST = 12  # pixels a frame; a camera that moves further has cut
_FORESIGHT = 20  # frames
_NOTICED = 1  # tiles around an edit that are redrawn at once; the rest follows within frames
_SMALLEST_GREEBLES = 4  # pixels to a tile; further out, the terrain is drawn plain
_MOST_THUMBNAILS = 1024


class TerrainView:
    """The greeblized terrain of `cells`, which it reads but never copies or changes.

    `left` and `top` are the camera's corner in pixels, and `frame` counts sixtieths of a second.
    """

    def __init__(self, cells: Cells, theme: ThemeName) -> None:
        self.cells = cells
        self._store = ChunkStore(cells, load_theme(theme))
        self._veil = Veil(cells)
        self._kept: list[Key] = []
        self._planned_for: tuple[int, ...] = ()
        self._last_view = Rect(0, 0, 0, 0)
        self._wanted: list[Key] = []  # the most pressing is last
        self._thumbnails: dict[tuple[Key, int], tuple[Surface, bool]] = {}
        self._minimap: Surface | None = None

    def draw_behind(self, surface: Surface, left: int, top: int, frame: int = 0) -> None:
        """Draw all that is behind the action, and build a little of what may be needed next."""
        view = surface.get_rect(topleft=(left, top))
        keys = keys_in(view)
        chunks = [
            (self._store.get(key), key[0] * CHUNK_PIXELS - left, key[1] * CHUNK_PIXELS - top)
            for key in keys
        ]
        _draw_chunks(surface, chunks, frame)
        self._build_ahead(view, keys)

    def draw_front(
        self,
        surface: Surface,
        left: int,
        top: int,
        frame: int = 0,
        hero: tuple[float, float] | None = None,
    ) -> None:
        """Draw the overlay. `hero` is the middle of his box: the secret that he is in opens."""
        self._veil.follow(hero)
        for key in keys_in(surface.get_rect(topleft=(left, top))):
            chunk = self._store.get(key)
            if chunk.cover is not None:
                x, y = key[0] * CHUNK_PIXELS - left, key[1] * CHUNK_PIXELS - top
                surface.blit(self._veil.picture(key, chunk.cover), (x, y))
                if self._veil.shut:
                    _draw_motions(surface, [(chunk.cover_motions, x, y)], frame)

    def keep_ready(self, *views: Rect) -> None:
        """Build these views in spare time and never forget them: the camera may cut to them."""
        self._kept = [key for view in views for key in keys_in(view)]
        self._planned_for = ()

    def invalidate(self, tiles: Rect) -> None:
        """Take note that the cells in a rectangle of tiles have changed."""
        # The first and last rows go on beyond the stage, as far as any view can see.
        if tiles.top <= 0:
            tiles = tiles.union(tiles.move(0, -8 * CHUNK))
        if tiles.bottom >= len(self.cells):
            tiles = tiles.union(tiles.move(0, 8 * CHUNK))
        affected = set(keys_in(tiles.inflate(2 * REACH, 2 * REACH), CHUNK))
        noticed = set(keys_in(tiles.inflate(2 * _NOTICED, 2 * _NOTICED), CHUNK))
        self._store.expire(affected)
        self._store.drop(noticed)
        for (key, size), (picture, _) in list(self._thumbnails.items()):
            if key in noticed:
                del self._thumbnails[key, size]
            elif key in affected:
                self._thumbnails[key, size] = picture, False
        self._veil = Veil(self.cells)
        self._planned_for, self._minimap = (), None

    def draw_zoomed(self, surface: Surface, left: int, top: int, tile_pixels: int) -> None:
        """Draw the stage with smaller tiles. Plain colours stand in until the greebles are ready.

        `left` and `top` are still in the stage's own pixels. Secrets are shown open.
        """
        height, width = self.cells.shape
        stage = Rect(0, 0, width * tile_pixels, height * tile_pixels)
        camera = surface.get_rect(topleft=(left * tile_pixels // TILE, top * tile_pixels // TILE))
        view = camera.clip(stage)
        if not view:
            return
        if tile_pixels < _SMALLEST_GREEBLES:
            x, y = view.x // tile_pixels, view.y // tile_pixels
            cells = self.cells[
                y : -(-view.bottom // tile_pixels), x : -(-view.right // tile_pixels)
            ]
            at = x * tile_pixels - camera.x, y * tile_pixels - camera.y
            surface.blit(plain_picture(cells, tile_pixels), at)
            return
        if len(self._thumbnails) > _MOST_THUMBNAILS:
            self._thumbnails.clear()
        size, improving = CHUNK * tile_pixels, True
        for key in keys_in(view, size):
            picture, final = self._thumbnails.get((key, size)) or self._sketch(key, tile_pixels)
            if improving and not final:
                picture, improving = self._shrink(key, tile_pixels), False
            surface.blit(picture, (key[0] * size - camera.x, key[1] * size - camera.y))

    def minimap(self, size: tuple[int, int]) -> Surface:
        """The whole stage in plain colours, stretched to `size`."""
        if self._minimap is None or self._minimap.get_size() != size:
            plan = Surface(self.cells.shape[::-1])
            plan.fill(NIGHT)
            plan.blit(plain_picture(self.cells, 1))
            scale = transform.smoothscale if size[0] < plan.get_width() else transform.scale
            self._minimap = scale(plan, size)
        return self._minimap

    def picture(self) -> Surface:
        """The whole stage at full size, with its secrets shut. The sky is see-through."""
        height, width = self.cells.shape
        whole = blank(width * TILE, height * TILE)
        for key in keys_in(whole.get_rect()):
            chunk, x, y = self._store.refresh(key), key[0] * CHUNK_PIXELS, key[1] * CHUNK_PIXELS
            _draw_chunks(whole, [(chunk, x, y)], 0)
            if chunk.cover is not None:
                whole.blit(Canvas.of(chunk.cover).surface(), (x, y))
        return whole

    def _build_ahead(self, view: Rect, visible: list[Key]) -> None:
        dx, dy = (
            max(-_FASTEST, min(now - before, _FASTEST))
            for now, before in zip(view.topleft, self._last_view.topleft, strict=True)
        )
        self._last_view = view
        coarse = tuple(side // _URGENT for side in view)
        if coarse != self._planned_for:
            self._planned_for = coarse
            self._plan(view, view.move(dx * _FORESIGHT, dy * _FORESIGHT), visible)
        while self._wanted and self._store.ready(self._wanted[-1]):
            self._wanted.pop()
        if self._wanted:
            key = self._wanted[-1]
            speed = abs(dx) + abs(dy)
            hurry = max(2, speed * 3 // 4) if _distance(key, view) < _URGENT else speed // 4
            for _ in range(1 + hurry):
                if not self._store.ready(key):
                    self._store.step(key)

    def _plan(self, view: Rect, heading: Rect, visible: list[Key]) -> None:
        height, width = self.cells.shape
        stage = Rect(0, 0, width * TILE, height * TILE).union(view)
        around = keys_in(view.inflate(2 * _AHEAD, 2 * _AHEAD).clip(stage))
        self._store.touch(self._kept + around)
        self._veil.keep_only(visible)
        missing = [key for key in around if not self._store.ready(key)]
        missing.sort(key=lambda key: -_distance(key, view) - _distance(key, heading))
        self._wanted = self._kept + missing

    def _sketch(self, key: Key, tile_pixels: int) -> tuple[Surface, bool]:
        x, y = key[0] * CHUNK, key[1] * CHUNK
        entry = plain_picture(self.cells[y : y + CHUNK, x : x + CHUNK], tile_pixels), False
        self._thumbnails[key, CHUNK * tile_pixels] = entry
        return entry

    def _shrink(self, key: Key, tile_pixels: int) -> Surface:
        x, y = key[0] * CHUNK, key[1] * CHUNK
        rows, columns = self.cells[y : y + CHUNK, x : x + CHUNK].shape
        full = blank(columns * TILE, rows * TILE)
        _draw_chunks(full, [(self._store.refresh(key), 0, 0)], 0)
        small = transform.scale(full, (columns * tile_pixels, rows * tile_pixels))
        self._thumbnails[key, CHUNK * tile_pixels] = small, True
        return small


def _distance(key: Key, view: Rect) -> int:
    """The pixels that a view must move to show some of a chunk."""
    x, y = key[0] * CHUNK_PIXELS, key[1] * CHUNK_PIXELS
    across = max(x - view.right, view.left - x - CHUNK_PIXELS)
    return max(across, y - view.bottom, view.top - y - CHUNK_PIXELS)


def _draw_chunks(surface: Surface, chunks: list[tuple[Chunk, int, int]], frame: int) -> None:
    surface.fblits([(chunk.behind, (x, y)) for chunk, x, y in chunks])
    _draw_motions(surface, [(chunk.motions, x, y) for chunk, x, y in chunks], frame)


def _draw_motions(surface: Surface, groups: list[tuple[list[Motion], int, int]], now: int) -> None:
    surface.fblits(
        [
            (frames[(now // ticks + phase) % len(frames)], (left + x, top + y))
            for motions, left, top in groups
            for frames, ticks, phase, x, y in motions
        ]
    )
