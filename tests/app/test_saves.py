from pathlib import Path

import msgspec
import pytest

from game.app.play.banner import Banner
from game.app.play.result import Result, ghost_of
from game.engine.attempt import SavedAttempt
from game.engine.replay import replayed
from game.formats import link
from game.formats.reader import write_stage
from game.formats.run import stage_hash
from game.host.events import AddressChanged, FileOpened
from game.saves.codec import decode, encode
from game.saves.model import MARKS, Best, PlayedLink, PlayedLinks, Progress, Save, Settings
from game.saves.progress import with_clear, with_link
from game.things.pickups.spec import Trinket
from tests.support.player import Player, clearing_run, corridor
from tests.support.scripted_host import MemoryShelf

pytestmark = pytest.mark.usefixtures("levels")

FIXTURES = Path(__file__).parent / "fixtures"


def after_clearing(level="a", **options):
    player = Player(f"play={level}", **options)
    player.clear()
    return player


def importing(player, data, *choices):
    player.send(FileOpened("save.json", data, "save"))
    player.step()
    player.choose(*choices)


def test_continue_resumes_in_the_middle_of_a_level_and_waits_for_the_player():
    player = Player("play=a")
    player.tap("KeyX")
    player.hold("ArrowRight", 30)
    player.look_away()
    later = Player(shelf=player.shelf)
    later.choose("Continue")
    later.step(10, seconds=1)
    assert (later["tick"], later["hash"]) == (player["tick"], player["hash"])
    later.press("ArrowRight")
    later.reach("tally")
    assert later.saved().exploits["a"].attempt == b""


def test_an_attempt_resumed_from_its_address_says_that_it_will_go_on_by_itself(monkeypatch):
    details = []
    monkeypatch.setattr(Banner, "show", lambda _, heading, detail, **__: details.append(detail))
    player = Player("play=a")
    player.hold("ArrowRight", 20)
    player.look_away()
    later = Player("play=a", shelf=player.shelf)
    assert "Get ready" in details[-1]
    later.until(lambda: later["tick"] > player["tick"])


def test_after_continue_rollback_reaches_the_start_and_is_still_marked_on_the_next_visit():
    player = Player("play=a")
    player.hold("ArrowRight", 80)
    player.look_away()
    later = Player(shelf=player.shelf)
    later.choose("Continue")
    assert not later["assisted"]
    later.press("KeyR")
    later.until(lambda: later["tick"] == 0)
    later.look_away()
    assert Player("play=a", shelf=player.shelf)["assisted"]


def test_play_is_saved_as_it_goes_and_from_the_pause_menu():
    player = Player("play=a")
    player.tap("Space")
    player.step(60, seconds=1 / 5)
    assert Player("play=a", shelf=player.shelf)["tick"] > 250
    player.tap("Escape")
    player.choose("Save")
    assert player.heard("Saved to slot 1")
    assert player.shelf.persisted


def test_opening_another_level_keeps_the_one_left_half_done():
    player = Player("play=a")
    player.hold("ArrowRight", 20)
    player.look_away()
    after_clearing("b", shelf=player.shelf)
    assert Player("play=a", shelf=player.shelf)["hash"] == player["hash"]


def test_a_retry_that_nobody_plays_leaves_nothing_to_resume():
    player = after_clearing()
    player.choose("Retry")
    player.step(20)
    player.look_away()
    assert player.saved().exploits["a"].attempt == b""


def test_a_changed_level_restarts_but_keeps_its_marks_and_best_time(levels):
    player = after_clearing()
    player.choose("Retry")
    player.hold("ArrowRight", 20)
    player.look_away()
    before = player.saved().exploits["a"]
    (levels / "a.json").write_bytes(write_stage(corridor(Trinket(9, 1))))
    later = Player(shelf=player.shelf)
    later.choose("Continue")
    assert later.heard("starts over")
    assert (later["tick"] < 5, later["ghosts"]) == (True, 0)
    assert later.saved().exploits["a"] == msgspec.structs.replace(before, attempt=b"")


def test_two_tabs_lose_none_of_each_others_progress():
    shelf = MemoryShelf()
    tabs = Player("play=a", shelf=shelf), Player("play=b", shelf=shelf)
    for tab in tabs:
        tab.clear()
    assert [each.marks[0] for each in tabs[0].saved().exploits.values()] == ["clear", "clear"]


def test_a_saved_ghost_retraces_the_run_exactly():
    track = replayed(corridor(), clearing_run(corridor())).track
    result = Result(len(track), 0, False, (0, 0), (0, 0), 0, 0, bytes(track))
    assert bytes(ghost_of(result.best)) == bytes(track)
    assert ghost_of(Best(1, ghost=b"not a ghost")) is None


def test_the_oldest_links_make_room_for_the_latest():
    history = PlayedLinks(1)
    for number in range(60):
        history = with_link(
            history, PlayedLink(number, "", "", "x" * (99_000 if number > 54 else 1))
        )
    assert [each.stage for each in history.links] == [59, 58, 57, 56, *range(54, 18, -1)]


def test_a_best_time_outlives_its_place_in_the_list():
    history = with_link(PlayedLinks(1), PlayedLink(0, "Old", "", "code", Best(500, ghost=b"boo")))
    history = with_link(history, PlayedLink(99, "Huge", "", "x" * 399_990, Best(7)))
    assert [(each.code, each.best.ticks) for each in history.links] == [("", 7), ("code", 500)]
    for number in range(1, 50):
        history = with_link(history, PlayedLink(number, "", "", "code"))
    again = with_link(history, PlayedLink(0, "Old", "", "code", Best(900)))
    assert again.links[0] == PlayedLink(0, "Old", "", "code", Best(500))


def test_a_worse_or_assisted_run_takes_nothing_away():
    save = with_clear(Save(1, "test"), "a", Best(500), ["clear", "par"], 0)
    for best in (Best(900), Best(100, assisted=True)):
        save = with_clear(save, "a", best, ["clear", "unseen"], 1)
    assert (save.exploits["a"].best, save.exploits["a"].marks) == (
        Best(500),
        ("clear", "unseen", "par"),
    )


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b'{"version":1,"campaign":"te', b"[]"])
def test_a_damaged_save_is_reported_and_kept_aside_and_the_last_good_one_offered(damage):
    shelf = after_clearing().shelf
    good, shelf["slot1"] = shelf["slot1"], damage
    player = Player(shelf=shelf)
    assert "Slot 1 is damaged" in player["message"]
    assert shelf["slot1"] == damage
    player.choose("Restore")
    assert (player["focus"], shelf["slot1"]) == ("Continue", good)
    player.choose("Saves", "Download damaged")
    assert list(player.downloads.values()) == [damage]


def test_one_changed_digit_is_damage_and_the_last_good_save_cannot_be_thrown_away():
    shelf = after_clearing().shelf
    shelf["slot1"] = shelf["slot1"].replace(b'"ticks":', b'"ticks":1')
    assert list(Player(shelf=shelf)["menu"]) == ["Restore the last good save", "Decide later"]


def test_a_damaged_save_whose_spare_is_from_a_newer_release_is_left_untouched():
    stored = {"slot1": b'{"vers', "slot1.good": b'{"version":99}'}
    player = Player("play=a", shelf=MemoryShelf(stored))
    assert "newer release" in player["message"]
    player.tap("Enter")
    player.clear()
    assert player.shelf == stored


def test_a_tab_whose_storage_was_full_adds_to_what_another_saved_meanwhile(monkeypatch):
    def full(*_):
        raise OSError("the disk is full")

    tab = Player("play=a")
    with monkeypatch.context() as patch:
        patch.setattr(MemoryShelf, "write", full)
        tab.clear()
    after_clearing("b", shelf=tab.shelf)
    tab.choose("Retry")
    tab.hold("ArrowRight", 5)
    tab.look_away()
    assert [tab.saved().exploits[level].marks[0] for level in "ab"] == ["clear", "clear"]


def test_progress_stays_on_show_when_storage_is_blocked_in_mid_visit_and_is_saved_after():
    player = after_clearing()
    player.choose("Next level")
    player.shelf.broken = True
    player.clear()
    player.choose("Back to the lift")
    assert set(player["doors"]) == {"a", "b", "c", "d"}
    player.shelf.broken = False
    player.send(AddressChanged("play=c"))
    player.step()
    player.clear()
    assert set(player.saved().exploits) == {"a", "b", "c"}


def test_what_is_played_before_deciding_on_a_damaged_save_is_added_to_the_restored_one():
    shelf = after_clearing().shelf
    shelf["slot1"] = b"{"
    player = Player("play=b", shelf=shelf)
    player.choose("Decide later")
    player.clear()
    assert shelf["slot1"] == b"{"
    player.choose("Back to the lift")
    player.tap("Escape")
    player.choose("Title", "Saves", "Slot 1", "Restore")
    assert set(player.saved().exploits) == {"a", "b"}


def test_a_save_from_a_newer_release_is_left_untouched():
    newer = b'{"version":99,"campaign":"test","hats":3}'
    player = Player("play=a", shelf=MemoryShelf(slot1=newer))
    assert "newer release" in player["message"]
    player.tap("Enter")
    player.clear()
    assert player.shelf == {"slot1": newer}


def test_damaged_settings_are_kept_aside_and_the_last_good_ones_return():
    player = Player()
    player.tap("KeyM")
    player.shelf["settings"] = b"oops"
    later = Player(shelf=player.shelf)
    assert (later["muted"], later.heard("kept aside")) == (True, True)
    assert b"oops" in player.shelf.values()


def test_when_storage_fails_play_goes_on_with_a_notice():
    shelf = MemoryShelf()
    shelf.broken = True
    player = after_clearing(shelf=shelf)
    player.choose("Back to the lift")
    assert player.heard("Nothing is being saved")
    assert set(player["doors"]) == {"a", "b", "c"}


def test_slots_are_separate_and_erasing_one_asks_first():
    player = Player(shelf=after_clearing().shelf)
    player.choose("Saves", "Slot 2", "Use this slot")
    after_clearing("b", shelf=player.shelf)
    player.choose("Slot 1", "Erase", "Keep it")
    assert set(player.saved(1).exploits) == {"a"}
    player.choose("Slot 1", "Erase", "Erase it")
    assert (set(player.saved(1).exploits), set(player.saved(2).exploits)) == (set(), {"b"})


def test_an_exported_save_imports_elsewhere_even_after_an_editor_has_saved_it():
    player = Player(shelf=after_clearing().shelf)
    player.choose("Saves", "Slot 1", "Export")
    edited = b"\xef\xbb\xbf" + player.downloads["test-slot1.json"].replace(b"\n", b"\r\n")
    elsewhere = Player()
    importing(elsewhere, edited, "Slot 3")
    assert elsewhere.saved(3) == player.saved(1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a save"),
        (b'{"version":99,"campaign":"test"}', "newer release"),
        (encode(Save(1, "other")), "another campaign"),
        (encode(Save(1, "test", last="a")).replace(b'"a"', b'"b"'), "checksum"),
    ],
)
def test_a_file_that_cannot_be_imported_says_why(data, cause):
    player = Player()
    importing(player, data)
    assert (cause in player["message"], player.shelf) == (True, {})


def test_importing_over_progress_asks_first():
    player = after_clearing()
    before = player.saved()
    importing(player, encode(Save(1, "test")), "Slot 1", "Keep it")
    assert player.saved() == before


def test_a_save_of_the_first_format_is_read_whole_and_continued():
    data = (FIXTURES / "save-1.json").read_bytes()
    save = decode(data, Save)
    ghost, attempt = save.exploits["a"].best.ghost, save.exploits["b"].attempt
    levels = {
        "a": Progress(MARKS, (0,), Best(69, ghost=ghost), deaths=2),
        "b": Progress(briefed=True, attempt=attempt),
    }
    assert save == Save(1, "test", levels, "b", ("Bad",))
    track = ghost_of(save.exploits["a"].best)
    assert (len(track), track[0].x, track[69].x > 150) == (70, 40, True)
    unfinished = msgspec.msgpack.decode(attempt, type=SavedAttempt)
    assert (unfinished.present.stage, unfinished.elapsed) == (stage_hash(corridor()), 21)
    player = Player(shelf=MemoryShelf(slot1=data))
    player.choose("Continue")
    assert (player["screen"], player["level"]) == ("play", "b")


def test_settings_of_the_first_format_are_read_whole():
    bindings = {"hack": ("KeyK", "PadX")}
    expected = Settings(1, 2, 10, 20, True, 50, True, True, False, True, False, bindings)
    assert decode((FIXTURES / "settings-1.json").read_bytes(), Settings) == expected


def test_played_links_of_the_first_format_are_read_whole():
    gift, old = decode((FIXTURES / "links-1.json").read_bytes(), PlayedLinks).links
    stage = link.decode(gift.code).stage
    assert (stage, gift.stage) == (corridor(title="Gift"), stage_hash(stage))
    assert (gift.title, gift.best.ticks, len(ghost_of(gift.best))) == ("Gift", 69, 70)
    assert gift.run.stretches == ((1, 0, 0), (1, 0, 1), (67, 2, 0))
    assert old == PlayedLink(7, best=Best(900, assisted=True))
