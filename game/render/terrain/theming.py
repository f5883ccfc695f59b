"""Which theme is where: the stage's, except in rooms that have their own."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.formats.fields import Theme as ThemeName
from game.render.terrain.board import CHUNK
from game.render.terrain.noise import Mask
from game.render.terrain.theme import Theme
from game.render.terrain.themes import load_theme

Patch = tuple[ThemeName, tuple[int, int, int, int]]  # its left, top, right and bottom, in tiles


class Theming:
    def __init__(self, usual: ThemeName, patches: Sequence[Patch] = ()) -> None:
        self._usual = load_theme(usual)
        self._patches = [
            (load_theme(name), Rect(left, top, right - left, bottom - top))
            for name, (left, top, right, bottom) in patches
        ]
        self.themes = list(dict.fromkeys([self._usual, *(theme for theme, _ in self._patches)]))

    def in_chunk(self, column: int, row: int) -> list[tuple[Theme, Mask]]:
        """Each theme of a chunk, with the tiles that are its own."""
        chunk = Rect(column * CHUNK, row * CHUNK, CHUNK, CHUNK)
        owners = np.zeros((CHUNK, CHUNK), np.uint8)
        for theme, area in self._patches:
            if part := area.clip(chunk):
                part.move_ip(-chunk.left, -chunk.top)
                owners[part.top : part.bottom, part.left : part.right] = self.themes.index(theme)
        return [(self.themes[owner], owners == owner) for owner in sorted(set(owners.tobytes()))]
