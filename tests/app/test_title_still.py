"""The rooftop that a build paints ahead, for the title's first frames."""

import pygame
import pytest

from game.app.menus import poster
from game.app.story import cutscene
from tests.support.player import Player


@pytest.fixture
def built(tmp_path, monkeypatch):
    (still := tmp_path / poster.STILL).write_bytes(poster.paint_still())
    monkeypatch.setattr(poster, "STILL", str(still))


@pytest.mark.parametrize("size", [(480, 270), (400, 270), (270, 480)])
def test_the_still_is_what_would_have_been_painted(built, size):
    pictures = []
    for still in poster.read_still(), None:
        cutscene.Cutscene(poster.ROOFTOP, 1, still).draw(surface := pygame.Surface(size), 0)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pictures[0] == pictures[1]


def test_the_title_opens_on_the_still_and_paints_its_rooftop_later(built, levels, monkeypatch):
    painted, paint = [], cutscene.terrain_of_set
    monkeypatch.setattr(cutscene, "terrain_of_set", lambda at: painted.append(at) or paint(at))
    player = Player()
    player.step(5)
    assert not painted
    player.until(lambda: painted, patience=60)
