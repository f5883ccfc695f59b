"""Making a pack, playing one, and maps that are dropped on the page."""

import json

import pytest
from msgspec.structs import replace

from game.editor.model.packs import pack_drafts
from game.formats.link import encode
from game.formats.link.packs import encode_pack
from game.formats.opening import identify
from game.formats.pack import PackLevel, pack_of, write_pack
from game.formats.run import is_current
from game.formats.story import Speech
from game.formats.tilemap import Tile, tile_map
from game.host.events import FileOpened, Pasted
from game.saves.backup import backed_up
from game.saves.profile import Profile
from game.things.doors.spec import Door
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Decal
from tests.support import maps
from tests.support.maker import UPRIGHT, Maker
from tests.support.player import clearing_run, corridor

ONE, TWO = corridor(title="One"), corridor(Trinket(8, 3), title="Two")
RUN = clearing_run(ONE)
PACK = pack_of(
    [PackLevel(ONE, run=RUN), PackLevel(TWO, (Speech("Again."),), clearing_run(TWO))], "Pair", "Ann"
)
LINK = f"level={encode_pack(PACK)}"


def shared(maker, **names):
    maker.push("Share")
    if names:
        maker.answer("share", **names)
    maker.until(lambda: maker.dialog)
    return identify(maker.item("Link").text).pack().pack


def test_drafts_are_put_in_order_briefed_named_and_shared():
    maker = Maker(size=UPRIGHT).drop(ONE, RUN).drop(TWO).drop(corridor(title="Three"))
    maker.push("library", "Packs", "New pack", "Draft 2", "Draft 1", "Draft 3", "Done")
    assert maker["pack"]["levels"] == ["Two", "Three", "One"]
    maker.push("Take out 2", "Earlier 2", "Briefing 2")
    maker.answer("set", value="Mo: Last one.")
    pack = shared(maker, Title="Pair", Author="Ann")
    assert (pack.title, pack.author) == ("Pair", "Ann")
    assert [(one.stage.title, one.briefing, one.run) for one in pack.levels] == [
        ("One", (), RUN),
        ("Two", (Speech("Last one.", "Mo"),), None),
    ]
    assert identify(maker.item("Download").data).pack().pack == pack
    again = maker.reloaded()
    again.push("library", "Packs", "Pack 1")
    assert shared(again) == pack


def test_a_run_from_before_an_edit_goes_along_only_if_it_still_clears():
    harmless, blocked = corridor(Decal(1, 1)), corridor(Door(8, 3, height=4))
    maker = Maker("")
    pack = pack_of([PackLevel(harmless, run=RUN), PackLevel(blocked, run=RUN)], "Stale")
    maker.send(FileOpened("pack.json", write_pack(pack)))
    maker.step()
    maker.choose("Remix the pack")
    first, second = shared(maker, Title="Mine").levels
    assert is_current(first.run, first.stage)
    assert second.run is None


def test_a_pack_whose_draft_was_deleted_says_which():
    maker = Maker()
    maker.send(FileOpened("pack.json", write_pack(PACK)))
    maker.step(2)
    maker.push("close", "Drafts", "Delete 2")
    maker.choose("Delete")
    maker.push("Packs", "Pack 1", "Play")
    maker.until(lambda: maker["screen"] == "question")
    assert maker["message"].startswith("level 2: its draft has been deleted")


def test_a_pack_is_played_through_and_its_progress_and_total_are_kept():
    player = Maker(LINK)
    assert (player["screen"], player["pack"]["cleared"]) == ("pack", 0)
    player.choose("1")
    player.until(lambda: player["verified"])
    player.clear()
    first = player["tick"]
    assert player.fragment == LINK
    halfway = player.reloaded()
    assert (halfway["pack"]["cleared"], halfway["focus"]) == (1, "2  Two")
    player.choose("Next level")
    assert player["message"] == "Again."
    player.tap("Escape")
    player.clear()
    total = {"levels": 2, "cleared": 2, "seconds": (first + player["tick"]) / 60}
    player.choose("See the total time")
    assert player["pack"] == total
    assert player.heard("Pack cleared!")
    player.choose("Quit to title", "Shared levels", "Played before")
    assert [row for row in player["menu"] if row in ("Pair", "One", "Two")] == ["Pair"]
    player.choose("Pair")
    assert player["pack"] == total


def test_a_level_that_was_played_alone_stays_listed_when_a_pack_has_it_too():
    shelf = Maker(f"level={encode(ONE)}").shelf
    player = Maker(LINK, shelf=shelf)
    player.choose("1")
    assert not player.state.__self__.profile.links.value.links[0].in_pack


def test_an_embedded_pack_tells_the_page_how_far_it_is_and_stores_nothing():
    player = Maker(LINK, embedded=True)
    assert [*player["menu"]] == ["1  One", "2  Two", "Play the full game"]
    player.choose("1")
    player.clear()
    event, detail = player.reports[-1]
    so_far = {"number": 1, "levels": 2, "cleared": 1, "seconds": detail["seconds"]}
    assert (event, detail["pack"]) == ("clear", so_far)
    player.choose("All levels")
    assert (player["pack"]["cleared"], player.shelf) == (1, {})


def test_a_maker_tries_a_pack_and_comes_back_to_it_and_a_backup_holds_it():
    maker = Maker()
    maker.send(Pasted(LINK))
    maker.step(2)
    maker.choose("Remix it")
    maker.push("Play")
    maker.reach("pack")
    maker.choose("Back to the editor")
    assert (maker["pack"]["levels"], len(maker.drafts())) == (["One", "Two"], 2)
    other = Maker("")
    campaign = maker.state.__self__.profile.campaign
    other.send(FileOpened("backup.json", backed_up(Profile(maker.storage, campaign))))
    other.step()
    assert pack_drafts(other.storage) == pack_drafts(maker.storage) != {}


def test_a_damaged_pack_is_refused_by_name():
    player = Maker(LINK[:100])
    assert player["message"].startswith("the pack's link is damaged")


MAP = FileOpened("cave.tmx", maps.TMX_WITH_TILESET.encode())
TILESET, ART = FileOpened("cave.tsx", maps.TSX.encode()), FileOpened("art.png", maps.png_map())


def dropped(*drops, at=""):
    maker = Maker(at)
    for files in drops:
        maker.send(*files)
        maker.step(2)
    return maker


@pytest.mark.parametrize(
    "drops",
    [[[ART, TILESET, MAP]], [[TILESET, ART], [MAP]], [[MAP], [TILESET]]],
    ids=["together", "tileset first", "map first"],
)
def test_a_tiled_map_opens_as_a_draft_with_its_tileset(drops):
    maker = dropped(*drops)
    assert (maker["screen"], maker["title"]) == ("edit", "cave")
    assert tile_map(maker.drafts()[0])[3, 3] == Tile.LAVA
    assert not maker.warnings_shown()


def test_a_map_without_its_tileset_opens_and_asks_for_it():
    maker = dropped([MAP], at="edit")
    assert maker["title"] == "cave"
    assert "did not come with it" in maker.warnings_shown()
    assert any("Cave.tsx" in getattr(item, "text", "") for item in maker.dialog.items)


def test_a_png_opens_as_a_draft_and_several_as_a_pack():
    assert dropped([ART]).things("trinket") == [Trinket(4, 3)]
    files = [replace(ART, name=f"floor{number}.png") for number in (10, 2)]
    assert dropped(files)["pack"]["levels"] == ["floor2", "floor10"]


def test_an_ldtk_project_of_several_levels_opens_as_a_pack():
    maker = dropped([FileOpened("tower.ldtk", maps.TWO_HALLS)])
    assert (maker["pack"]["title"], maker["title"]) == ("tower", "East hall")
    assert maker["pack"]["levels"] == ["East hall", "West hall"]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (replace(ART, data=ART.data[:50]), "art.png: the PNG is damaged"),
        (FileOpened("a.json", json.dumps({"ogmoVersion": "3", "layers": []}).encode()), "Ogmo"),
    ],
)
def test_a_map_that_does_not_open_leaves_the_player_where_they_were(file, words):
    maker = dropped([file])
    assert words in maker["message"]
    maker.choose("OK")
    assert (maker["screen"], maker.drafts()) == ("title", [])
