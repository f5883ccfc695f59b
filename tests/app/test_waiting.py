"""Asking for a part of the game before it has been downloaded."""

import sys
from types import SimpleNamespace

import pytest

from game import parts
from game.host.events import Command
from tests.support.player import Player


@pytest.fixture
def line(levels, monkeypatch):
    """All levels but the first are late. `answer` is what asking for them gives."""
    line = SimpleNamespace(answer="")
    monkeypatch.setattr(parts, "_late", {})
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    late = dict.fromkeys(("b.json", "c.json", "d.json", "solutions/a.json"), "levels")
    parts.expect(str(levels), late, lambda part: line.answer)
    return line


def test_an_address_waits_over_nothing_and_back_leads_to_the_title(line):
    player = Player("play=b")
    player.step()
    assert player["screen"] == "waiting"
    player.tap("Escape")
    assert player["screen"] == "title"


def test_pausing_the_first_level_waits_for_the_others_and_then_pauses(line):
    player = Player("play=a")
    player.step(3)
    player.tap("Escape")
    assert player["screen"] == "waiting"
    line.answer = None
    player.step(2)
    assert player["screen"] == "paused"


def test_an_embeds_commands_are_kept_for_the_level_that_is_on_its_way(line):
    player = Player("play=a", embedded=True)
    player.send(Command("load", level="c"), Command("pause"))
    player.step(2)
    line.answer = None
    player.step(2)
    assert (player["level"], player["screen"]) == ("c", "paused")
