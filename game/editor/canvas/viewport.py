"""Which part of the level is on the screen, and how large."""

import math

from pygame import Rect

from game.arithmetic import clamped
from game.editor.model.area import Area, Place, Spot
from game.formats.fields import TILE

ZOOMS = (1, 2, 4, 8, TILE, 2 * TILE)  # pixels to a tile
OVERHANG = 22  # pixels beyond the level's edge that can be brought clear of the bars


class Viewport:
    def __init__(self) -> None:
        self.zoom = TILE
        self.screen = Rect(0, 0, 1, 1)
        self.clear = self.screen  # the part that no bar covers
        self._bounds = Area(0, 0, 0, 0)
        self._x = self._y = 0.0  # the tile at the screen's top left corner

    @property
    def origin(self) -> tuple[int, int]:
        """The screen's corner, in zoomed pixels. Doubled, it keeps to whole pixels of the art."""
        grain = max(1, self.zoom // TILE)
        left, top = round(self._x * self.zoom / grain), round(self._y * self.zoom / grain)
        return left * grain, top * grain

    @property
    def shown(self) -> Area:
        return Area.spanning(self.spot_at(0, 0), self.spot_at(*self.screen.size))

    def place_at(self, x: float, y: float) -> Place:
        left, top = self.origin
        return (x + left) / self.zoom, (y + top) / self.zoom

    def spot_at(self, x: float, y: float) -> Spot:
        return spot_of(self.place_at(x, y))

    def point(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.origin
        return round(x * self.zoom) - left, round(y * self.zoom) - top

    def box(self, area: Area) -> Rect:
        size = area.width * self.zoom, area.height * self.zoom
        return Rect(self.point(area.left, area.top), size)

    def pan(self, across: float, down: float) -> None:
        self._x += across / self.zoom
        self._y += down / self.zoom

    def look_at(self, place: Place, at: tuple[int, int] | None = None) -> None:
        x, y = at or self.clear.center
        self._x, self._y = place[0] - x / self.zoom, place[1] - y / self.zoom

    def reveal(self, place: Place, room: Rect) -> None:
        """Pan as little as brings a place into this part of the screen."""
        point = Rect(self.point(*place), (0, 0))
        inside = point.clamp(room)
        self.pan(point.x - inside.x, point.y - inside.y)

    def zoom_by(self, steps: int, at: tuple[int, int] | None = None) -> None:
        """What is at `at` stays there. It stops going out once the whole level shows."""
        level = self.box(self._bounds)
        if steps < 0 and level.width <= self.clear.width and level.height <= self.clear.height:
            return
        at = at or self.clear.center
        place = self.place_at(*at)
        self.zoom = ZOOMS[clamped(ZOOMS.index(self.zoom) + steps, 0, len(ZOOMS) - 1)]
        self.look_at(place, at)

    def keep_near(self, bounds: Area) -> None:
        """A level that is larger than the screen fills it; a smaller one stays wholly on it."""
        self._bounds = bounds
        room, zoom = self.clear.inflate(-2 * OVERHANG, -2 * OVERHANG), self.zoom
        least, most = sorted((-room.left / zoom, bounds.right - room.right / zoom))
        self._x = clamped(self._x, least, most)
        least, most = sorted((-room.top / zoom, bounds.bottom - room.bottom / zoom))
        self._y = clamped(self._y, least, most)


def spot_of(place: Place) -> Spot:
    return math.floor(place[0]), math.floor(place[1])
