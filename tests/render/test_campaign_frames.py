"""Frames of the campaign, as the first release drew them. Change a sum only with the art."""

import zlib

import pygame
import pytest

from game.engine.attempt import Attempt
from game.engine.track import Track
from game.formats.campaign import load_solution, load_stage
from game.render.hud import Hud
from game.render.scene import Aim, Scene

SUMS = {"1-3": 118391257, "2-3": 3088527617, "3-4": 1177350250, "4-5": 832494054}


def frames_sum(level):
    """Of a frame every two seconds with a ghost, and one in hack mode before each hack."""
    stage, inputs = load_stage(level), list(load_solution(level).inputs())
    attempt, surface, hud, total = Attempt(stage), pygame.Surface((480, 270)), Hud(), 0
    scene = Scene(stage, attempt.world)
    for now, held in enumerate(inputs):
        if held.target or now % 120 == 0:
            ghost = Track(bytes(attempt.track)[120:] * 2)
            aim = Aim(held.target) if held.target else None
            scene.draw(surface, attempt.world, 0.6, 0.1, aim=aim, ghosts=[ghost])
            hud.draw(surface, attempt.world, now)
            total = zlib.crc32(pygame.image.tobytes(surface, "RGB"), total)
        scene.observe(attempt.world, attempt.step(held))
    return total


@pytest.mark.parametrize("level", SUMS)
def test_a_level_is_drawn_pixel_for_pixel_as_it_was(level):
    assert frames_sum(level) == SUMS[level]
