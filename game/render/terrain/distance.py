"""A stage's distance and weather: its own, and within each room that chose them, the room's."""

from collections.abc import Iterator

from pygame import Rect, Surface

from game.formats.fields import TILE
from game.formats.model import Stage
from game.render.terrain.mood import mood_of, patches_of
from game.render.terrain.parallax import Parallax


class Distance:
    def __init__(self, stage: Stage) -> None:
        usual = mood_of(stage)._replace(accent="theme")
        rooms = [(mood._replace(accent="theme"), tiles) for mood, tiles in patches_of(stage)]
        self._views = {
            mood: Parallax(mood.theme, stage.height * TILE, mood.sky, mood.weather)
            for mood in {usual, *(mood for mood, _ in rooms)}
        }
        self.usual = self._views[usual]
        self._has_near = any(view.near for view in self._views.values())
        self._rooms = [
            (self._views[mood], Rect([side * TILE for side in tiles]))
            for mood, tiles in rooms
            if mood != usual
        ]

    def allow(self, *, weather: bool, lightning: bool) -> None:
        for view in self._views.values():
            view.shows_weather, view.flashes = weather, weather and lightning

    def draw(self, surface: Surface, left: int, top: int, frame: int = 0) -> None:
        for view in self._clipping(surface, left, top):
            view.draw(surface, left, top, frame)

    def draw_near(self, surface: Surface, left: int, top: int, frame: int) -> None:
        """The weather in front of the walls."""
        for view in self._clipping(surface, left, top) if self._has_near else ():
            view.draw_near(surface, left, top, frame)

    def _clipping(self, surface: Surface, left: int, top: int) -> Iterator[Parallax]:
        """Each distance in view, while the surface is clipped to a part that is its own."""
        whole = surface.get_clip()
        rest = [whole]
        for view, area in self._rooms:
            if part := area.move(-left, -top).clip(whole):
                rest = [piece for one in rest for piece in _without(one, part) if piece]
                surface.set_clip(part)
                yield view
        for part in rest:
            surface.set_clip(part)
            yield self.usual
        surface.set_clip(whole)


def _without(area: Rect, hole: Rect) -> list[Rect]:
    if not (hole := hole.clip(area)):
        return [area]
    return [
        Rect(area.left, area.top, area.width, hole.top - area.top),
        Rect(area.left, hole.bottom, area.width, area.bottom - hole.bottom),
        Rect(area.left, hole.top, hole.left - area.left, hole.height),
        Rect(hole.right, hole.top, area.right - hole.right, hole.height),
    ]
