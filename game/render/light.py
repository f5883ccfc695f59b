"""The light of things. What stays in place is baked into the terrain, and what moves has a halo.

Only lamps undo shadow, so only lamps light it: a glow stops where shadow starts.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from pygame import Rect, Surface

from game.assets.palette import SAND, Colour
from game.engine.columns import BODY, LIGHT
from game.engine.sight import OPAQUE, Point
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import OVERLAY, SHADOW, TILE_MASK
from game.render.frame import ViewFrame
from game.render.looks import LOOKS, Shine
from game.render.relighting import Pools, Relighting
from game.render.shadow import Shadow, settled
from game.render.sightlines import Walls, disc, square
from game.render.terrain.chunk import Chunk
from game.render.terrain.pools import BRIGHT, LAMPLIGHT, Pool, pool_among

LONGEST_LIGHT = 12 * TILE
MOST_LAMPS = 24  # the nearest
MOST_GLOWS = 80  # a laser has several
MOST_HALOS = 12  # the glows of things that move
HALO_ALPHA, HALO_RADIUS = 56, 24
_WAYS = (-1, 0), (1, 0), (0, -1), (0, 1)

Glowing = list[tuple[int, tuple[Shine, ...]]]  # rows, and the glows of each


class Light:
    """In each frame: `gather`, then `lit` for the terrain, then `draw` over the scenery."""

    def __init__(self, world: World) -> None:
        self._world, self._walls = world, Walls(world.grid)
        self._shadow, self._relighting = Shadow(world.cells), Relighting()
        self.cut = self._relighting.cut
        self._lamp = lru_cache(maxsize=256)(self._find_lamp)
        self._glows = lru_cache(maxsize=256)(self._find_glows)
        self._halo = lru_cache(maxsize=32)(_halo)
        self._homes: dict[int, Point | None] = {}  # where rows glow; None for one that moves
        self._lamps: Pools = ()
        self._still: list[tuple[tuple[Shine, ...], Point]] = []
        self._moving: list[tuple[int, Shine]] = []  # and the row of each
        self._sources: tuple[object, ...] = ()  # all that those three follow from
        self._pools: Pools = ()
        self._drawn_on: Surface | None = None

    def gather(self, frame: ViewFrame, glowing: Glowing) -> None:
        self._frame, at = frame, self._world.at
        if not frame.chores.due("pools", 0.3):
            return
        lamps = sorted(frame.nearest(frame.near(LIGHT, LONGEST_LIGHT), MOST_LAMPS))
        fixed = lamps + [row for row, _ in glowing if self._homes.get(row)]
        places = [(at.x[row], at.y[row]) for row in fixed]
        if (sources := (glowing, lamps, places, self._world.grid.revision)) != self._sources:
            self._sources = sources
            self._find_pools(lamps, glowing)

    def _find_pools(self, rows: list[int], glowing: Glowing) -> None:
        frame, world, (left, top) = self._frame, self._world, self._frame.view.topleft
        lamps = tuple(self._lamp(row, world.centre(row), world.grid.revision) for row in rows)
        still, self._moving, room = [], [], MOST_GLOWS
        for row, shines in glowing:
            if (room := room - len(shines)) < 0:
                break
            place = frame.x.item(row) + left, frame.y.item(row) + top
            if self._stays(row, place):
                still.append((shines, place))
            else:
                self._moving += [(row, shine) for shine in shines]
        if lamps != self._lamps or still != self._still:
            self._lamps, self._still = lamps, still
            self._pools = *lamps, *(pool for one in still for pool in self._glows(*one))
            frame.chores.spend(1)

    def lit(self, chunks: list[Chunk]) -> list[Chunk]:
        return self._relighting.lit(self._frame, chunks, self._pools)

    def draw(self, frame: ViewFrame) -> None:
        if frame.surface is not self._drawn_on:
            # SDL spoils a compressed, translucent picture when it meets a second surface.
            self._drawn_on = frame.surface
            self._halo.cache_clear()
            self._shadow.forget_pictures()
        for row, (glow, across, down) in self._moving[:MOST_HALOS]:
            x, y = frame.box(row).move(frame.view.x + across, frame.view.y + down).topleft
            halo = self._halo(glow.colour, min(glow.radius, HALO_RADIUS))
            place = halo.get_rect(center=(x, y))
            if shown := self._opening(x, y).clip(place):
                part = shown.move(-place.left, -place.top)
                frame.surface.blit(halo, frame.on_screen(shown.topleft), part)
        self._shadow.draw(frame, self._lamps)

    def _stays(self, row: int, place: Point) -> bool:
        if row not in self._homes:
            fixed = LOOKS[type(self._world.things[row])].traced
            self._homes[row] = place if fixed and not self._world.at.flags[row] & BODY else None
        if self._homes[row] != place:
            self._homes[row] = None
        return self._homes[row] is not None

    def _find_lamp(self, row: int, centre: Point, _revision: int) -> Pool:
        radius = self._world.at.shines[row]
        return Pool(*centre, radius, SAND, LAMPLIGHT, self._walls.around(centre, square(radius)))

    def _find_glows(self, shines: tuple[Shine, ...], place: Point) -> Pools:
        found = ((glow, place[0] + across, place[1] + down) for glow, across, down in shines)
        return tuple(
            pool_among(self._world.cells, x, y, glow.radius, glow.colour, BRIGHT)
            for glow, x, y in found
            if not _cell(self._world, x // TILE, y // TILE) & OVERLAY
        )

    def _opening(self, x: int, y: int) -> Rect:
        """The tiles around a point that a halo may cover: as far as walls and shadow, each way."""
        column, row = x // TILE, y // TILE
        if _stops(_cell(self._world, column, row)):
            return Rect()
        left, right, up, down = (_clear_tiles(self._world, column, row, *way) for way in _WAYS)
        size = (left + 1 + right) * TILE, (up + 1 + down) * TILE
        return Rect(((column - left) * TILE, (row - up) * TILE), size)


def draw_glow_above(frame: ViewFrame, xs: Iterable[int], y: int, colour: Colour) -> None:
    """Of a level surface that moves. `xs` are the left sides of its tiles, on screen."""
    bands, (row, down) = _bands(colour), divmod(y + frame.view.top - 1, TILE)
    for x in xs:
        if not _stops(_cell(frame.world, column := (x + frame.view.left) // TILE, row)):
            room = down + 1 + TILE * _clear_tiles(frame.world, column, row, 0, -1)
            shown = bands.get_rect().clip(0, bands.height - room, TILE, room)
            frame.surface.blit(bands, (x, y - shown.height), shown)


def _clear_tiles(world: World, column: int, row: int, across: int, down: int) -> int:
    """Up to two, beyond a tile."""
    if _stops(_cell(world, column + across, row + down)):
        return 0
    return 1 if _stops(_cell(world, column + 2 * across, row + 2 * down)) else 2


def _cell(world: World, column: int, row: int) -> int:
    inside = 0 <= column < world.grid.width and 0 <= row < world.grid.height
    return world.cells.item(row, column) if inside else 0


def _stops(cell: int) -> bool:
    return bool(cell & (SHADOW | OVERLAY) or OPAQUE[cell & TILE_MASK])


def _fading(colour: Colour) -> list[Colour]:
    red, green, blue = colour
    return [(red * n // 8 + 16, green * n // 8 + 16, blue * n // 8 + 16) for n in (7, 5, 3, 3)]


def _halo(colour: Colour, radius: int) -> Surface:
    return settled(disc(radius, 3), _fading(colour), HALO_ALPHA)


@cache
def _bands(colour: Colour) -> Surface:
    surface = Surface((TILE, 2 * TILE))
    for n, shade in enumerate(reversed(_fading(colour)[:3])):
        surface.fill(shade, (0, 11 * n, TILE, TILE))
    surface.set_alpha(HALO_ALPHA + 16)
    return surface
