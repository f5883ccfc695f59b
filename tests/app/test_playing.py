import pytest

from game.app.play.aiming import neighbour
from game.formats.link import encode
from game.host.events import Button
from game.things.beams.spec import Lamp, Laser
from game.things.echoes.spec import Echo
from game.things.player.spec import Checkpoint
from tests.support.player import MEMO, Player, corridor

pytestmark = pytest.mark.usefixtures("levels")


def playing(*things, settings=None):
    player = Player(f"level={encode(corridor(*things))}")
    if settings:
        player.tap("Escape")
        player.choose("Options", "Accessibility", settings)
        for _ in range(3):
            player.tap("Escape")
    player.tap("ArrowDown")  # a shared level waits for the first input
    player.step(5)
    return player


def die(player):
    player.press("ArrowLeft")
    player.until(lambda: player["deaths"])
    player.release("ArrowLeft")


@pytest.mark.parametrize("hertz", [60, 144, 240])
def test_a_press_moves_the_hero_in_the_next_frame(hertz):
    player = playing()
    floor = player["y"]
    player.press("Space")
    player.step(seconds=1 / hertz)
    assert player["y"] < floor


def test_a_tap_that_falls_between_two_ticks_still_jumps():
    player = playing()
    floor = player["y"]
    player.press("KeyX")
    player.step(2)
    player.send(Button("Space", True), Button("Space", False))
    player.step(12)
    assert player["y"] < floor


def test_hack_mode_runs_at_a_quarter_speed_and_hacks_on_release():
    player = playing()
    start = player["tick"]
    player.hold("KeyX", 40)
    assert (player["tick"] - start, player["target"], player["hacks"]) == (10, 1, 0)
    player.step()
    assert (player["aiming"], player["hacks"]) == (False, 1)


def test_a_press_shorter_than_a_frame_hacks_the_nearest_target():
    player = playing(Lamp(0, 0))
    player.send(Button("KeyX", True), Button("KeyX", False))
    player.step()
    player.hold("ArrowRight", 100)
    assert player["cleared"]


def test_directions_choose_a_target_without_moving_the_hero():
    player = playing(Lamp(0, 0))
    x = player["x"]
    player.press("KeyX")
    player.step()
    player.hold("ArrowLeft", 20)
    assert (player["target"], player["x"]) == (4, x)
    player.tap("ArrowDown")
    assert player["target"] == 1


def test_a_jump_keeps_its_course_while_a_target_is_chosen():
    player = playing()
    player.press("Space")
    player.press("ArrowRight")
    player.step(8)
    player.press("KeyX")
    player.step()
    player.release("ArrowRight")
    x = player["x"]
    player.hold("ArrowLeft", 32)
    assert player["x"] - x >= 12


def test_left_and_right_reach_every_target_even_in_a_heap():
    places, row, visited = dict.fromkeys(range(1, 6), (8, 8)), 1, {1}
    for _ in places:
        visited.add(row := neighbour(places, row, 1, 0))
    assert visited == set(places)


def test_as_a_toggle_one_press_aims_and_the_next_hacks():
    player = playing(settings="Hack button")
    player.tap("KeyX")
    assert (player["aiming"], player["hacks"]) == (True, 0)
    player.tap("KeyX")
    assert (player["aiming"], player["hacks"]) == (False, 1)


def test_a_click_near_a_target_hacks_it_and_one_far_away_does_not():
    player = playing()
    left, top = player["view"]
    player.click(3 * 16 + 150 - left, 3 * 16 - top)
    assert player["hacks"] == 0
    player.click(3 * 16 + 40 - left, 3 * 16 - 20 - top)
    assert player["hacks"] == 1


def test_the_hero_moves_again_within_six_tenths_of_a_second_of_dying():
    player = playing()
    start = player["x"]
    die(player)
    player.press("ArrowRight")
    assert player.until(lambda: player["x"] > start) <= 36


def test_a_death_returns_to_the_checkpoint_and_restart_to_the_start():
    player = playing(Checkpoint(4, 3))
    start = player["x"]
    player.hold("ArrowRight", 30)
    die(player)
    player.step(40)
    assert player["x"] > start + 8
    player.tap("Backspace")
    assert (player["x"], player["deaths"]) == (start, 0)


def test_rollback_goes_back_and_right_scrubs_forward_to_the_same_state():
    player = playing()
    player.hold("ArrowRight", 30)
    tick, then = player["tick"], player["hash"]
    player.press("KeyR")
    player.step(15)
    assert player["tick"] <= tick - 15
    player.hold("ArrowRight", 30)
    assert (player["tick"], player["hash"], player["assisted"]) == (tick, then, True)


@pytest.mark.parametrize("hesitation", [5, 45, 130])
def test_rollback_undoes_a_death_even_just_after_the_respawn(hesitation):
    player = playing()
    player.step(100)
    die(player)
    died = player["tick"]
    player.hold("ArrowUp", hesitation)
    player.hold("KeyR", 30)
    player.step(5)
    assert died - 60 < player["tick"] < died
    assert player["screen"] == "play"


@pytest.mark.parametrize("assist", ["Invincibility", "Rollback"])
def test_an_assisted_clear_earns_no_time_medal(assist):
    player = playing(settings=assist if assist != "Rollback" else None)
    if assist == "Rollback":
        player.hold("KeyR", 2)
    player.clear()
    assert player["marks"] == ("clear", "trinkets", "intel", "unseen")


@pytest.mark.parametrize(("setting", "deaths"), [(None, 1), ("Invincibility", 0)])
def test_a_laser_kills_unless_invincibility_is_on(setting, deaths):
    player = playing(Laser(4, 3), settings=setting)
    player.hold("ArrowRight", 30)
    assert player["deaths"] == deaths


def test_half_speed_runs_half_the_ticks():
    player = playing()
    player.tap("Escape")
    player.choose("Options", "Accessibility")
    for code in ["ArrowLeft"] * 12 + ["Escape"] * 3:
        player.tap(code)
    start = player["tick"]
    player.step(40)
    assert (player["tick"] - start, player["assisted"]) == (20, True)


def test_losing_focus_pauses_and_lets_go_of_everything():
    player = playing()
    player.press("ArrowRight")
    player.press("KeyX")
    player.step(2)
    player.look_away()
    assert (player["screen"], player.playing) == ("paused", False)
    player.choose("Resume")
    player.step(10)
    x = player["x"]
    player.step(10)
    assert (player["x"], player["hacks"]) == (x, 0)


def test_the_press_that_closes_a_menu_is_not_also_a_jump():
    player = playing()
    floor = player["y"]
    player.tap("Escape")
    player.hold("Space", 6)
    assert (player["screen"], player["y"]) == ("play", floor)


def test_the_inspector_steps_one_tick_at_a_time():
    player = playing()
    player.tap("F3")
    player.tap("Comma")
    frozen = player["tick"]
    player.step(5)
    player.tap("Period")
    assert player["tick"] == frozen + 1
    player.tap("F3")
    assert player["tick"] > frozen + 1


def test_intel_is_announced_without_stopping_play_and_can_be_read_from_the_pause_menu():
    player = playing()
    player.tap("KeyX")
    player.press("ArrowRight")
    player.until(lambda: player.heard(MEMO))
    assert player["screen"] == "play"
    player.tap("Escape")
    player.choose("Dossier", "Parking")
    assert player["message"] == MEMO


def test_a_recording_is_begun_and_ended_by_the_hack_button_whatever_is_opened_meanwhile():
    player = Player(f"level={encode(corridor(Echo(2, 3)))}")
    player.hold("ArrowUp", 4)
    player.tap("KeyX")
    player.tap("F3")
    player.hold("Space", 10)
    player.tap("Escape")
    player.choose("Map")
    for _ in range(2):
        player.tap("Escape")
    player.press("KeyX")
    player.step(20)
    player.tap("ArrowLeft")
    player.release("KeyX")
    player.until(lambda: "echo_replay" in player.sound.played, 30)
    player.step(40)
