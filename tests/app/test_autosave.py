"""An autosave takes its snapshot in one frame, and writes it a few frames later."""

from types import SimpleNamespace

import pytest

from game.app.play.autosave import Autosave, saved_attempt
from game.engine.attempt import Attempt
from game.formats.run import JUMP, RIGHT, Input
from tests.support.player import corridor

APP = SimpleNamespace(controls=SimpleNamespace(pressed=["jump"]))


@pytest.fixture
def stored():
    return []


@pytest.fixture
def attempt():
    return Attempt(corridor())


@pytest.fixture
def autosave(attempt, stored):
    return Autosave(APP, attempt, lambda edit: stored.append(saved_attempt(edit(b""))))


def play(attempt, ticks):
    for _ in range(ticks):
        attempt.step(Input(JUMP))


def frames(autosave, count):
    for _ in range(count):
        autosave.update(1 / 60)


@pytest.mark.parametrize("ticks", [30, 4000])
def test_it_holds_one_moment_though_play_goes_on_while_it_is_made(attempt, autosave, stored, ticks):
    play(attempt, ticks)
    expected = attempt.save()
    autosave.save_soon()
    frames(autosave, 2)
    assert not stored
    for _ in range(20):
        attempt.step(Input(RIGHT))
        frames(autosave, 1)
    assert stored == [expected]


def test_it_never_overwrites_a_later_save(attempt, autosave, stored):
    play(attempt, 30)
    autosave.save_soon()
    frames(autosave, 2)
    play(attempt, 5)
    autosave.save()
    play(attempt, 5)
    frames(autosave, 9)
    assert [each.elapsed for each in stored] == [35]


def test_undoing_a_restart_meanwhile_loses_no_attempt(attempt, autosave, stored):
    play(attempt, 900)
    attempt.restart()
    play(attempt, 200)
    autosave.save_soon()
    frames(autosave, 2)
    attempt.undo_restart()
    frames(autosave, 9)
    assert [each.elapsed for each in (stored[-1], *stored[-1].abandoned)] == [900, 200]
