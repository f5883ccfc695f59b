"""Two players, in the browser."""

from copy import copy

import pytest

from game import paths
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats.campaign import TOGETHER, level_ids, load_solution, load_stage
from tests.support.browser import new_context
from tests.support.controllers import SECOND, Gamepad, SharedKeyboard

FOLDER = f"{paths.LEVELS}/{TOGETHER}"
LEVEL = level_ids(FOLDER)[0]
STAGE, SOLUTION = load_stage(LEVEL, FOLDER), load_solution(LEVEL, folder=FOLDER)


@pytest.fixture(scope="module")
def booted(browser, site_url):
    with new_context(browser, viewport={"width": 480, "height": 270}) as context:
        yield SharedKeyboard(context.new_page(), site_url)


def begin(booted, kind):
    """With hands of that kind, on the page that is already running."""
    hands = copy(booted)
    hands.__class__ = kind
    if hands["screen"] != "title":
        hands.choose("Quit to title")
    hands.choose("Two players", STAGE.title)
    hands.look()
    assert hands["players"] == 1
    hands.tap("Jump" + SECOND)
    return hands


@pytest.mark.parametrize("kind", [SharedKeyboard, Gamepad])
def test_two_clear_a_level_that_is_made_for_them(booted, kind):
    hands = begin(booted, kind)
    hands.play_turns(SOLUTION.turns())
    tally = hands.until("s.screen === 'tally' && s.ready")
    assert tally["hash"] == state_hash(replayed(STAGE, SOLUTION).world)


def test_unplugging_a_pad_pauses(booted):
    hands = begin(booted, Gamepad)
    hands.page.evaluate("window.unplugged = pads.pop()")
    hands.step()
    assert hands["screen"] == "paused"
    hands.page.evaluate("pads.push(unplugged)")
