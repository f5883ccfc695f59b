import random
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.editor.model import sources
from game.editor.model.drafts import library
from game.engine.replay import replayed
from game.formats import link
from game.formats.reader import read_stage, write_stage
from game.formats.tilemap import Tile, tile_map
from game.host.dialog import Copyable, Download
from game.host.events import CONTROL, AddressChanged, FileOpened, Pasted
from game.rulesets import NEWEST
from game.things.logic.spec import Terminal
from game.things.scenery.spec import Sign
from tests.support.editing import FIRST_FORMAT, FillingShelf, drawn
from tests.support.maker import Maker
from tests.support.player import clearing_run, corridor
from tests.support.scripted_host import MemoryShelf


def test_a_draft_saves_itself_and_is_there_on_the_next_visit(maker):
    maker.rest()
    assert maker.drafts() == []
    maker.drag((5, 9))
    maker.rest()
    assert Maker(shelf=maker.shelf).level.stage() == maker.level.stage() == maker.drafts()[0]
    assert maker.shelf.persisted


@pytest.mark.parametrize("first", ["", "play", "level", "parts"])
def test_closing_the_tab_straight_after_an_edit_loses_nothing(maker, first):
    maker.drag((5, 9))
    maker.push(*filter(None, [first]))
    maker.look_away()
    assert Maker(shelf=maker.shelf).level.tile(5, 9) == Tile.GROUND


def test_a_draft_of_the_first_format_opens_with_its_clear():
    maker = Maker(shelf=MemoryShelf({"draft.1": FIRST_FORMAT}))
    stage = maker.level.stage()
    assert stage == read_stage(Path(__file__).with_name("draft-1-stage.json").read_bytes())
    assert maker.checked()
    assert maker.editor.autosave.prover.proof.stretches == ((1, 0, 1), (427, 2, 0))
    maker.rest()
    assert maker.shelf["draft.1"] == FIRST_FORMAT


@pytest.mark.parametrize(
    "data",
    [
        b"\xff{",
        FIRST_FORMAT.replace(b'"version":1', b'"version":2'),
        FIRST_FORMAT.replace(b'"stage":"eA', b'"stage":"AA'),
    ],
    ids=["damaged", "newer", "damaged inside"],
)
def test_a_draft_that_cannot_be_read_is_left_alone_and_can_be_downloaded(data):
    maker = drawn(MemoryShelf({"draft.1": data}))
    maker.push("library")
    keys = [entry.key for entry in library(maker.storage)]
    maker.push(f"Draft {keys.index('draft.1') + 1}")
    maker.choose("Download")
    assert maker.shelf["draft.1"] == maker.downloads["draft.1.json"] == data


def test_two_tabs_on_one_draft_both_keep_their_work():
    one = drawn()
    other = drawn(one.shelf, (7, 9))
    one.drag((9, 9))
    one.rest()
    assert one.heard("Another tab")
    assert one.drafts() == [one.level.stage(), other.level.stage()]


def test_a_full_storage_is_shown_until_a_save_works_and_the_file_is_offered():
    maker = drawn(FillingShelf())
    maker.shelf.full = True
    maker.drag((7, 9))
    maker.rest()
    assert (maker["saved"], maker.heard("Nothing is being saved")) == (False, True)
    maker.push("library", "New level", "library", "Draft 1", "download")
    assert read_stage(maker.downloads["untitled.json"]) == maker.level.stage()
    maker.shelf.full = False
    maker.look_away()
    maker.step()
    assert (maker["saved"], "download" in maker["buttons"]) == (True, False)
    assert Maker(shelf=maker.shelf).level.tile(7, 9) == Tile.GROUND


def test_a_save_that_failed_does_not_later_overwrite_another_tab():
    one = drawn(FillingShelf())
    one.shelf.full = True
    one.drag((7, 9))
    one.rest()
    one.shelf.full = False
    other = drawn(one.shelf, (9, 9))
    one.look_away()
    one.step(40, 0.1)  # retries make no more versions
    assert one.drafts() == one.reloaded().drafts() == [one.level.stage(), other.level.stage()]


@pytest.mark.parametrize("other_tab", [False, True])
def test_a_draft_left_only_in_memory_is_saved_when_reopened_but_over_nobody(other_tab):
    one = drawn(FillingShelf())
    one.shelf.full = True
    one.drag((7, 9))
    one.send(AddressChanged(""))
    one.step()
    one.shelf.full = False
    theirs = [drawn(one.shelf, (9, 9)).level.stage()] if other_tab else []
    one.choose("Make a level")
    one.look_away()
    assert tile_map(one.level.stage())[9, 7] == Tile.GROUND
    assert Maker(shelf=one.shelf).drafts() == [one.level.stage(), *theirs]


def test_opening_and_remixing_a_link_never_overwrites_a_draft(maker):
    maker.drag((5, 9))
    mine = maker.level.stage()
    maker.send(AddressChanged(f"level={link.encode(corridor())}"))
    maker.step(3)
    maker.tap("Escape")
    maker.choose("Remix")
    assert (maker["screen"], maker.fragment[:4], maker["title"]) == ("edit", "edit", "Corridor")
    maker.drag((8, 1))
    maker.rest()
    assert maker.drafts() == [maker.level.stage(), mine]
    maker.push("share")
    assert maker.item("Title").value == "Corridor"


def test_a_campaign_level_can_be_remixed():
    maker = Maker("play=1-1")
    title = maker["title"]
    maker.tap("Escape")
    maker.choose("Remix")
    assert (maker["screen"], maker["title"]) == ("edit", title)


def test_a_pasted_link_asks_first_unless_something_was_just_copied_here(maker):
    pasted = Pasted(link.share_url(maker.share_address, corridor()))
    maker.drag((12, 16))
    maker.tap("KeyC", CONTROL)
    maker.send(pasted)
    maker.tap("KeyV", CONTROL)
    assert len(maker.things("terminal")) == 2
    maker.look_away()
    maker.send(Pasted(link.share_url(maker.share_address, corridor(par=60))))
    maker.tap("KeyV", CONTROL)
    maker.choose("Remix")
    assert maker["title"] == "Corridor"
    assert [len(draft.things) for draft in maker.drafts()] == [3, 7]


def test_a_dropped_file_with_a_dangling_link_opens_to_be_mended(maker):
    maker.drop(corridor(Terminal(4, 3, links=("gat",))))
    assert 'links to "gat"' in maker["warnings"][0]
    maker.push("share")
    assert 'did you mean "gate"' in maker.warnings_shown()
    maker.answer("")
    maker.push("warning", "settings", "Cut gat")
    assert maker.things("terminal")[1].links == ()


def test_a_dropped_file_that_is_no_level_says_why_and_changes_nothing(maker):
    maker.send(FileOpened("level.json", write_stage(corridor()).replace(b"title", b"titel")))
    maker.step(2)
    assert "titel" in maker["message"]
    maker.choose("OK")
    assert (maker["screen"], maker["title"]) == ("edit", "Untitled")


def test_the_library_opens_an_example_and_deletes_only_when_confirmed():
    maker = drawn()
    maker.push("library", "Examples", "Power and keys")
    assert maker.level.stage() == sources.example("4-power")
    maker.push("library", "Delete 1")
    maker.choose("Keep")
    assert len(maker.drafts()) == 1
    maker.push("Delete 1")
    maker.choose("Delete")
    assert maker.drafts() == []


def test_deleting_the_open_draft_does_not_bring_it_back():
    maker = drawn()
    maker.push("library", "Delete 1")
    maker.choose("Delete")
    maker.rest()
    assert (maker["screen"], maker.drafts(), maker.level.tile(5, 9)) == ("edit", [], Tile.EMPTY)


def test_a_cleared_level_is_named_and_shared_with_its_run(maker):
    maker.clear_it()
    maker.push("share")
    maker.answer("share", Title=" Noodle Run ", Author="Zoë")
    shared = maker.item("Link")
    stage, run, _ = link.decode(shared.text)
    assert (stage, stage.title) == (maker.level.stage(), "Noodle Run")
    assert replayed(stage, run).cleared
    assert (shared.label, shared.share) == (f"Link: {len(shared.text)} characters", True)
    assert maker.warnings_shown() == ""
    assert maker.item("Picture card").filename == "noodle-run.png"
    maker.answer("qr")
    assert maker.item("QR code").width % 4 == 1
    maker.answer("back")
    maker.answer("embed")
    assert maker.item("Embed code").text == (
        '<script src="https://example.org/game/embed.js"></script>\n'
        f'<null-route level="{shared.text.partition("=")[2]}"></null-route>'
    )


def test_a_link_too_long_for_a_chat_says_so_and_offers_the_file(maker):
    letters = "".join(random.Random(1).choices([*map(chr, range(0x4E00, 0x9000))], k=2000))
    maker.drop(corridor(Sign(4, 3, text=letters))).push("share")
    assert "2,000 characters" in maker.warnings_shown()
    assert read_stage(maker.item("Download").data) == maker.level.stage()
    maker.answer("qr")
    assert "more than a QR code can hold" in maker.warnings_shown()


@pytest.mark.parametrize("address", ["http://localhost:8000/", ""])
def test_an_address_that_others_cannot_reach_offers_the_code_and_the_file(maker, address):
    maker.share_address = address
    maker.drop(corridor()).push("share")
    _, code, file, *_ = maker.dialog.items
    assert "Send the code or the file" in maker.warnings_shown()
    assert (type(code), type(file), code.text.isalnum()) == (Copyable, Download, True)
    assert link.decode(code.text).stage == read_stage(file.data)


def test_the_tally_of_a_played_link_sends_back_a_challenge():
    stage = replace(corridor(), title="<b>Corridor</b>")
    slow = replace(clearing_run(stage), stretches=((60, 0, 0), *clearing_run(stage).stretches))
    player = Maker(f"level={link.encode(stage, slow)}")
    player.clear()
    player.choose("Send a challenge")
    back, run, _ = link.decode(player.item("Link").text)
    assert (back, replayed(back, run).cleared) == (stage, True)
    assert run != slow
    assert player.item("Download").filename == "b-corridor-b.json"
    assert b"<b>" not in msgspec.json.encode(player.item("Link"))


def test_a_new_level_has_the_newest_rules_and_an_old_one_only_when_asked(maker):
    assert maker.level.header.version == NEWEST
    maker.drop(replace(maker.level.stage(), version=1)).clear_it()
    maker.rest()
    assert (maker.checked(), maker.reloaded().level.header.version) == (True, 1)
    maker.push("level")
    for _ in range(30):  # to the last row, below the fold
        maker.tap("ArrowDown")
    maker.push("Update")
    assert "Update" not in maker["buttons"]
    maker.push("close")
    assert (maker.checked(), maker.editor.autosave.prover.proof.rules) == (True, NEWEST)
    maker.tap("KeyZ", CONTROL)
    assert (maker.checked(), maker.level.header.version) == (True, 1)
