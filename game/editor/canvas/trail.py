"""The way that the hero last went, left on the level to place things along."""

import numpy as np
from pygame import Surface

from game.editor.canvas.viewport import Viewport
from game.engine.track import Track
from game.formats.fields import TILE
from game.render import sprites
from game.render.textart import picture

EVERY = 2  # ticks between dots
MOST_DOTS = 3000
MOST_SHOWN = 500
CHEST = 8  # pixels above the feet


class Trail:
    def __init__(self, track: Track, *, died: bool = False) -> None:
        ticks = [*range(0, len(track), max(EVERY, len(track) // MOST_DOTS)), len(track) - 1]
        places = dict.fromkeys((pose.x, pose.y - CHEST) for pose in map(track.__getitem__, ticks))
        self._places = np.array(list(places), np.int32)
        self._died = died
        self._dot = picture([".00.", "0ll0", "0lg0", ".00."])

    def __len__(self) -> int:
        return len(self._places)

    def draw(self, surface: Surface, view: Viewport) -> None:
        points = self._places * view.zoom // TILE - np.array(view.origin, np.int32) - 2
        shown = points[((points >= 0) & (points < np.array(surface.size, np.int32))).all(1)]
        surface.fblits([(self._dot, at) for at in shown[:: len(shown) // MOST_SHOWN + 1].tolist()])
        if self._died:
            skull = sprites.mark("skull").frame()
            x, y = points[-1].tolist()
            surface.blit(skull, skull.get_rect(center=(x, y)))
