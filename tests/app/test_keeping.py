"""What the player has earned is stored, and is what comes back."""

import shutil

import msgspec
import pytest

from game import paths
from game.app.catalogue import Catalogue
from game.formats import link
from game.formats.campaign import load_stage
from game.formats.reader import write_stage
from game.host.events import FileOpened, StorageChanged
from game.saves.codec import encode
from game.saves.model import Progress, Save
from game.things.pickups.spec import Intel
from game.things.scenery.spec import Decal, Sign
from tests.app.test_gestures import save_with, under_way
from tests.app.test_saves import after_clearing, importing
from tests.support.player import MEMO, Player, corridor
from tests.support.scripted_host import MemoryShelf

REVEAL = "It was people all along."
SHIPPED = paths.LEVELS

pytestmark = pytest.mark.usefixtures("levels")


@pytest.fixture
def closing_scene(levels):
    campaign = msgspec.json.decode((levels / "campaign.json").read_bytes())
    campaign["zones"][0]["exploits"][0]["debriefing"] = [{"text": REVEAL}]
    (levels / "campaign.json").write_bytes(msgspec.json.encode(campaign))


def held(shelf):
    catalogue = Catalogue(paths.LEVELS)
    return [text for _, text in catalogue.found(Player(shelf=shelf).saved()) if text]


def reversed_things(stage):
    return write_stage(msgspec.structs.replace(stage, things=stage.things[::-1]))


@pytest.mark.usefixtures("closing_scene")
@pytest.mark.parametrize("way", ["retry", "reload", "reload in the scene"])
def test_a_closing_scene_is_owed_until_it_is_seen_and_can_be_seen_again(way):
    player = after_clearing()
    if way == "retry":
        player.choose("Retry")
        player.tap("Escape")
        player.choose("Back to the lift")
    else:
        player.choose(*["Next"] * (way != "reload"))
        player = Player(shelf=player.shelf)
        player.choose("Continue")
    assert player["message"] == REVEAL
    player.tap("Escape")
    later = Player(shelf=player.shelf)
    later.choose("Continue")
    assert later["screen"] == "lift"
    later.tap("Escape")
    later.choose("Scenes", "a Closing scene")
    assert later["message"] == REVEAL


@pytest.mark.parametrize("told", [True, False])
def test_a_slot_erased_in_one_tab_stays_erased_and_the_other_tabs_play_comes_back_with_it(told):
    playing = Player("play=b", shelf=MemoryShelf(slot1=encode(save_with("a"))))
    playing.hold("ArrowRight", 20)
    Player(shelf=playing.shelf).choose("Saves", "Slot 1", "Erase", "Erase it")
    playing.send(*[StorageChanged("slot1")] * told)
    playing.look_away()
    playing.step()
    assert (playing.saved().exploits, playing["screen"]) == ({}, "title")
    playing.choose("Saves", "Bring back")
    assert playing.saved().exploits["b"].attempt


def test_an_address_beyond_the_story_leaves_the_slot_alone_and_still_resumes():
    player = under_way("play=d")
    again = Player("play=d", shelf=player.shelf)
    assert again["hash"] == player["hash"]
    again.clear()
    again.choose("Quit to title")
    assert (again["focus"], "slot1" in again.shelf) == ("New game", False)
    assert Player("play=d", shelf=player.shelf)["ghosts"] == 1


def test_new_game_is_offered_until_the_first_level_is_played():
    assert list(Player(shelf=under_way("play=b").shelf)["menu"])[:2] == ["New game", "Continue"]


@pytest.mark.parametrize("edited", [MEMO, MEMO.replace("Parking", "Cars"), f"{MEMO} Really."])
def test_reordering_moving_or_correcting_intel_gives_nobody_another_document(levels, edited):
    secret = Intel(0, 0, text="Secret\nNot found yet.")
    (levels / "a.json").write_bytes(write_stage(corridor(secret)))
    shelf = after_clearing().shelf
    things = secret, Intel(8, 3, text=edited)
    (levels / "a.json").write_bytes(write_stage(msgspec.structs.replace(corridor(), things=things)))
    assert held(shelf) == [edited]


def test_numbered_intel_of_the_first_format_is_named_at_the_next_save(levels):
    stage = corridor(Intel(0, 0, text="Secret"))
    (levels / "a.json").write_bytes(write_stage(stage))
    old = Save(1, "test", {"a": Progress(("clear",), (1,))}, "a")
    shelf = under_way("play=b", shelf=MemoryShelf(slot1=encode(old))).shelf
    (levels / "a.json").write_bytes(reversed_things(stage))
    assert held(shelf) == ["Secret"]


def test_a_first_format_save_of_the_campaign_keeps_its_intel_if_a_stage_is_reordered(levels):
    shutil.copytree(SHIPPED, levels, dirs_exist_ok=True)
    (levels / "1-3.json").write_bytes(reversed_things(load_stage("1-3", SHIPPED)))
    old = Save(1, "nullroute", {"1-3": Progress(intel=(0,))}, "1-3")
    assert [text[:15] for text in held(MemoryShelf(slot1=encode(old)))] == ["Incident report"]


def test_a_corrected_sign_or_another_decal_keeps_the_unfinished_attempt(levels):
    (levels / "a.json").write_bytes(write_stage(corridor(Sign(4, 3, text="Teh"), Decal(1, 3))))
    player = under_way()
    polished = corridor(Sign(4, 3, text="The"), Decal(1, 3, art="cat"))
    (levels / "a.json").write_bytes(write_stage(polished))
    later = Player("play=a", shelf=player.shelf)
    assert (later["tick"], later["x"]) == (player["tick"], player["x"])
    later.press("KeyR")
    later.until(lambda: later["tick"] == 0)


def test_a_listed_level_without_a_file_is_named(levels):
    (levels / "b.json").unlink()
    assert Player().heard("campaign.json lists what has no file: b.json")
    assert "b.json" in Player("play=b")["message"]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\x89PNG\r\n\x1a\n\xff", "PNG picture"),
        (b"\xff\xd8\xff\xe0", "JPEG picture"),
        (write_stage(corridor()), "a stage file"),
        (f"https://example.org/#level={link.encode(corridor())}".encode(), "a link"),
    ],
)
def test_what_is_imported_as_a_save_and_is_none_is_named(data, name):
    player = Player()
    importing(player, data)
    assert name in player["message"]


def backup_of(shelf):
    shelf.lasting = False
    player = Player(shelf=shelf)
    player.choose("Back up everything")
    (data,) = player.downloads.values()
    return data


def test_a_backup_is_offered_only_when_there_is_something_to_lose_and_it_could_be_lost():
    shelf = MemoryShelf()
    shelf.lasting = False
    assert "Back up everything" not in Player(shelf=shelf)["menu"]
    player = after_clearing(shelf=shelf)
    assert ("Back up everything" in player["menu"], player.heard("may erase")) == (True, True)
    assert "Back up everything" not in after_clearing()["menu"]


def test_installing_is_offered_where_it_is_possible():
    player = Player()
    player.installable = True
    player.choose("Saves", "Install")
    assert player.dialog.name == "install"


@pytest.mark.parametrize("purpose", ["", "save"])
def test_a_backup_restores_everything_to_an_empty_browser(purpose):
    shelf = under_way().shelf
    shelf |= {"slot3": encode(save_with("ab")), "draft.1f": b"a draft"}
    Player(f"level={link.encode(corridor())}", shelf=shelf).tap("KeyM")
    before, player = Player(shelf=shelf), Player()
    player.send(FileOpened("backup.json", backup_of(shelf), purpose))
    player.step()
    assert all(player.saved(slot).exploits == before.saved(slot).exploits for slot in (1, 3))
    assert (player.shelf["draft.1f"], player["muted"]) == (b"a draft", True)
    player.choose("OK", "Shared levels")
    assert "Corridor" in player["menu"]


def test_restoring_a_backup_replaces_nothing_and_twice_adds_no_more():
    data = backup_of(MemoryShelf({"slot1": encode(save_with("abcd")), "draft.1f": b"old"}))
    here = {f"slot{n}": encode(save_with("abc"[:n])) for n in (1, 2, 3)} | {"draft.1f": b"new"}
    player = Player(shelf=MemoryShelf(here))
    for added in (1, 0):
        importing(player, data)
        assert f"Saves added: {added}. Drafts added: {added}." in player["message"]
    assert here.items() <= player.shelf.items()
    assert b"old" in player.shelf.values()
    player.choose("OK", "Saves", "Bring back")
    assert len(player.saved().exploits) == 4
