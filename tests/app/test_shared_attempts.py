"""A shared level goes on from where it was left."""

from random import Random

import pytest

from game.formats.link import encode
from game.formats.link.packs import encode_pack
from game.formats.pack import PackLevel, pack_of
from game.formats.story import Speech
from game.saves.codec import decode
from game.saves.model import PlayedLink, PlayedLinks
from game.saves.progress import MOST_ATTEMPT_BYTES, with_attempt, with_link
from tests.support.player import Player, corridor

pytestmark = pytest.mark.usefixtures("levels")
ADDRESS = f"level={encode(corridor())}"


def reloaded(player):
    return Player(player.fragment, shelf=player.shelf)


def test_a_reload_resumes_without_the_briefing_until_the_level_is_cleared():
    player = Player(f"level={encode(corridor(briefing=(Speech('Go.'),)))}")
    player.tap("Escape")
    player.hold("ArrowRight", 20)
    player.look_away()
    later = reloaded(player)
    later.step(5)
    assert (later["screen"], later["hash"]) == ("play", player["hash"])
    assert later["tick"] >= 20
    later.clear()
    assert reloaded(later)["tick"] == 0


def test_it_is_stored_as_it_is_played_in_case_the_page_is_killed():
    player = Player(ADDRESS)
    player.hold("ArrowRight", 5)
    player.step(11, seconds=1)
    player.step(8)
    assert reloaded(player)["tick"] > 5


def test_a_level_of_a_pack_resumes():
    player = Player(f"level={encode_pack(pack_of([PackLevel(corridor())]))}")
    player.tap("Enter")
    player.hold("ArrowRight", 20)
    player.look_away()
    later = reloaded(player)
    later.tap("Enter")
    assert (later["hash"], later["tick"] > 0) == (player["hash"], True)


def test_an_old_tab_keeps_the_attempt_that_another_has_played():
    old = Player(ADDRESS)
    new = reloaded(old)
    new.hold("ArrowRight", 30)
    new.look_away()
    old.hold("ArrowRight", 3)
    old.look_away()
    later = reloaded(old)
    later.press("KeyR")
    later.until(lambda: later["hash"] == new["hash"])


def test_a_level_that_was_only_looked_at_stores_no_attempt():
    player = Player(ADDRESS)
    player.look_away()
    assert not decode(player.shelf["links"], PlayedLinks).links[0].attempt


def test_long_attempts_push_out_older_attempts_and_never_a_link():
    history, long = PlayedLinks(2), Random(0).randbytes(MOST_ATTEMPT_BYTES // 2)
    for stage in 1, 2, 3:
        history = with_link(history, PlayedLink(stage, code="code"))
        history = with_attempt(history, stage, lambda _: long)
    history = with_attempt(history, 3, lambda stored: 3 * stored)
    history = with_link(history, PlayedLink(3, code="code"))  # as a backup would bring it
    assert [(one.code, one.attempt) for one in history.links] == [
        ("code", attempt) for attempt in (long, long, b"")
    ]
