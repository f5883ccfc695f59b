"""Drawing a stage's terrain, in play and in the editor."""

from collections.abc import Callable, Sequence
from math import ceil

from pygame import Rect, Surface

from game.formats.fields import TILE
from game.formats.fields import Theme as ThemeName
from game.formats.model import Stage
from game.formats.tilemap import Cells
from game.render.terrain.board import CHUNK, REACH
from game.render.terrain.chunk import Chunk
from game.render.terrain.distance import Distance
from game.render.terrain.grade import as_surface
from game.render.terrain.mood import Mood, Patch, mood_of, patches_of
from game.render.terrain.mosaic import Mosaic, draw_motions
from game.render.terrain.overview import Overview
from game.render.terrain.secret_overlay import Place, Veil
from game.render.terrain.store import ABREAST, ChunkStore, Key, keys_in, span_of
from game.render.terrain.survey import CHUNK_PIXELS
from game.render.terrain.theming import Theming
from game.render.textart import blank

_AHEAD = TILE  # pixels around the view and its heading that are built before they are needed
_FAR = 320  # and in spare time
_CHUNK_STEPS = 12
_NEAREST = TILE  # pixels; when nearer, building goes no faster
_FASTEST = 16  # pixels a frame; a camera that moves further has cut
_FORESIGHT = 20  # frames
_EDITS_A_FRAME = 2  # chunks
_NOTICED = 1  # tiles around an edit that are redrawn first; the rest follows within frames


class TerrainView:
    """The greeblized terrain of `cells`, which it reads but never copies or changes.

    `left` and `top` are the camera's corner in pixels, and `frame` counts sixtieths of a second.
    """

    def __init__(self, cells: Cells, mood: Mood | ThemeName, patches: Sequence[Patch] = ()) -> None:
        self.cells = cells
        self._bounds = Rect(0, 0, cells.shape[1] * TILE, cells.shape[0] * TILE)
        self._store = ChunkStore(
            cells, Theming(Mood(mood) if isinstance(mood, str) else mood, patches)
        )
        self._listed_for: tuple[int, ...] = ()
        self._visible: list[Key] = []
        self._unlit: list[Chunk] = []
        self._shown = Mosaic([])  # as they were last drawn, lit
        self._veil = Veil(cells)
        self._rest: list[Key] = []  # those to be kept for good that are still to be built
        self._planned_for: tuple[int, ...] = ()
        self._last_view = Rect(0, 0, 0, 0)
        self._wanted: list[Key] = []  # the most pressing is last
        self._later: list[Key] | None = None  # likewise, and listed when there is time
        self._edited: dict[Key, bool] = {}  # True for an edit in a chunk, False for one beside it
        self._overview = Overview(cells, self._store)

    def draw_behind(
        self,
        surface: Surface,
        left: int,
        top: int,
        frame: int = 0,
        *,
        distance: Distance | None = None,
        lighting: Callable[[list[Chunk]], list[Chunk]] = list,
    ) -> None:
        """Draw all that is behind the action, and build a little of what may be needed next.

        The `distance` is drawn first, where it can show. Only what is about to come into view is
        built, and the rest is left to `build_more`.
        """
        view = surface.get_rect(topleft=(left, top))
        caught_up = not (self._edited and self._show_edits(keys_in(view)))
        if (wanted := (*span_of(view), self._store.revision)) != self._listed_for:
            self._listed_for, self._visible = wanted, keys_in(view)
            self._unlit = [*map(self._store.get, self._visible)]
        if (lit := lighting(self._unlit)) != self._shown.chunks:
            self._shown = Mosaic(lit)
        if distance and self._shown.gaps:
            distance.draw(surface, left, top, frame, self._shown.gaps)
        self._shown.draw(surface, left, top, frame)
        if caught_up:
            self._build_ahead(view)

    def draw_shaded_hazards(self, surface: Surface, left: int, top: int, frame: int = 0) -> None:
        """Of the chunks that were last drawn."""
        draw_motions(surface, self._shown.shaded_hazards, left, top, frame)

    def draw_front(
        self, surface: Surface, left: int, top: int, frame: int = 0, hero: Place | None = None
    ) -> None:
        """The overlay of what `draw_behind` last drew. The secret that `hero` is in opens."""
        if not self._veil.exists:
            return
        self._veil.follow(hero)
        for chunk in self._shown.covered:
            assert chunk.cover is not None
            key = chunk.area.x // CHUNK_PIXELS, chunk.area.y // CHUNK_PIXELS
            surface.blit(self._veil.picture(key, chunk.cover), chunk.area.move(-left, -top))
            if not self._veil.dissolved:
                draw_motions(surface, chunk.cover_motions, left, top, frame)

    def build_more(self, *, soon: bool = False) -> bool:
        """Take a step toward what may be seen `soon`, or ever. False if all of that is built."""
        if self._later is None:
            view = self._last_view
            self._later = self._missing(view, view, _FAR)
        lists = (self._wanted, self._later) if soon else (self._wanted, self._later, self._rest)
        return any(map(self._store.step, lists))

    def keep_ready(self, *views: Rect) -> None:
        """Build these views in spare time and never forget them: the camera may cut to them.

        If the whole stage is small enough to keep, the rest of it follows, from near to far.
        """
        whole = keys_in(self._bounds)
        rest = whole if self._store.has_room_for(len(whole)) else []
        rest.sort(key=lambda key: -_distance(key, views[0]))
        self._rest = rest + [key for view in views for key in keys_in(view)]
        self._store.kept = set(self._rest)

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
        self._listed_for = ()
        self._edited = dict.fromkeys(noticed, False) | self._edited
        self._edited |= dict.fromkeys(keys_in(tiles, CHUNK), True)
        self._overview.invalidate(affected, noticed)
        self._veil = Veil(self.cells)
        self._planned_for = ()

    def draw_zoomed(self, surface: Surface, left: int, top: int, tile_pixels: int) -> None:
        """Draw the stage with smaller tiles and its secrets open. The camera is still unzoomed."""
        self._overview.draw(surface, left, top, tile_pixels)

    def picture(self) -> Surface:
        """The whole stage at full size, with its secrets shut. The sky is see-through."""
        whole = blank(*self._bounds.size)
        for key in keys_in(whole.get_rect()):
            Mosaic([chunk := self._store.refresh(key)]).draw(whole, 0, 0)
            if chunk.cover is not None:
                whole.blit(as_surface(chunk.cover, holes=True), chunk.area)
        return whole

    def _show_edits(self, visible: list[Key]) -> bool:
        """Rebuild a frame's share of the edited chunks in view. Returns whether there were any."""
        due = [key for key in visible if key in self._edited and not self._store.ready(key)]
        due.sort(key=self._edited.__getitem__, reverse=True)
        for key in due[:_EDITS_A_FRAME]:
            self._store.refresh(key)
        self._edited = {key: self._edited[key] for key in due[_EDITS_A_FRAME:]}
        return bool(due)

    def _build_ahead(self, view: Rect) -> None:
        dx, dy = view.x - self._last_view.x, view.y - self._last_view.y
        if max(abs(dx), abs(dy)) > _FASTEST:
            dx = dy = 0
        self._last_view = view
        heading = view.move(dx * _FORESIGHT, dy * _FORESIGHT)
        if (span := span_of(_around(view, heading, _AHEAD))) != self._planned_for:
            self._planned_for = span
            self._plan(view, heading)
        if edge := self._wanted[-ABREAST:]:
            # Enough to finish the edge that is coming into view, by the time that it does.
            work, speed = _CHUNK_STEPS * len(edge), max(abs(dx) + abs(dy), 1)
            nearest = min([_distance(key, view) for key in edge])
            for _ in range(ceil(work * speed / max(nearest, _NEAREST))):
                self._store.step(self._wanted)

    def _plan(self, view: Rect, heading: Rect) -> None:
        self._veil.keep_only(self._visible)
        self._wanted, self._later = self._missing(view, heading, _AHEAD), None

    def _missing(self, view: Rect, heading: Rect, margin: int) -> list[Key]:
        """Around a view, the nearest last. Those that are not missing will not be forgotten."""
        stage = self._bounds.union(view).inflate(2, 2)  # a shaking camera sees past the edges
        around = keys_in(_around(view, heading, margin).clip(stage))
        self._store.touch(around)
        missing = [key for key in around if not self._store.ready(key)]
        return sorted(missing, key=lambda key: -_distance(key, view) - _distance(key, heading))


def terrain_of(stage: Stage, cells: Cells) -> TerrainView:
    return TerrainView(cells, mood_of(stage), patches_of(stage))


def _around(view: Rect, heading: Rect, margin: int) -> Rect:
    return view.union(heading).inflate(2 * margin, 2 * margin)


def _distance(key: Key, view: Rect) -> int:
    """The pixels that a view must move to show some of a chunk."""
    x, y = key[0] * CHUNK_PIXELS, key[1] * CHUNK_PIXELS
    across = max(x - view.right, view.left - x - CHUNK_PIXELS)
    return max(across, y - view.bottom, view.top - y - CHUNK_PIXELS)
