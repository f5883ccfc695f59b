"""The whole game, in the browser."""

from inspect import getsource
from itertools import islice

import pytest

from game import paths
from game.app.catalogue import Catalogue
from game.editor.model import sources
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.engine.world import DEAD
from game.formats.campaign import load_solution, load_stage
from game.formats.link import encode
from game.formats.run import LEFT, RIGHT, Input, record
from game.saves import codec
from game.saves.model import Progress, Save
from tests.engine import test_showcase as showcase
from tests.frozen import digest, second_release, state_hashes, test_frozen_links
from tests.scenarios.harness import SCENARIOS
from tests.support.browser import new_context, run_python
from tests.support.controllers import PHONE, Fingers, Gamepad, Keyboard
from tests.support.player import corridor

STAGE, SOLUTION = load_stage("1-1"), load_solution("1-1")
SLOT = "nullroute:nullroute:slot1"


def fatal_detour():
    """The solution as far as some point after its first hack, and then straight into danger."""
    first_hack = next(n for n, held in enumerate(SOLUTION.inputs()) if held.target)
    for leave_at in range(first_hack + 1, SOLUTION.ticks, 40):
        for way in (RIGHT, LEFT):
            inputs = [*islice(SOLUTION.inputs(), leave_at), *[Input(way)] * 240]
            status = replayed(STAGE, record(STAGE, inputs)).world.status
            if status.outcome == DEAD:
                return record(STAGE, inputs[: status.tick])
    raise AssertionError("nothing in 1-1 is deadly")


def start_new_game(hands):
    hands.choose("New game")
    assert (hands["screen"], hands["level"]) == ("briefing", "1-1")
    hands.tap("Pause")
    assert (hands["screen"], hands["tick"]) == ("play", 0)


def clear_first_level(hands):
    hands.play(SOLUTION.stretches)
    tally = hands.until("s.screen === 'tally' && s.ready")
    assert tally["hash"] == state_hash(replayed(STAGE, SOLUTION).world)
    hands.choose("Back to the lift")
    if hands["screen"] == "briefing":
        hands.tap("Pause")
    assert hands["screen"] == "lift"


def stored(hands):
    return codec.decode(hands.page.evaluate(f"localStorage['{SLOT}']").encode(), Save)


@pytest.fixture(scope="module")
def shared_page(browser, site_url):
    with new_context(browser) as context:
        yield Keyboard(context.new_page(), site_url)


@pytest.fixture
def keys(shared_page):
    """At the title of a running page."""
    go(shared_page, "title")
    return shared_page


def go(hands, fragment):
    change = """(fragment) => new Promise((done) => {
        addEventListener("hashchange", () => setTimeout(done), { once: true });
        location.hash = fragment;
    })"""
    hands.page.evaluate(change, fragment)
    hands.step()


def test_keys_run_jump_hack_die_restart_and_clear_to_the_native_hash(page, site_url):
    keys = Keyboard(page, site_url)
    start_new_game(keys)
    start = keys["x"], keys["y"]
    keys.play(fatal_detour().stretches)
    assert (keys["deaths"], keys["hacks"] > 0) == (1, True)
    died = keys["tick"]
    keys.step(100, 6)
    assert keys["tick"] < died
    keys.tap("Backspace")
    assert (keys["x"], keys["y"], keys["tick"]) == (*start, 0)
    clear_first_level(keys)

    keys.open(f"{site_url}#play=1-1")
    assert keys["ghosts"] == 1
    assert stored(keys).exploits["1-1"].best.ticks == replayed(STAGE, SOLUTION).world.status.tick


def test_a_gamepad_alone_plays_from_the_title_to_the_tally(page, site_url):
    pad = Gamepad(page, site_url)
    start_new_game(pad)
    clear_first_level(pad)


def test_fingers_alone_play_from_the_title_to_the_tally_on_a_phone(new_page, site_url):
    fingers = Fingers(new_page(**PHONE), site_url)
    start_new_game(fingers)
    clear_first_level(fingers)


def test_two_tabs_add_to_one_save_and_continue_resumes_after_a_tab_is_closed(page, site_url):
    other_level = Catalogue(paths.LEVELS).order[1]
    first = Keyboard(page, site_url)
    second = Keyboard(page.context.new_page(), f"{site_url}#play={other_level}")
    second.hold({"Jump"})
    second.step(16, 4)
    second.tap("Pause")
    page.bring_to_front()
    page.wait_for_function(f"localStorage['{SLOT}']", polling=50)
    go(first, "play=1-1")
    first.play(SOLUTION.stretches[:5])
    left_at = first["hash"]
    page.goto("about:blank")  # with no warning, and before any autosave was due

    second.page.wait_for_function(f"localStorage['{SLOT}'].includes('1-1')", polling=50)
    assert set(stored(second).exploits) == {"1-1", other_level}
    second.hold(set())
    go(second, "title")
    second.choose("Continue")
    assert (second["level"], second["hash"]) == ("1-1", left_at)


def test_each_ending_is_reached_from_a_prepared_save(keys):
    catalogue = Catalogue(paths.LEVELS)
    documents = [
        (level, n) for level, texts in catalogue.documents.items() for n in range(len(texts))
    ]
    prepare = """([key, value]) => {
        localStorage[key] = value;
        dispatchEvent(new StorageEvent("storage", { key }));
    }"""
    for ending in catalogue.campaign.endings:
        held = documents[: -(-ending.dossier * len(documents) // 100)]
        levels = {
            level: Progress(("clear",), tuple(n for owner, n in held if owner == level))
            for level in catalogue.order
        }
        save = codec.encode(Save(1, "nullroute", levels)).decode()
        keys.page.evaluate(prepare, [SLOT, save])
        go(keys, "again")
        keys.choose("Continue")
        keys.tap("Pause")
        keys.choose("Ending")
        assert keys.until("s.screen === 'ending'")["ending"] == ending.title
        keys.step(100, 10)
        for screen in ("credits", "title"):
            keys.tap("Pause")
            assert keys["screen"] == screen


def test_the_showcase_and_every_scenario_end_in_the_native_hash(keys):
    levels = {one.name: (one.stage, one.run) for one in SCENARIOS}
    for name, level in {"showcase": (showcase.STAGE, showcase.SOLUTION), **levels}.items():
        source = f"""
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats.link import decode
replay = replayed(*decode("{encode(*level)}")[:2])
[replay.cleared, state_hash(replay.world)]
"""
        assert run_python(keys.page, source) == [True, state_hash(replayed(*level).world)], name


def test_released_links_play_to_their_frozen_hashes(keys):
    """A sample that has each mode and the odd corners: the scenarios above have the rest."""
    opening = "from game.formats.link import decode\nstage, run, _ = decode({link!r})\n".format_map
    for name in "generated-1", "generated-2":
        frozen = test_frozen_links.LINKS[name]
        source = f"{getsource(digest)}{opening(frozen)}digests(stage, run.inputs())"
        assert run_python(keys.page, source) == frozen["digests"], name
    for name, frozen in second_release.LINKS.items():
        if name.startswith(("generated", "doubles", "lockdown: hacker", "boss: auditor", "words")):
            source = f"{getsource(state_hashes)}{opening(frozen)}state_hashes(stage, run)"
            assert run_python(keys.page, source) == frozen["hashes"], name


def test_a_shared_story_is_briefed_spoken_and_mapped(keys):
    go(keys, f"level={encode(sources.example('story'))}")
    keys.until("s.screen === 'briefing'")
    keys.look()
    keys.tap("Pause")
    keys.look()
    keys.hold({"Right"})
    assert "radio" in keys.until("s.said")["said"]
    keys.hold(set())
    keys.tap("Pause")
    keys.choose("Map")
    assert keys.until("s.screen === 'map'")["map"]


def test_ten_seconds_are_600_ticks_at_any_refresh_rate_and_a_stall_is_not_made_up(keys):
    go(keys, f"level={encode(corridor())}")
    keys.tap("Down")  # a shared level waits for the first input
    # Frames are dear here, so most rates get a sample. test_clock.py runs them all in full.
    for hertz, seconds in {30: 10, 59.94: 10, 60: 1, 75: 1, 120: 1, 144: 3, 240: 1}.items():
        start = keys["tick"]
        keys.step(1000 / hertz, round(seconds * hertz))
        assert abs(keys["tick"] - start - 60 * seconds) <= 1, hertz
    start = keys["tick"]
    keys.step(5000)
    assert 0 < keys["tick"] - start <= 6


def test_rebinding_cannot_lock_the_player_out_of_the_menus(keys):
    keys.choose("Options", "Keyboard")
    for action, key in (("Up", "Down"), ("Mute", "Enter"), ("Hack", "Jump"), ("Jump", "Pause")):
        keys.choose(action)
        assert keys["screen"] == "rebind"
        keys.look()
        keys.tap(key)
    go(keys, f"level={encode(corridor())}")
    keys.tap("Jump")
    keys.step(17)
    assert keys["hacks"] == 1  # Space hacks now
    keys.tap("Pause")
    keys.choose("Options", "Keyboard", "Reset", "Reset them", "Back", "Back", "Resume")
    assert keys["screen"] == "play"


def test_a_double_tap_on_pause_presses_nothing_and_rollback_undoes_a_restart(new_page, site_url):
    phone = new_page(**PHONE | {"viewport": {"width": 390, "height": 664}})
    fingers = Fingers(phone, site_url)
    start_new_game(fingers)
    fingers.play(SOLUTION.stretches[:3])
    pause = phone.locator("[data-key=Pause]").bounding_box()
    for _ in range(2):
        phone.touchscreen.tap(pause["x"] + pause["width"] / 2, pause["y"] + pause["height"] / 2)
        fingers.step(75, 2)
    assert fingers["screen"] == "paused"
    left_at = fingers["hash"]
    fingers.choose("Restart")
    assert fingers["tick"] == 0
    phone.locator("[data-key=Rollback]").tap()
    fingers.step(17, 3)
    assert (fingers["hash"], fingers["assisted"]) == (left_at, False)
