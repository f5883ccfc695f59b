"""A large level's world is loaded while the maker pauses."""

import pytest
from msgspec.structs import replace

from game.editor.model import painting, preloader
from game.editor.model.area import Area
from game.editor.model.level import Level
from game.engine.build import load
from tests.support.player import corridor


@pytest.fixture
def level(monkeypatch):
    monkeypatch.setattr(preloader, "TURN", -1)  # a step a frame
    return Level(corridor())


@pytest.mark.parametrize("frames", [1, 3, 99])
def test_however_far_it_has_got_it_gives_the_world_of_a_fresh_load_and_only_once(level, frames):
    ahead = preloader.Preloader(level)
    for _ in range(frames):
        ahead.work()
    assert (ahead.take(level.stage()).table == load(level.stage()).table).all()
    assert ahead.take(level.stage()) is None


def test_it_gives_no_world_of_another_stage(level):
    ahead = preloader.Preloader(level)
    ahead.work()
    assert ahead.take(replace(level.stage(), title="Other")) is None
    ahead.work()
    painting.cover(level, Area(0, 0, 2, 1), "glass")
    level.commit()
    assert ahead.take(level.stage()) is None
