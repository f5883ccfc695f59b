"""No single gesture destroys progress, and what is destroyed can be brought back."""

from itertools import count

import pytest

from game.formats import link
from game.host.events import ALT, CONTROL, AddressChanged, Button, FileOpened, Pointer
from game.host.protocol import WIDE
from game.saves.codec import encode
from game.saves.model import Progress, Save
from tests.support.player import UPRIGHT, Player, corridor
from tests.support.scripted_host import MemoryShelf

pytestmark = pytest.mark.usefixtures("levels")

SIZES = pytest.mark.parametrize("size", [WIDE, UPRIGHT])


def save_with(levels):
    return Save(1, "test", {level: Progress(("clear",)) for level in levels}, levels[-1])


def double_click(player, label, touch=False):
    player.hesitate()
    x, y = player["menu"][label]
    player.click(x, y, touch)
    player.step(2, seconds=0.1)
    player.click(x + 2, y - 1, touch)


def under_way(fragment="play=a", **options):
    """Paused well into an attempt."""
    player = Player(fragment, **options)
    player.hold("ArrowRight", 20)
    player.step(130)
    player.tap("Escape")
    return player


def undoes_to(player, place):
    player.tap("KeyR")
    player.step(20)
    return (player["hash"], player["assisted"]) == (place, False)


@SIZES
def test_a_double_click_on_erase_only_asks(size):
    player = Player(shelf=MemoryShelf(slot1=encode(save_with("a"))), size=size)
    player.choose("Saves", "Slot 1")
    double_click(player, "Erase", size == UPRIGHT)
    assert list(player["menu"]) == ["Keep it", "Erase it"]
    player.point_at("Erase it", size == UPRIGHT)
    assert not player.saved().exploits


def test_a_quick_click_somewhere_else_is_no_double_click():
    player = Player()
    player.point_at("Options")
    player.click(*player["menu"]["Back"])
    assert player["screen"] == "title"


def test_a_second_tap_on_pause_presses_nothing():
    player = Player("play=a", size=UPRIGHT)
    player.tap("TouchPause")
    player.click(*player["menu"]["Back to the lift"], touch=True)
    player.tap("TouchPause")
    assert player["screen"] == "paused"


def test_a_confirm_key_that_is_held_or_pressed_twice_is_not_taken_for_a_new_binding():
    player = Player()
    player.choose("Options", "Keyboard", "Left")
    player.tap("Enter")
    player.send(Button("Enter", True, repeat=True))
    player.step()
    assert player["screen"] == "rebind"


def test_the_tap_that_dismisses_a_menu_does_not_open_the_door_behind_it():
    player = Player(shelf=MemoryShelf(slot1=encode(save_with("a"))), size=UPRIGHT)
    player.choose("Continue")
    door = player["doors"]["b"]
    player.tap("Escape")
    player.send(Pointer("down", 2, 2, touch=True))
    player.step()
    player.send(Pointer("up", *door, touch=True))
    player.step()
    assert player["screen"] == "lift"


def test_rebinding_moves_no_action_onto_a_key_that_confirms_menus_and_says_what_changed():
    player = under_way()
    tick = player["tick"]
    player.choose("Options", "Keyboard", "Jump")
    player.tap("KeyR")
    assert player.heard("Rollback has lost R, and now has none")
    assert "R jumps" in player.label
    player.choose("Back", "Back", "Resume")
    player.hold("Space", 10)
    assert (player["tick"] > tick, player["assisted"]) == (True, False)


def test_the_key_that_closes_a_menu_does_nothing_in_play_whatever_it_is_bound_to():
    player = under_way()
    player.choose("Options", "Keyboard", "Rollback")
    player.hesitate()
    player.tap("Enter")
    for _ in range(2):
        player.tap("Escape")
    player.tap("ArrowUp")
    while player["focus"] != "Resume":
        player.tap("ArrowUp")
    player.hold("Enter", 20)
    assert (player["screen"], player["assisted"]) == ("play", False)


@pytest.mark.parametrize(("code", "modifier"), [("ControlLeft", CONTROL), ("AltRight", ALT)])
def test_ctrl_and_alt_can_be_bound_and_other_keys_work_while_they_are_held(code, modifier):
    player = under_way()
    player.choose("Options", "Keyboard", "Jump")
    player.tap(code, modifier)
    player.choose("Back", "Back", "Resume")
    x, y = player["x"], player["y"]
    player.press(code, modifier)
    player.press("ArrowLeft", modifier)
    player.step(8)
    assert (player["x"] < x, player["y"] < y) == (True, True)


def test_the_mute_row_follows_the_mute_key():
    player = Player()
    player.choose("Options")
    player.tap("KeyM")
    player.choose("Mute")
    assert not player["muted"]


def test_a_dialog_closes_when_the_screen_behind_it_changes():
    player = Player()
    player.choose("Saves", "Import")
    assert player.dialog
    player.send(AddressChanged("play=a"))
    player.step()
    assert player.dialog is None


@pytest.mark.parametrize("presses", [1, 2, 9])
def test_rollback_undoes_a_restart_also_after_a_reload(presses):
    left = under_way()
    player = Player("play=a", shelf=left.shelf)
    for _ in range(presses):
        player.tap("Backspace")
        player.hold("ArrowRight", 3)
    player.look_away()
    assert player["hash"] != left["hash"]
    assert undoes_to(Player("play=a", shelf=left.shelf), left["hash"])


def test_rollback_goes_on_past_the_start_into_the_attempt_before_and_to_its_start():
    player = under_way()
    place = player["hash"]
    player.choose("Restart")
    player.hold("ArrowRight", 5)
    player.step(130)
    player.press("KeyR")
    player.until(lambda: player["tick"] == 0)
    player.until(lambda: player["tick"])
    assert player["hash"] == place
    player.until(lambda: player["tick"] == 0)


def test_a_shared_level_that_was_left_is_as_it_was():
    fragment = f"level={link.encode(corridor())}"
    player = under_way(fragment)
    place = player["hash"]
    player.choose("Quit to title", "Shared levels", "Corridor")
    assert player["hash"] == place


def test_after_dying_just_after_continue_rollback_still_reaches_the_start(monkeypatch):
    monkeypatch.setattr("time.perf_counter", count().__next__)  # one tick of the past a frame
    left = Player("play=a")
    left.tap("Space")
    left.step(200)
    left.look_away()
    player = Player("play=a", shelf=left.shelf)
    player.press("ArrowLeft")
    player.until(lambda: player["deaths"])
    player.release("ArrowLeft")
    player.step(40)
    player.press("KeyR")
    player.step()
    assert player["tick"] > 200
    player.until(lambda: player["tick"] == 0)


def test_erased_and_replaced_saves_come_back_even_after_a_reload():
    player = Player(shelf=MemoryShelf(slot1=encode(save_with("abc"))))
    player.send(FileOpened("save.json", encode(save_with("a")), "save"))
    player.step()
    player.choose("Slot 1", "Replace it", "Slot 1", "Erase", "Erase it")
    later = Player(shelf=player.shelf)
    later.choose("Saves", "Bring back")
    assert set(later.saved().exploits) == {"a"}
    later.choose("Bring back")
    assert set(later.saved().exploits) == {"a", "b", "c"}
    later.choose("Bring back")
    assert set(later.saved().exploits) == {"a"}
