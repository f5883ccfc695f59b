"""A stage's distance and weather: its own, and within each room that chose them, the room's."""

from pygame import Rect, Surface

from game.formats.fields import TILE
from game.formats.model import Stage
from game.render.terrain.mood import mood_of, patches_of
from game.render.terrain.parallax import Parallax

_WORTH_SKIPPING = 12_000  # pixels, which take as long to draw as a separate part takes to begin


class Distance:
    def __init__(self, stage: Stage) -> None:
        usual = mood_of(stage)._replace(accent="theme")
        rooms = [(mood._replace(accent="theme"), tiles) for mood, tiles in patches_of(stage)]
        self._views = {
            mood: Parallax(mood.theme, stage.height * TILE, mood.sky, mood.weather)
            for mood in {usual, *(mood for mood, _ in rooms)}
        }
        self.usual = self._views[usual]
        self._rooms = [
            (self._views[mood], Rect([side * TILE for side in tiles]))
            for mood, tiles in rooms
            if mood != usual
        ]
        self._areas = [area for _, area in self._rooms]
        self._gaps: list[Rect] = []
        self._fillings: list[tuple[Parallax, list[Rect]]] = []  # of those gaps

    def allow(self, *, weather: bool, lightning: bool) -> None:
        for view in self._views.values():
            view.shows_weather, view.flashes = weather, weather and lightning

    def draw(
        self, surface: Surface, left: int, top: int, frame: int = 0, gaps: list[Rect] | None = None
    ) -> None:
        """Over all of the surface, or over at least these `gaps`, in the stage's pixels."""
        if gaps is None:
            gaps = [surface.get_rect(topleft=(left, top))]
        if gaps != self._gaps:
            self._gaps, self._fillings = gaps, self._fill(gaps)
        screen = surface.get_rect()
        for view, areas in self._fillings:
            if parts := [part for area in areas if (part := area.move(-left, -top).clip(screen))]:
                view.draw(surface, left, top, frame, parts)

    def draw_near(self, surface: Surface, left: int, top: int, frame: int) -> None:
        """The weather in front of the walls."""
        screen = surface.get_rect(topleft=(left, top))
        if not (rooms := [self._rooms[n] for n in screen.collidelistall(self._areas)]):
            self.usual.draw_near(surface, left, top, frame)
            return
        rest = [screen] if self.usual.near else []
        for _, area in rooms:
            rest = [piece for one in rest for piece in _without(one, area) if piece]
        for view, area in rooms + [(self.usual, piece) for piece in rest]:
            if view.near:
                surface.set_clip(area.move(-left, -top))
                view.draw_near(surface, left, top, frame)
                surface.set_clip(None)

    def _fill(self, gaps: list[Rect]) -> list[tuple[Parallax, list[Rect]]]:
        """The usual distance comes first, and those of rooms go over it."""
        outside = [gap for gap in gaps if not any(area.contains(gap) for area in self._areas)]
        inside = ((view, [*filter(None, map(area.clip, gaps))]) for view, area in self._rooms)
        shares = (self.usual, outside), *inside
        return [(view, _joined(parts)) for view, parts in shares if parts]


def _joined(areas: list[Rect]) -> list[Rect]:
    """Fewer, that cover them all and not much else."""
    joined: list[Rect] = []
    for area in areas:
        whole = area
        for other in joined[::-1]:
            both = whole.union(other)
            if both.w * both.h < whole.w * whole.h + other.w * other.h + _WORTH_SKIPPING:
                joined.remove(other)
                whole = both
        joined.append(whole)
    return joined


def _without(area: Rect, hole: Rect) -> list[Rect]:
    if not (hole := hole.clip(area)):
        return [area]
    return [
        Rect(area.left, area.top, area.width, hole.top - area.top),
        Rect(area.left, hole.bottom, area.width, area.bottom - hole.bottom),
        Rect(area.left, hole.top, hole.left - area.left, hole.height),
        Rect(hole.right, hole.top, area.right - hole.right, hole.height),
    ]
