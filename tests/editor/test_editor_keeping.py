"""What the screen calls a draft is stored, comes back, and bears its maker's name and run."""

import pytest
from msgspec.structs import replace

from game.editor.model import placing
from game.editor.model.drafts import library
from game.engine.replay import replayed
from game.formats import link
from game.formats.link import share_url
from game.formats.reader import read_level, write_stage
from game.formats.run import RIGHT, Run, is_current
from game.formats.tilemap import Tile
from game.host.events import CONTROL, AddressChanged, FileOpened, Pasted, StorageChanged
from game.things.doors.spec import Door
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Decal, Sign
from tests.support.editing import FIRST_FORMAT, FillingShelf, drawn
from tests.support.maker import Maker
from tests.support.player import clearing_run, corridor
from tests.support.scripted_host import MemoryShelf

THEIRS = corridor(author="Original Author")


def remixing(stage=THEIRS, run=None):
    maker = Maker(f"level={link.encode(stage, run)}")
    maker.step(3)
    maker.tap("Escape")
    maker.choose("Remix")
    maker.hesitate()
    return maker


def change(maker, edit):
    maker.editor.bench.edit(edit)
    maker.step()


def shared(maker):
    maker.until(lambda: maker.dialog)
    return link.decode(maker.item("Link").text)


# Storing


def test_a_dropped_file_and_a_remix_are_stored_before_any_edit(maker):
    assert maker.drop(THEIRS).reloaded().level.stage().things == THEIRS.things
    assert remixing().reloaded()["title"] == "Corridor"


@pytest.mark.parametrize("bad", [FileOpened("x.json", b"{"), AddressChanged("level=AAAAAAAAAAAA")])
def test_an_edit_just_before_an_error_box_is_stored(maker, bad):
    maker.drag((5, 9))
    maker.send(bad)
    maker.rest()
    assert maker["screen"] == "question"
    assert Maker(shelf=maker.shelf).level.tile(5, 9) == Tile.GROUND


def test_an_unsaved_draft_is_warned_of_from_another_and_written_once_there_is_room():
    maker = drawn(FillingShelf())
    maker.shelf.full = True
    maker.drag((7, 9))
    stage = maker.level.stage()
    maker.push("library", "New level", "download")
    assert read_level(maker.downloads["untitled.json"]).stage == stage
    maker.push("library", "Quit")
    maker.choose("Back")
    maker.push("close")
    maker.shelf.full = False
    maker.rest()
    assert "download" not in maker["buttons"]
    assert Maker(shelf=maker.shelf).drafts() == [stage]


def test_a_reload_returns_to_what_each_tab_had_open():
    one = drawn().drop(THEIRS)
    one.push("library", "Draft 2")
    assert Maker(shelf=one.shelf)["title"] == "Untitled"
    other = Maker(shelf=one.shelf)
    other.push("library", "Examples", "Power and keys")
    assert (other.reloaded()["title"], one.reloaded()["title"]) == ("Power and keys", "Untitled")


def test_narrowing_a_level_says_what_it_removed_and_undo_brings_it_back(maker):
    before = maker.level.stage()
    maker.push("level", "Width")
    maker.answer("set", value="14")
    lost = len(before.things) - maker["things"]
    assert maker.heard(f"{lost} things outside the level were removed")
    maker.push("close", "undo")
    assert maker.level.stage() == before


def test_drafts_are_duplicated_and_renamed_in_the_library_and_namesakes_look_different():
    maker = drawn()
    maker.push("library", "Duplicate 1")
    maker.rest()
    first, second = (
        key for key in maker.state.__self__.top.keypad.keys if key.name.startswith("Draft ")
    )
    assert [key.face.args[-1][1][:9] for key in (first, second)] == ["Version 2", "Version 1"]
    assert maker.drafts() == [maker.level.stage()] * 2
    for button, title in ("Rename 1", "The copy"), ("Rename 2", "The open one"):
        maker.push(button)
        maker.answer("set", value=title)
    assert maker["title"] == "The open one"
    assert [one.title for one in maker.reloaded().drafts()] == ["The open one", "The copy"]


def test_the_library_backs_up_drafts_for_another_browser():
    maker, other = drawn(), Maker()
    maker.push("library", "Back up all")
    other.send(FileOpened(*maker.downloads.popitem()))
    other.step(2)
    assert other.drafts() == [maker.level.stage()]


# Names


def test_a_new_level_is_credited_to_the_maker_and_not_to_whoever_was_remixed():
    maker = remixing()
    maker.drag((8, 1))
    maker.push("library", "New level")
    assert maker.level.header.author == ""
    maker.push("level", "Author")
    maker.answer("set", value="Me")
    maker.drop(THEIRS).push("library", "New level")
    assert maker.level.header.author == "Me"


@pytest.mark.parametrize("title", ["Corridor", "Retitled"])
def test_a_reloaded_remix_asks_for_names_before_it_is_shared_or_downloaded(title):
    maker = remixing()
    maker.drag((8, 1))
    change(maker, lambda: maker.level.describe(replace(maker.level.header, title=title)))
    maker.rest()
    maker = maker.reloaded()
    maker.tap("KeyS", CONTROL)
    assert (maker.item("Author").value, maker.downloads) == ("", {})
    maker.answer("")
    maker.push("share")
    maker.answer("share", Author="Me")
    assert (shared(maker).stage.title, shared(maker).stage.author) == (title, "Me")
    maker.answer("")
    maker.rest()
    again = maker.reloaded()
    again.push("share")
    assert shared(again).stage.author == "Me"
    maker.push("undo", "share")
    assert maker.item("Author").value == "Me"


def test_a_draft_of_the_first_release_has_its_names_confirmed_once():
    maker = Maker(shelf=MemoryShelf({"draft.1": FIRST_FORMAT}))
    stage = maker.level.stage()
    maker.push("share")
    maker.answer("share")
    assert shared(maker).stage == stage
    maker.rest()
    maker = maker.reloaded()
    maker.push("share")
    assert shared(maker).stage == stage


@pytest.mark.parametrize("blank", ["", "  ", "\u200b"])
def test_a_blank_title_is_refused(maker, blank):
    maker.push("share")
    maker.answer("share", Title=blank)
    assert "needs a title" in maker.warnings_shown()
    maker.answer("")
    maker.push("level", "Title")
    maker.answer("set", value=blank)
    assert ("needs a title" in maker.warnings_shown(), maker["title"]) == (True, "Untitled")


# Runs


def test_the_run_outlasts_every_edit_that_it_still_clears(maker):
    plain = corridor()
    stage = replace(plain, things=(Decal(1, 1), Sign(2, 1, text="Helo"), *plain.things))
    run = Run(1, 0, ((1, 0, 3), (300, RIGHT, 0)))
    level = maker.drop(stage, run).level
    for edit in (
        lambda: level.describe(replace(level.header, title="Mine")),
        level.undo,
        lambda: level.describe(replace(level.header, music="boss")),
        lambda: level.put(3, Sign(2, 1, text="Hello")),
        lambda: level.put(2, Decal(1, 1, art="cat")),
        lambda: placing.remove(level, [2]),  # which moves the terminal up a row
        level.undo,
        lambda: placing.remove(level, [2, 3]),
    ):
        change(maker, edit)
        assert maker.checked()
    maker.rest()
    maker = maker.reloaded()
    maker.push("share")
    maker.answer("share")
    stage, run, _ = shared(maker)
    assert replayed(stage, run).cleared
    assert is_current(run, stage)
    assert run.ticks == replayed(stage, run).world.status.tick


def test_an_edit_that_stops_the_run_says_so_and_the_next_can_mend_it(maker):
    level = maker.drop(THEIRS, clearing_run(THEIRS)).level
    assert maker.checked()
    change(maker, lambda: level.add(Door(8, 3, height=4)))
    assert not maker["proven"]
    assert (maker.checked(), maker.heard("run does not clear")) == (False, True)
    maker.push("share")
    maker.answer("share")
    assert shared(maker).run is None
    maker.answer("")
    change(maker, lambda: placing.remove(level, [max(level.things)]))
    assert maker.checked()


def test_undo_brings_back_the_run_of_before_a_newer_clear(maker):
    level = maker.drop(THEIRS, clearing_run(THEIRS)).level
    change(maker, lambda: placing.remove(level, [2, 3]))
    change(maker, lambda: level.add(Trinket(1, 1)))
    maker.editor.autosave.prover.accept(Run(1, 0, ((1, RIGHT, 0),)))
    change(maker, level.undo)
    change(maker, level.undo)
    assert maker.checked()


def test_a_stored_run_is_proven_only_by_replaying_it(maker):
    maker.drop(THEIRS, Run(1, 0, ((30, RIGHT, 0),)))
    assert library(maker.storage)[0].envelope.proof
    again = maker.reloaded()
    assert (again["proven"], again.checked()) == (False, False)


def test_the_run_goes_into_a_remix_and_out_in_every_file():
    maker = remixing(run=clearing_run(THEIRS))
    maker.tap("KeyS", CONTROL)
    maker.push("share")
    maker.until(lambda: maker.dialog)
    for data in maker.downloads["corridor.json"], maker.item("Download").data:
        other = Maker()
        other.send(FileOpened("corridor.json", data))
        assert other.checked()


def test_a_file_with_a_dangling_link_keeps_its_run_too(maker):
    assert maker.drop(corridor(Terminal(1, 1, links=("gone",))), clearing_run(THEIRS)).checked()


# Pastes and drops


@pytest.mark.parametrize("over", ["play", "paused", "question", "form"])
def test_a_drop_is_taken_whatever_covers_the_editor(maker, over):
    maker.drag((5, 9))
    mine = maker.level.stage()
    maker.push({"form": "level"}.get(over, "play"))
    if over == "paused":
        maker.tap("Escape")
    if over == "question":
        maker.send(FileOpened("photo.jpg", b"\xff\xd8\xff\xe0"))
        maker.step(2)
        assert "JPEG" in maker["message"]
    assert maker["screen"] == over
    maker.drop(THEIRS)
    assert (maker["screen"], maker["title"], maker.drafts()[1]) == ("edit", "Corridor", mine)


@pytest.mark.parametrize(
    "text",
    [
        f"try this: {link.encode(THEIRS)} have fun",
        write_stage(corridor(Sign(1, 1, text="see #play=1-1"))).decode(),
    ],
    ids=["a code amid words", "a stage that mentions a link"],
)
def test_the_editor_reads_a_paste_as_the_rest_of_the_game_does(maker, text):
    maker.send(Pasted(text))
    maker.step(2)
    maker.choose("Remix")
    assert maker["title"] == "Corridor"


def test_ctrl_v_goes_on_pasting_parts_after_a_window_switch(maker):
    def paste(text):
        maker.look_away()
        maker.send(Pasted(text))
        maker.tap("KeyV", CONTROL)

    maker.push("share")
    maker.answer("share", Title="Mine")
    own = maker.item("Link").text
    maker.answer("")
    maker.drag((12, 16))
    maker.tap("KeyC", CONTROL)
    paste(own)
    paste("a shopping list")
    paste(link.encode(THEIRS))
    maker.choose("Paste the parts")
    paste(link.encode(THEIRS))
    assert (maker["screen"], len(maker.things("terminal"))) == ("edit", 5)


def test_every_way_out_tells_of_a_draft_that_is_not_stored(maker):
    maker.shelf.broken = True
    maker.drag((8, 12))
    maker.send(Pasted(share_url("", corridor())))
    maker.step(2)
    assert "not storing a draft" in maker["message"]
    maker.choose("Play it")
    assert "Download it" in maker["menu"]
    maker.send(AddressChanged("play=1-1"))
    maker.step(2)
    assert maker.heard("will go with this page")


def test_an_open_draft_outlasts_its_deletion_in_another_tab(maker):
    maker.drag((8, 12))
    maker.rest()
    (entry,) = library(maker.storage)
    maker.shelf.remove(entry.key)
    maker.send(StorageChanged(entry.key))
    maker.rest()
    assert maker.reloaded().drafts() == [maker.level.stage()]


def test_a_double_click_duplicates_a_draft_once(maker):
    maker.drop(corridor()).push("library")
    maker.hesitate()
    for at in [maker["buttons"]["Duplicate 1"]] * 2:
        maker.trace(at)
    assert len(maker.drafts()) == 2
