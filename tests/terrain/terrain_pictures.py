"""Stages and pictures for the terrain tests."""

from random import Random
from typing import get_args

import numpy as np
import pygame

from game.formats.fields import Region, Terrain, Theme
from game.formats.tilemap import lean_ramps, painted
from game.render.terrain.board import CHUNK
from game.render.terrain.canvas import NOTHING
from game.render.terrain.drawing import draw
from game.render.terrain.survey import Survey, cells_around
from game.render.terrain.themes import load_theme
from game.work import finish

THEMES = get_args(Theme)


def cells_of(width, height, *regions):
    return lean_ramps(painted(width, height, [Region(*region) for region in regions]))


def jumble(seed, width=48, height=32, kinds=None):
    """Rooms, rock and scraps of every kind of terrain."""
    random = Random(seed)
    regions = []
    large = ["ground", "backdrop", "backdrop", "empty"] * (width * height // 300)
    for kind in large + list(kinds or get_args(Terrain)) * (width * height // 500):
        left, top = random.randrange(width), random.randrange(height)
        reach = 16 if len(regions) < len(large) else 4
        right, bottom = left + random.randint(1, reach), top + random.randint(1, reach)
        regions.append((kind, left, top, right, bottom))
    return cells_of(width, height, *regions)


def layers(cells, name):
    """The palette codes of a whole stage's scenery, and those of its solid layer."""
    theme = load_theme(name)
    rows = [
        [
            finish(draw(Survey(cells_around(cells, x, y), x, y), theme))
            for x in range(cells.shape[1] // CHUNK)
        ]
        for y in range(cells.shape[0] // CHUNK)
    ]
    whole = (np.block([[chunk[layer] for chunk in row] for row in rows]) for layer in (0, 1))
    return tuple(np.maximum(codes, NOTHING) for codes in whole)  # a hole is nothing too


def rgb(surface):
    return pygame.surfarray.array3d(surface).transpose(1, 0, 2)


def screen(view, left=0, top=0, frame=0, hero=None, size=(480, 270)):
    surface = pygame.Surface(size)
    view.draw_behind(surface, left, top, frame)
    view.draw_front(surface, left, top, frame, hero)
    return rgb(surface)
