"""Chunks side by side, gathered once so that each frame has only to shift them."""

from itertools import repeat

from pygame import Rect, Surface

from game.render.terrain.chunk import Chunk
from game.render.terrain.hazards import Loop


class Mosaic:
    def __init__(self, chunks: list[Chunk]) -> None:
        self.chunks = chunks
        self.gaps = [chunk.gap for chunk in chunks if chunk.gap]
        self.covered = [chunk for chunk in chunks if chunk.cover is not None]
        self.shaded_hazards = [one for chunk in chunks for one in chunk.shaded_hazards]
        self._pictures = [chunk.behind for chunk in chunks]
        self._areas = [chunk.area for chunk in chunks]
        self._motions = [one for chunk in chunks for one in chunk.motions]

    def draw(self, surface: Surface, left: int, top: int, frame: int = 0) -> None:
        places = map(Rect.move, self._areas, repeat((-left, -top)))
        surface.fblits(zip(self._pictures, places, strict=True))
        draw_motions(surface, self._motions, left, top, frame)


def draw_motions(surface: Surface, motions: list[Loop], left: int, top: int, now: int) -> None:
    if motions:
        surface.fblits(
            [
                (frames[(now // ticks + phase) % len(frames)], (x - left, y - top))
                for frames, ticks, phase, x, y in motions
            ]
        )
