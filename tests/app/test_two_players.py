import pytest

from game.formats.link import decode, encode
from game.host.events import Button
from game.render.textart import sheet
from game.things.beams.spec import Laser
from game.things.logic.spec import Terminal
from tests.support.arena import stage_of
from tests.support.player import Player, corridor

HALL = "\n".join([*["." * 90] * 9, "." * 45 + "@" + "." * 44, "#" * 90])


def in_hall(*things, **fields):
    player = Player(f"level={encode(stage_of(HALL, *things, **fields))}")
    player.tap("KeyW")
    return player


def hold(player, frames, *buttons):
    """Each is a code, or a code and its pad."""
    pairs = [(one, 0) if isinstance(one, str) else one for one in buttons]
    for down, length in (True, frames), (False, 12):
        player.send(*(Button(code, down, pad=pad) for code, pad in pairs))
        player.step(length)


@pytest.mark.parametrize(
    ("first", "join", "second", "leave"),
    [
        ("KeyA", "KeyL", "ArrowRight", "Delete"),
        ("PadLeft", "KeyL", "KeyD", "Delete"),
        ("KeyA", "PadSelect", "PadRight", "PadSelect"),
        (("PadLeft", 1), ("PadA", 2), ("PadRight", 2), ("PadSelect", 2)),
    ],
    ids=["one keyboard", "pad and keys", "keys and pad", "two pads"],
)
def test_a_second_player_drops_in_goes_her_own_way_and_drops_out(first, join, second, leave):
    player = in_hall()
    hold(player, 2, first)
    hold(player, 1, join)
    x, other = player["x"], player["second"][0]
    hold(player, 20, first, second)
    assert player["x"] < x - 20
    assert player["second"][0] > other + 20
    hold(player, 1, leave)
    assert (player["players"], player["screen"]) == (1, "play")


def test_one_player_who_changes_device_or_whose_pad_is_listed_twice_stays_one():
    player = in_hall()
    for buttons in ["ArrowLeft"], ["PadA"], ["PadA", ("PadA", 1)], ["Space"]:
        hold(player, 2, *buttons)
    assert player["players"] == 1


def test_the_pause_menu_sends_for_a_second_player_and_sends_her_away():
    player = in_hall()
    player.tap("Escape")
    player.choose("Add a player")
    hold(player, 1, "PadA")
    assert player["players"] == 2
    hold(player, 1, "PadStart")
    player.choose("Player 2 leaves")
    assert (player["players"], player["screen"]) == (1, "play")


def test_each_aims_at_a_target_of_their_own_and_either_rolls_back():
    player = in_hall(Terminal(47, 9), Terminal(42, 9))
    hold(player, 1, "KeyL")
    hold(player, 5, "KeyD", "ArrowLeft")
    player.press("KeyE")
    player.press("KeyK")
    player.step(3)
    assert (player["target"], player["second_target"]) == (1, 2)
    hold(player, 1, "KeyE", "KeyK")
    assert player["hacks"] == 2
    hold(player, 25, "KeyO")
    assert player["hacks"] == 0


def test_her_keys_are_rebound_apart_from_his():
    player = in_hall()
    player.tap("Escape")
    player.choose("Options", "Keyboard", "Player 2", "Jump")
    player.tap("KeyP")
    for _ in range(4):
        player.tap("Escape")
    hold(player, 1, "KeyL")
    assert player["players"] == 1
    hold(player, 1, "KeyP")
    floor = player["y"]
    hold(player, 3, "KeyP")
    assert player["second"][1] < player["y"] == floor


def test_the_camera_holds_both_until_one_is_left_behind_and_returns():
    player = in_hall()
    hold(player, 1, "KeyL")
    player.press("KeyD")
    player.press("ArrowLeft")
    while (gap := player["x"] - player["second"][0]) < 340:
        player.step(4, 1 / 15) if gap < 200 else player.step()
        assert player["view"][0] < player["second"][0] < player["x"] < player["view"][0] + 470
    player.release("ArrowLeft")
    player.until(lambda: player["x"] - player["second"][0] < 40, 60, 1 / 15)
    assert player["view"][0] < player["x"] < player["view"][0] + 470


def test_the_game_goes_on_with_the_second_when_the_first_dies():
    player = in_hall(Laser(48, 9))
    hold(player, 1, "KeyL")
    hold(player, 35, "KeyD")
    hold(player, 10, "ArrowLeft", "KeyE")
    player.step(25, 1 / 15)
    assert (player["deaths"], abs(player["x"] - player["second"][0])) == (0, 11)


def test_a_link_for_two_says_so_to_one_who_is_alone():
    assert in_hall(players=2).heard("needs two players")
    assert not in_hall().heard("two players")


def test_a_time_for_two_is_kept_apart_and_its_link_holds_both():
    player = Player(f"level={encode(corridor())}")
    player.tap("KeyL")
    player.tap("ArrowUp")
    player.clear("KeyK", "ArrowRight")
    again = Player(player.fragment, shelf=player.shelf)
    assert again["ghosts"] == 0
    again.tap("KeyL")
    assert again["ghosts"] == 2
    player.choose("Send a challenge")
    (link,) = (item.text for item in player.dialog.items if "#level=" in getattr(item, "text", ""))
    assert decode(link).run.players == 2


def test_a_save_keeps_a_time_for_two_apart(levels):
    player = Player("play=a")
    player.tap("KeyL")
    player.clear("KeyE", "KeyD")
    done = player.saved().exploits["a"]
    assert (done.best, bool(done.together.second_ghost), "clear" in done.marks) == (
        None,
        True,
        True,
    )


def test_the_second_character_has_every_animation_of_the_first():
    assert list(sheet("sprites/partner")) == list(sheet("sprites/hero"))
