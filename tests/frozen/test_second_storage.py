"""A player comes back to all that the second release stored, on the campaign beside it."""

import json
from datetime import date
from itertools import islice

import pytest

from game import paths
from game.app.play.result import figures_of, ghost_of
from game.editor.model.drafts import library
from game.editor.model.packs import pack_drafts
from game.formats.link import decode
from game.formats.opening import identify
from game.formats.pack import read_pack
from game.host.events import FileOpened
from game.saves.backup import imported
from game.saves.days import streak
from game.saves.model import MARKS, Save
from tests.frozen.second_release import FOLDER, LINKS
from tests.frozen.test_frozen_storage import app_of
from tests.frozen.test_second_links import ADDRESSES
from tests.support.maker import Maker
from tests.support.scripted_host import MemoryShelf

STORED = json.loads((FOLDER / "storage.json").read_bytes())
# The address, the link with the whole run, and the tick at which it was left.
UNFINISHED = {
    "recording an echo": ("#play=doubles", LINKS["two doubles"]["link"], 322),
    "fighting a boss": ("#play=wardens", LINKS["four wardens"]["link"], 600),
    "two players": (None, LINKS["two players"]["link"], 1850),
    "lockdown": (None, LINKS["lockdown"]["link"], 2100),
    "daily": ("#daily=2027-01-20", ADDRESSES["daily"], 4119),
}


@pytest.fixture(autouse=True)
def campaign(monkeypatch):
    monkeypatch.setattr(paths, "LEVELS", str(FOLDER / "campaign"))


def returning(address=""):
    shelf = MemoryShelf({key: text.encode() for key, text in STORED.items()})
    return Maker(address.removeprefix("#"), shelf=shelf)


@pytest.fixture(params=["storage", "backup"])
def app(request, campaign):
    """With what was stored, or else empty and given the backup that was made of it."""
    if request.param == "storage":
        return app_of(returning())
    player = Maker("")
    player.send(FileOpened("backup.json", (FOLDER / "backup.json").read_bytes()))
    player.step()
    return app_of(player)


def figures(best):
    return best.ticks, len(figures_of(ghost_of(best)))


def test_saves_keep_their_medals_feats_and_bests_for_each_layout(app):
    door, heist = (app.catalogue.progress(app.save, level) for level in ("door", "heist"))
    assert [*map(figures, (door.best, door.earlier, *door.retired))] == [(68, 1), (68, 1), (68, 2)]
    assert [*map(figures, (heist.best, heist.together))] == [(68, 1), (68, 2)]
    assert (heist.marks, heist.ways, heist.hacks, heist.untold) == (MARKS, ("front",), 1, True)
    assert app.catalogue.is_open(app.save, "side")
    assert [level for level, text in app.catalogue.found(app.save) if text] == ["door", "heist"]
    assert app.profile.guest.value.exploits["wardens"].attempt
    assert app.profile.removed.value.saves[0].save.endings == ("Out",)
    exported = imported(app.profile, (FOLDER / "save.json").read_bytes(), Save)
    assert exported.exploits == app.save.exploits


def test_options_and_both_players_keys_are_as_they_were_set(app):
    settings = app.settings
    assert (settings.music, settings.speed, settings.ghosts) == (20, 80, False)
    assert (settings.bindings["jump"][0], settings.second_bindings["jump"][0]) == ("KeyP", "KeyU")


def test_played_links_and_days_keep_their_records(app):
    links = {link.title: link for link in app.profile.links.value.links}
    assert (figures(links["Side"].together), links["Side"].together_run.players) == ((68, 2), 2)
    assert links["Lockdown"].marks == ("clear", "loot", "terminals")
    assert links["Inside Job"].attempt
    assert links["Три дела"].levels == (1, 3)
    days = app.profile.days.value
    assert streak(days, date(2027, 1, 22)) == 1
    assert figures(days.days["2027-01-21"].link.best) == (3128, 1)
    assert days.unfinished.day == "2027-01-20"


def test_drafts_and_a_pack_in_the_making_open_with_their_runs(app):
    drafts = {entry.key: entry.open()[:2] for entry in library(app.host.storage)}
    assert decode(LINKS["two doubles"]["link"]).run in [run for _, run in drafts.values()]
    (making,) = pack_drafts(app.host.storage).values()
    pack = read_pack((FOLDER / "pack.json").read_bytes()).pack
    assert (making.title, making.borrowed) == (pack.title, True)
    assert [(*drafts[one.draft], one.briefing) for one in making.members] == [
        (level.stage, level.run, level.briefing) for level in pack.levels
    ]


def test_the_shelf_and_a_pack_show_what_was_cleared():
    player = returning()
    player.choose("Shared levels")
    assert app_of(player).top.menu.items[0].value == "✓ 0:08.55"
    assert returning(ADDRESSES["pack by rows"])["pack"]["cleared"] == 1


@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_attempt_resumes_and_the_rest_of_its_run_finishes_it(name):
    address, link, left_at = UNFINISHED[name]
    attempt = app_of(returning(address or link)).stack[0].attempt
    assert attempt.world.status.played == left_at
    run = identify(link).level().run
    for turn in islice(run.turns(), left_at, None):
        attempt.step(*turn)
    assert attempt.cleared
    assert [*attempt.run().turns()] == [*run.turns()]
