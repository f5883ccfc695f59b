"""What only some browsers and devices do, acted out in Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from game.host.dialog import Dialog, Install, TextField
from tests.browser.test_host_input import overlap, resize, show_controls
from tests.support.browser import new_context, open_game, wait_for_state
from tests.support.probing import call, events, held, next_event, settle, with_probe

SAFARI = "Mozilla/5.0 ({}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{} Safari/604.1"
IPHONE = "iPhone; CPU iPhone OS 18_6 like Mac OS X"
IPAD = "Macintosh; Intel Mac OS X 10_15_7"
# 0xFB begins every instruction of wasm-gc, and no other of the runtime's small modules has it.
COUNT_WASM_GC = """window.collected = 0;
    Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
    const count = (bytes) => (collected += bytes.length < 4096 && bytes.includes(0xfb), bytes);
    const { compile, Module } = WebAssembly;
    WebAssembly.compile = (bytes) => compile(count(bytes));
    WebAssembly.Module = new Proxy(Module, { construct: (_, [b]) => new Module(count(b)) });"""
ODD_PAD = """(axes) => {
    navigator.getGamepads = () => [{ id: `${axes.length} axes`, mapping: "", buttons: [], axes }];
    dispatchEvent(new Event("gamepadconnected"));
}"""
NAME = Dialog("name", "Name", (TextField("name", "Name"),))


@pytest.fixture(scope="module")
def game(browser, site_url):
    with new_context(browser, has_touch=True) as context:
        yield open_game(with_probe(context.new_page()), site_url)


@pytest.fixture(scope="module")
def devtools(game):
    return game.context.new_cdp_session(game)


@pytest.mark.parametrize(
    ("device", "version", "modules"), [(IPHONE, "18.6", 0), (IPAD, "18.6", 0), (IPHONE, "26.0", 2)]
)
def test_wasm_gc_is_refused_on_ios_before_26_and_the_game_plays(
    new_page, site_url, device, version, modules
):
    page = new_page(user_agent=SAFARI.format(device, version))
    page.add_init_script(COUNT_WASM_GC)
    open_game(page, site_url + "#play=1-1").keyboard.down("ArrowRight")
    wait_for_state(page, "s.tick > 5")
    assert page.evaluate("collected") == modules


def test_with_command_held_every_press_counts_though_no_release_comes(game, devtools):
    before = len(events(game, "Button"))
    game.keyboard.down("Meta")
    for _ in range(3):
        undo = {"type": "rawKeyDown", "code": "KeyZ", "key": "z", "modifiers": 4}
        devtools.send("Input.dispatchKeyEvent", undo)
    game.keyboard.up("Meta")
    assert [e["label"] for e in events(game, "Button")[before:] if e["down"]] == ["meta", *"zzz"]
    assert not held(game)


def test_ctrl_and_alt_are_keys_and_alt_with_left_does_not_leave_the_page(game):
    game.evaluate("addEventListener('keydown', (event) => (window.kept = event.defaultPrevented))")
    for key in ("ControlLeft", "AltLeft"):
        game.keyboard.down(key)
        game.keyboard.down("ArrowLeft")
        assert held(game) == {key, "ArrowLeft"}
        assert game.evaluate("kept")
        game.keyboard.up("ArrowLeft")
        game.keyboard.up(key)


def test_leaving_fullscreen_is_looking_away(game):
    game.keyboard.press("f")
    call(game, "toggle_fullscreen")
    game.wait_for_function("() => document.fullscreenElement")
    assert next_event(game, "FocusLost", lambda: game.evaluate("document.exitFullscreen()"))


def test_the_click_that_raises_the_window_is_not_the_games_but_the_next_is(game):
    before = len(events(game, "Pointer"))
    game.evaluate("""() => {
        dispatchEvent(new Event("blur"));
        const raise = () => dispatchEvent(new Event("focus"));
        addEventListener("pointerdown", raise, { capture: true, once: true });
    }""")
    game.mouse.click(200, 200)
    game.mouse.click(400, 200)
    assert [e["x"] for e in events(game, "Pointer")[before:] if e["phase"] == "down"] == [200]


def test_a_double_click_neither_falls_through_a_dialog_nor_into_one(game):
    call(game, "show_dialog", NAME)
    box = game.get_by_role("button", name="Close").bounding_box()
    game.mouse.move(box["x"] + 9, box["y"] + 9)
    game.mouse.down(click_count=2)
    game.mouse.up(click_count=2)
    expect(game.get_by_role("dialog")).to_be_visible()
    before = len(events(game, "Pointer"))
    game.mouse.dblclick(box["x"] + 9, box["y"] + 9)
    expect(game.get_by_role("dialog")).to_have_count(0)
    assert "down" not in [event["phase"] for event in events(game, "Pointer")[before:]]


@pytest.mark.parametrize(
    "moves",
    [
        # Two last axes, after triggers that rest at one end.
        [
            ([0, 0, -1, 0, 0, -1, 0, 0], set()),
            ([0, 0, -1, 0, 0, -1, -1, 1], {"PadLeft", "PadDown"}),
            ([0, 0, -0.7, 0.8, 0, -1, 0, 0], {"PadAxis3+"}),
            ([0, 0, 1, 0, 0, -1, 0, 0], {"PadAxis2+"}),
        ],
        # One axis with eight steps.
        [
            ([0] * 9 + [9 / 7], set()),
            ([0] * 9 + [-1], {"PadUp"}),
            ([0] * 9 + [-1 / 7], {"PadRight", "PadDown"}),
        ],
    ],
)
def test_a_pad_with_no_standard_layout_has_its_d_pad_and_further_axes(game, moves):
    for axes, expected in [*moves, ([], set())]:
        game.evaluate(ODD_PAD, axes)
        assert held(game) == expected


def test_the_enter_that_confirms_composed_text_leaves_the_dialog_open_for_the_game_to_close(
    game, devtools
):
    answers = events(game, "Answer")
    call(game, "show_dialog", NAME)
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    devtools.send("Input.dispatchKeyEvent", enter)
    expect(game.get_by_role("dialog")).to_be_visible()
    game.evaluate("location.hash = 'close'")
    expect(game.locator("#canvas")).to_be_focused()
    assert events(game, "Answer") == answers


def test_sound_passes_the_silent_switch_and_silence_leaves_other_music_alone(game):
    game.evaluate("navigator.audioSession = { type: 'auto' }")
    for volume, kind in ((1, "playback"), (0, "ambient")):
        call(game, "sound.mix", volume, volume, 0, 0)
        assert game.evaluate("navigator.audioSession.type") == kind


def test_storage_lasts_only_once_the_browser_has_agreed(game):
    for answer in (False, True):
        game.evaluate("(answer) => { navigator.storage.persist = async () => answer }", answer)
        call(game, "storage.persist")
        assert call(game, "storage.lasting") is answer


def test_installing_is_offered_by_the_browsers_prompt_or_on_ios_in_words(game):
    offer = Dialog("keep", "Keep", (Install(),))
    assert call(game, "installable") is False
    game.evaluate("""() => void dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
        prompt: async () => (window.prompted = true),
    }))""")
    assert call(game, "installable") is True
    call(game, "show_dialog", offer)
    game.get_by_role("button", name="Install the game").click()
    assert game.evaluate("prompted")
    game.get_by_role("button", name="Close").click()
    game.evaluate("navigator.standalone = false")
    call(game, "show_dialog", offer)
    expect(game.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    game.keyboard.press("Escape")


def test_the_game_names_the_canvas(game):
    call(game, "set_label", "The game. J jumps.")
    expect(game.get_by_role("application")).to_have_accessible_name("The game. J jumps.")


@pytest.mark.parametrize(("width", "height"), [(568, 320), (640, 360), (667, 331), (740, 360)])
def test_sideways_on_a_small_phone_text_is_legible_and_uncovered(game, devtools, width, height):
    show_controls(game, devtools, {"width": width, "height": height})
    boxes = [part.bounding_box() for part in game.locator("#canvas, .key").all()]
    capitals = 7 * boxes[0]["height"] / settle(game)["size"][1]
    resize(devtools, {"width": 960, "height": 540})
    assert capitals > 7.99
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
