import json
from itertools import islice
from pathlib import Path

import pytest

from game.app.play.result import ghost_of
from game.formats.link import decode
from tests.frozen.test_frozen_links import LINKS
from tests.support.maker import Maker
from tests.support.scripted_host import MemoryShelf

STORAGE = json.loads((Path(__file__).parent / "release-1" / "storage.json").read_bytes())
LEFT_AT = {
    "1-4": (1290, 310, 577),
    "2-2": (1608, 1283, 291),
    "3-1": (1476, 212, 161),
    "4-5": (2041, 1127, 545),
}


def returning(fragment=""):
    stored = {
        key.removeprefix("nullroute:nullroute:"): text.encode("latin-1")
        for key, text in STORAGE.items()
    }
    player = Maker(fragment, shelf=MemoryShelf(stored))
    player.step(2)
    return player


def app_of(player):
    return player.state.__self__


def test_clears_keep_their_marks_times_ghosts_and_intel():
    player = returning()
    assert player["focus"].startswith("Continue")
    app = app_of(player)
    cleared = "1-1", "1-2", "1-3"
    for level in cleared:
        progress = app.save.exploits[level]
        assert {"clear", "trinkets", "intel", "par"} <= set(progress.marks)
        assert progress.best.ticks == LINKS[level]["ticks"]
        assert ghost_of(progress.best)
    documents = [text for level, text in app.catalogue.found(app.save) if level in cleared]
    assert documents
    assert all(documents)


@pytest.mark.parametrize("level", LEFT_AT)
def test_an_unfinished_attempt_resumes_and_its_solution_finishes_it(level):
    player = returning(f"play={level}")
    assert (player["tick"], player["x"], player["y"]) == LEFT_AT[level]
    attempt, run = app_of(player).top.attempt, decode(LINKS[level]["link"]).run
    for held in islice(run.inputs(), player["tick"], None):
        attempt.step(held)
    assert attempt.cleared
    assert attempt.run().stretches == run.stretches


def test_options_and_keys_are_as_they_were_set():
    player = returning("play=1-1")
    settings = app_of(player).settings
    assert (settings.music, settings.effects) == (30, 50)
    assert (settings.hack_toggle, settings.shake) == (True, False)
    assert app_of(player).controls.label("hack") == "K"


def test_played_links_open_with_their_runs_and_best_times():
    links = app_of(returning()).profile.links.value.links
    assert [link.code for link in links] == [
        LINKS[level]["link"].partition("=")[2] for level in ("3-2", "2-1")
    ]
    assert links[1].best.ticks == links[1].run.ticks == LINKS["2-1"]["ticks"]
    player = returning(f"level={links[1].code}")
    player.until(lambda: player["verified"], 5000)
    assert player["ghosts"] == 2


def test_drafts_open_with_their_names_edits_and_run():
    maker = returning("edit")
    assert maker["title"] == "Noodle Run"
    maker.until(lambda: maker["proven"])
    named, untitled = maker.drafts()
    assert (named.author, untitled.title) == ("Zoë", "Untitled")
    assert named.things == untitled.things
    assert named.regions != untitled.regions


@pytest.mark.parametrize("level", LEFT_AT)
def test_rollback_reaches_the_start_of_an_unfinished_attempt(level):
    attempt = app_of(returning(f"play={level}")).top.attempt
    while attempt.recalling:
        attempt.recall()
    assert attempt.history.earliest == 0
