"""From the title to the credits."""

import random

import pytest

from game.formats.reader import write_stage
from game.host.events import Button, Pointer
from game.host.protocol import WIDE
from game.saves.codec import encode
from game.saves.model import Progress, Save
from game.ui.bindings import DEFAULTS, MENU
from tests.support.player import UPRIGHT, Player, corridor
from tests.support.scripted_host import MemoryShelf

pytestmark = pytest.mark.usefixtures("levels")


def with_save(cleared, intel=""):
    levels = {level: Progress(("clear",), (0,) * (level in intel)) for level in cleared}
    return MemoryShelf(slot1=encode(Save(1, "test", levels, cleared[-1])))


def test_only_pause_skips_a_briefing_that_is_new():
    player = Player()
    player.tap("Space")
    assert (player["screen"], player.heard("The door is locked.")) == ("briefing", True)
    x = player["x"]
    player.hold("ArrowRight", 5)
    assert (player["screen"], player["x"]) == ("briefing", x)
    player.tap("Escape")
    player.hold("ArrowRight", 5)
    assert player["x"] > x


def test_a_briefing_is_read_box_by_box_and_only_the_first_time():
    player = Player()
    for _ in range(5):
        player.tap("Space")
    assert (player["screen"], player.heard("Fixer: So ask it nicely.")) == ("play", True)
    again = Player(shelf=player.shelf)
    again.choose("Continue")
    assert again["screen"] == "play"


def test_a_gamepad_alone_plays_the_whole_campaign():
    player = Player()
    for level in "abcd":
        player.tap("PadA")
        player.tap("PadStart" if level == "a" else "PadRight")
        assert player["level"] == level
        player.clear("PadX", "PadStickRight")
    player.tap("PadA")
    assert (player["screen"], player["ending"]) == ("ending", "Good")
    for _ in range(200):
        if player["screen"] != "title":
            player.tap("PadA")
            player.step(seconds=0.1)
    assert (player["screen"], player.heard("Made by: Us")) == ("title", True)
    assert player.saved().endings == ("Good",)


@pytest.mark.parametrize(("intel", "ending"), [("a", "Bad"), ("abc", "Fair"), ("abcd", "Good")])
def test_the_dossier_chooses_the_ending(intel, ending):
    player = Player(shelf=with_save("abcd", intel))
    player.choose("Continue")
    player.tap("Escape")
    player.choose("Ending")
    assert player["ending"] == ending


def test_two_uncleared_levels_are_always_open():
    player = Player(shelf=with_save("b"))
    player.choose("Continue")
    assert set(player["doors"]) == {"a", "b", "c"}
    for code in ["ArrowRight"] * 3 + ["Enter"]:
        player.tap(code)
    assert (player["screen"], player.heard("d, Corridor, locked")) == ("lift", True)


@pytest.mark.parametrize("size", [WIDE, UPRIGHT, (270, 270)])
def test_fingers_alone_get_from_the_title_through_the_lift_into_a_level(size):
    player = Player(shelf=with_save("a"), size=size)
    player.point_at("Continue", touch=True)
    for _ in range(2):
        player.click(*player["doors"]["c"], touch=True)
    assert (player["screen"], player["level"], player.playing) == ("play", "c", True)
    player.tap("TouchPause")
    rows = sorted({y for _, y in player["menu"].values()})
    assert rows[1] - rows[0] >= 33


def test_the_best_run_is_raced_as_a_ghost():
    player = Player("play=a")
    assert player["ghosts"] == 0
    player.clear()
    assert Player("play=a", shelf=player.shelf)["ghosts"] == 1


def test_an_idle_title_plays_a_solution_and_still_starts_at_one_press():
    player = Player()
    player.until(lambda: player["attract"], seconds=0.1)
    player.step(5)
    player.tap("Enter")
    assert player["level"] == "a"


def test_a_folder_of_bare_stages_is_a_campaign_of_any_length(levels):
    for file in levels.glob("*.json"):
        file.unlink()
    for number in range(23):
        (levels / f"room {number:02}.json").write_bytes(write_stage(corridor(par=0)))
    player = Player("play=room 22")
    player.clear()
    player.choose("Continue")
    assert player["screen"] == "credits"
    player.tap("Escape")
    player.choose("New game")
    player.tap("Escape")
    player.choose("Back to the lift")
    assert set(player["doors"]) == {"room 00", "room 01"}


def test_a_slider_follows_a_drag_and_is_remembered():
    player = Player()
    player.point_at("Options")
    x, y = player["menu"]["Music"]
    player.send(Pointer("down", x + 40, y), Pointer("move", x - 60, y), Pointer("up", x - 60, y))
    player.step()
    assert player.heard("Music, 0%")
    assert Player(shelf=player.shelf).sound.levels["music"] == 0


def test_shake_and_flashes_follow_the_wish_for_reduced_motion_until_they_are_set():
    player = Player(reduced_motion=True)
    player.choose("Options", "Accessibility", "Screen shake")
    player.tap("ArrowDown")
    assert all(map(player.heard, ("Screen shake, Off", "Screen shake, On", "Flashes, Off")))


def test_a_rebound_key_works_after_a_reload_and_the_old_one_does_not():
    player = Player()
    player.choose("Options", "Keyboard", "Hack")
    player.tap("KeyK")
    again = Player("play=a", shelf=player.shelf)
    again.tap("KeyX")
    assert again["hacks"] == 0
    again.tap("KeyK")
    assert again["hacks"] == 1


def test_no_rebinding_locks_the_player_out_of_the_menus():
    player = Player("play=a")
    player.tap("Escape")
    player.choose("Options", "Keyboard")
    for action, code in {
        "Mute": "Enter",
        "Up": "ArrowDown",
        "Down": "Space",
        "Jump": "Escape",
    }.items():
        player.choose(action)
        player.tap(code)
    player.choose("Back", "Back", "Resume")
    player.tap("Escape")
    player.choose("Options", "Keyboard", "Reset", "Reset them")
    assert "bindings" not in player.shelf["settings"].decode()


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
def test_a_monkey_at_the_controls_breaks_nothing(size):
    dice, screens = random.Random(7), set()
    codes = [*MENU, *(code for codes in DEFAULTS.values() for code in codes), *["Enter"] * 8]
    player = Player(shelf=with_save("abcd", "ab"), size=size)
    for _ in range(500):
        for _ in range(dice.randrange(4)):
            code, x, y = dice.choice(codes), dice.randrange(size[0]), dice.randrange(size[1])
            tap = [Pointer("down", x, y), Pointer("up", x, y)]
            player.send(*dice.choice([tap, [Button(code, True), Button(code, False)]]))
        player.step(seconds=0.05)
        screens.add(player["screen"])
    assert len(screens) >= 5
