"""What the families declare to the autopilot."""

import pytest

from game.autopilot.navigation import NAVIGATION, Navigation, Navigator
from game.autopilot.route import read_route
from game.engine.build import load
from game.engine.tick import tick
from game.formats.errors import StageError
from game.formats.kinds import KINDS
from game.formats.run import Input
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.spec import Guard
from tests.autopilot.test_autopilot_routes import CORRIDOR
from tests.support.arena import stage_of


def test_every_kind_declares_its_navigation():
    assert all(issubclass(NAVIGATION[kind], Navigation) for kind in KINDS)


def test_an_enemy_is_on_from_when_it_aims():
    world = load(stage_of(CORRIDOR, Guard(6, 3, patrol=())))
    guard = Navigator(world)[1]
    for _ in range(300):
        assert not guard.on()
        if any(event.what is EnemyEvent.AIM for event in tick(world, Input())):
            break
    assert guard.on()


@pytest.mark.parametrize(("key", "good", "bad"), [("mood", '"idle"', '"cross"'), ("wounds", 1, 0)])
def test_a_family_s_condition_is_checked_like_any_other_key(key, good, bad):
    step = '{{"steps": [{{"{}": "boss", "{}": {}}}]}}'.format
    assert key in str(read_route(step("wait", key, good)).steps[0])
    for wrong in step("wait", key, bad), step("hack", key, good):
        with pytest.raises(StageError, match=key):
            read_route(wrong)
