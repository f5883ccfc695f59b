import json
from pathlib import Path

import pytest

from game.engine.replay import replayed
from game.formats.link import decode
from tests.frozen.digest import digests

LINKS = json.loads((Path(__file__).parent / "release-1" / "links.json").read_bytes())


@pytest.mark.parametrize("name", LINKS)
def test_a_released_link_plays_tick_for_tick_as_it_did(name):
    frozen = LINKS[name]
    stage, run, _ = decode(frozen["link"])
    assert run.ticks == frozen["ticks"]
    assert digests(stage, run.inputs()) == frozen["digests"]


@pytest.mark.parametrize("name", ["1-1", "showcase", "generated-1"])
def test_a_released_run_ends_as_it_did(name):
    stage, run, _ = decode(LINKS[name]["link"])
    assert replayed(stage, run).cleared == LINKS[name]["clears"]
