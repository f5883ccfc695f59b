"""Full storage, a second tab, a reload or a slip of the hand loses nothing."""

import pytest

from game.editor.model.drafts import library
from game.host.events import FileOpened, Pasted
from game.saves.backup import backed_up
from game.saves.profile import Profile
from tests.support.maker import Maker
from tests.support.player import Player, corridor
from tests.support.scripted_host import MemoryShelf

pytestmark = pytest.mark.usefixtures("levels")


class FillingShelf(MemoryShelf):
    full = False

    def write(self, key, data):
        if self.full:
            raise OSError("the disk is full")
        super().write(key, data)


@pytest.fixture
def shelf():
    shelf = FillingShelf()
    shelf.full = True
    return shelf


def wait(player):
    player.step(40, seconds=0.1)


def titles(shelf):
    return sorted(entry.envelope.title for entry in library(Player(shelf=shelf).storage))


@pytest.mark.parametrize("then", [wait, Player.look_away])
def test_a_save_that_was_refused_is_written_once_when_there_is_room(shelf, then):
    player = Player("play=a", shelf=shelf)
    player.press("ArrowLeft")
    player.until(lambda: player["deaths"])
    player.release("ArrowLeft")
    player.step(60)
    player.clear()
    player.choose("Back to the lift")
    shelf.full = False
    then(player)
    assert player.saved().exploits["a"].deaths == 1
    assert shelf["slot1.good"] == shelf["slot1"]


def test_a_refused_save_adds_to_what_another_tab_has_stored_since(shelf):
    player = Player("play=a", shelf=shelf)
    player.clear()
    shelf.full = False
    Player("play=b", shelf=shelf).clear()
    wait(player)
    assert [bool(player.saved().exploits[level].marks) for level in "ab"] == [True, True]


def test_a_refused_draft_is_written_after_the_editor_has_closed(shelf):
    maker = Maker(shelf=shelf).drop(corridor(title="Mine"))
    maker.state.__self__.open("title")
    shelf.full = False
    wait(maker)
    assert titles(shelf) == ["Mine"]


def test_a_restored_draft_waits_for_room_and_gives_way_to_none(shelf):
    old = Maker().drop(corridor(title="Old"))
    new = Maker().drop(corridor(title="New"))
    (key,), (other,) = old.storage.keys("draft."), new.storage.keys("draft.")
    player = Player(shelf=shelf)
    player.send(FileOpened("backup.json", backed_up(Profile(old.storage, "test"))))
    player.step()
    shelf.full = False
    shelf[key] = new.shelf[other]  # as another tab would
    wait(player)
    assert titles(shelf) == ["New", "Old"]
    assert shelf[key] == new.shelf[other]


def rewind_into(player, tick):
    """Hold Rollback until it has swapped in the attempt that was left at that tick."""
    player.press("KeyR")
    player.until(lambda: player["tick"] == 0)
    player.until(lambda: player["tick"] == tick)
    player.release("KeyR")
    player.step()


def test_an_old_tab_keeps_the_attempt_that_another_has_played_on():
    old = Player("play=a")
    old.hold("ArrowRight", 10)
    old.look_away()
    new = Player("play=a", shelf=old.shelf)
    new.hold("ArrowRight", 200)
    new.look_away()
    old.choose("Resume")
    old.hold("ArrowRight", 3)
    old.look_away()
    later = Player("play=a", shelf=old.shelf)
    later.press("KeyR")
    later.until(lambda: later["hash"] == new["hash"])


def test_rollback_past_the_start_keeps_the_attempt_that_it_leaves():
    player = Player("play=a")
    player.hold("ArrowRight", 200)
    first = player["tick"]
    player.tap("Escape")
    player.choose("Restart")
    player.hold("ArrowRight", 150)
    second = player["tick"]
    rewind_into(player, first)
    player.press("KeyR")
    player.until(lambda: player["tick"] == 0)
    player.until(lambda: player["tick"])
    assert player["tick"] == second


def test_a_reload_comes_back_to_a_level_that_was_pasted_or_followed_one():
    player = Player()
    player.send(Pasted("https://example.org/game/#play=c"))
    player.step()
    assert Player(player.fragment, shelf=player.shelf)["level"] == "c"
    player.clear()
    player.choose("Next level")
    assert Player(player.fragment, shelf=player.shelf)["level"] == "d"


def test_resetting_the_keys_asks_first():
    player = Player()
    player.choose("Options", "Keyboard", "Jump")
    player.hesitate()
    player.tap("KeyP")
    bound = player.shelf["settings"]
    player.choose("Reset to defaults", "Keep them")
    assert player.shelf["settings"] == bound
    player.choose("Reset to defaults", "Reset them")
    assert b"KeyP" in bound
    assert b"KeyP" not in player.shelf["settings"]
