"""Links, files and campaigns of the second release open as they did."""

import json

import pytest

from game.formats.campaign import read_campaign
from game.formats.featured import read_shelf
from game.formats.link import decode
from game.formats.opening import identify
from game.formats.versions import kinds_of
from game.site.levels import campaign_files
from tests.frozen.second_release import FOLDER, LINKS, content
from tests.frozen.state_hashes import state_hashes

ADDRESSES = json.loads((FOLDER / "addresses.json").read_bytes())


@pytest.mark.parametrize("name", LINKS)
def test_a_link_holds_and_plays_what_it_did(name):
    stage, run, _ = decode(LINKS[name]["link"])
    assert content(stage, run) == LINKS[name]["content"]
    assert state_hashes(stage, run) == LINKS[name]["hashes"]


def test_the_links_have_every_kind_of_version_2():
    stages = [decode(frozen["link"]).stage for frozen in LINKS.values()]
    assert {type(thing) for stage in stages for thing in stage.things} == set(kinds_of(2))


def test_a_level_file_opens_with_its_run():
    stage, run, _ = identify((FOLDER / "level.json").read_bytes()).level()
    assert content(stage, run) == LINKS["words and looks"]["content"]


@pytest.mark.parametrize("form", ["pack by rows", "pack by columns", "file"])
def test_a_pack_opens_whole(form):
    pack, notes = identify(ADDRESSES.get(form) or (FOLDER / "pack.json").read_bytes()).pack()
    assert (content(pack), notes) == ("f3df04ba", ())


def test_a_daily_link_gives_its_building_and_its_run():
    stage, run, _ = identify(ADDRESSES["daily"]).level()
    assert content(stage, run) == "86744fe4"


def test_a_campaign_says_what_it_did_and_a_site_can_be_built_of_it():
    folder = FOLDER / "campaign"
    assert content(read_campaign(str(folder))) == "df4ef785"
    assert [(one.id, one.blurb) for one in read_shelf(str(folder))] == [("pinata", "Hit it.")]
    shipped = {name.removeprefix("game/levels/") for name in campaign_files(folder)[1]}
    assert shipped >= {
        "side.json",
        "earlier/door.json",
        "together/job.json",
        "lockdown/office.json",
    }
