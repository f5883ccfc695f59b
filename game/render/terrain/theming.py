"""Which theme and accent are where: the stage's, except in rooms that have their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.formats.fields import Accent
from game.render.terrain.board import CHUNK
from game.render.terrain.mood import Mood, Patch
from game.render.terrain.noise import Mask
from game.render.terrain.theme import Theme
from game.render.terrain.themes import load_theme


class Style(NamedTuple):
    theme: Theme
    accent: Accent


class Theming:
    def __init__(self, usual: Mood, patches: Sequence[Patch] = ()) -> None:
        self._patches = [(_style(mood), area) for mood, area in patches]
        self._styles = list(dict.fromkeys([_style(usual), *(style for style, _ in self._patches)]))
        self.themes = list(dict.fromkeys(style.theme for style in self._styles))

    def in_chunk(self, column: int, row: int) -> list[tuple[Style, Mask]]:
        """Each style of a chunk, with the tiles that are its own."""
        chunk = Rect(column * CHUNK, row * CHUNK, CHUNK, CHUNK)
        owners = np.zeros((CHUNK, CHUNK), np.uint8)
        for style, area in self._patches:
            if part := area.clip(chunk):
                part.move_ip(-chunk.left, -chunk.top)
                owners[part.top : part.bottom, part.left : part.right] = self._styles.index(style)
        return [(self._styles[owner], owners == owner) for owner in sorted(set(owners.tobytes()))]


def _style(mood: Mood) -> Style:
    theme = load_theme(mood.theme)
    return Style(theme, theme.accent if mood.accent == "theme" else mood.accent)
