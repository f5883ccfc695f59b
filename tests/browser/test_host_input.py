import io
from base64 import b64decode
from itertools import combinations, groupby

import pytest
from PIL import Image

from game.host.dialog import Dialog, TextField
from tests.support.browser import new_context, open_game, state
from tests.support.probing import call, events, held, next_event, settle, with_probe

PHONE = {"width": 844, "height": 390}
UPRIGHT = {"width": 390, "height": 664}
FAKE_PAD = """([pressed, axes]) => {
    const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: pressed.includes(n) }));
    navigator.getGamepads = () => [null, { buttons, axes }, null, null];
    dispatchEvent(new Event("gamepadconnected"));
}"""


@pytest.fixture(scope="module")
def booted(browser, site_url):
    with new_context(browser, has_touch=True) as context:
        page = open_game(with_probe(context.new_page()), site_url)
        yield page, context.new_cdp_session(page)


@pytest.fixture
def game(booted):
    page, devtools = booted
    resize(devtools, {"width": 960, "height": 540})
    call(page, "set_playing", False)
    yield page
    assert not held(page)


@pytest.fixture
def devtools(booted):
    return booted[1]


def resize(devtools, size, ratio=1):
    metrics = {**size, "deviceScaleFactor": ratio, "mobile": False}
    devtools.send("Emulation.setDeviceMetricsOverride", metrics)


def centre(page, key, finger=0, down=0):
    box = page.locator(f"[data-key={key}]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return {"x": x, "y": y + down, "id": finger}


def touch(devtools, phase, *points):
    devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})


def show_controls(page, devtools, size):
    resize(devtools, size)
    call(page, "set_playing", True)
    page.touchscreen.tap(size["width"] / 2, 100)
    settle(page)


def overlap(a, b):
    return all(
        a[start] < b[start] + b[length] and b[start] < a[start] + a[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_a_key_press_is_on_the_canvas_before_the_next_paint(game):
    colours = game.evaluate("""async () => {
        const colour = () => [...canvas.getContext("2d").getImageData(99, 99, 1, 1).data];
        await new Promise((resolve) => setTimeout(resolve));
        const before = colour();
        canvas.dispatchEvent(new KeyboardEvent("keydown", { code: "Space", bubbles: true }));
        await new Promise(requestAnimationFrame);
        canvas.dispatchEvent(new KeyboardEvent("keyup", { code: "Space", bubbles: true }));
        return [before, colour()];
    }""")
    assert colours == [[0, 64, 128, 255], [255, 128, 0, 255]]


@pytest.mark.parametrize("printed", ["z", ","], ids=["azerty", "dvorak"])
def test_keys_are_physical_and_labelled_by_the_layout(game, devtools, printed):
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyW", "key": printed})
    assert held(game) == {"KeyW"}
    devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": "KeyW", "key": printed})
    assert call(game, "key_label", "KeyW") == printed.upper()


def test_shortcuts_work_on_a_cyrillic_layout(game, devtools):
    undo = {"code": "KeyZ", "key": "я", "modifiers": 2}
    for kind in ("rawKeyDown", "keyUp"):
        devtools.send("Input.dispatchKeyEvent", {"type": kind, **undo})
    assert events(game, "Button")[-2].items() >= {"label": "z", "modifiers": 2}.items()


def test_losing_focus_releases_keys_pads_fingers_and_drags(game, devtools):
    game.keyboard.down("ArrowLeft")
    game.evaluate(FAKE_PAD, [[0], [0, 0]])
    settle(game)
    show_controls(game, devtools, PHONE)
    touch(devtools, "Start", centre(game, "Jump"), {"x": 400, "y": 200, "id": 1})
    assert held(game) == {"ArrowLeft", "PadA", "TouchJump"}
    next_event(game, "FocusLost", lambda: game.evaluate("dispatchEvent(new Event('blur'))"))
    assert not held(game)
    assert events(game, "Pointer")[-1]["phase"] == "cancel"
    touch(devtools, "End")
    game.keyboard.up("ArrowLeft")
    game.evaluate(FAKE_PAD, [[], [0, 0]])


def test_a_pad_works_among_null_slots_and_play_goes_on_when_asking_throws(game):
    game.evaluate(FAKE_PAD, [[0, 15], [0.2, -0.9]])
    assert held(game) == {"PadA", "PadRight", "PadStickUp"}
    game.evaluate("() => { navigator.getGamepads = () => { throw new DOMException('No') } }")
    game.keyboard.down("Space")
    assert held(game) == {"Space"}
    game.keyboard.up("Space")


def test_a_pad_alone_gets_out_of_a_dialog(game):
    call(game, "show_dialog", Dialog("name", "Name", (TextField("name", "Name"),)))
    for pressed in ([13], []):
        game.evaluate(FAKE_PAD, [pressed, [0, 0]])
        settle(game)
    assert next_event(game, "Answer", lambda: game.evaluate(FAKE_PAD, [[0], [0, 0]]))
    assert not held(game)
    game.evaluate(FAKE_PAD, [[], [0, 0]])


def test_touch_controls_show_from_the_first_touch_and_only_during_play(game):
    controls = game.locator("#touch")
    game.keyboard.press("a")
    call(game, "set_playing", True)
    assert controls.is_hidden()
    game.touchscreen.tap(400, 100)
    assert controls.is_visible()
    assert events(game, "Button")[-1]["code"] == "TouchScreen"
    call(game, "set_playing", False)
    assert controls.is_hidden()


def test_holding_right_while_tapping_jump_registers_both(game, devtools):
    show_controls(game, devtools, PHONE)
    right, jump = centre(game, "Right"), centre(game, "Jump", finger=1)
    touch(devtools, "Start", right)
    touch(devtools, "Start", right, jump)
    assert held(game) == {"TouchRight", "TouchJump"}
    touch(devtools, "End", jump)
    assert held(game) == {"TouchRight"}
    touch(devtools, "End")


def test_a_thumb_rolls_into_a_crawl_and_a_cancelled_touch_is_a_release(game, devtools):
    show_controls(game, devtools, PHONE)
    touch(devtools, "Start", centre(game, "Down"))
    assert held(game) == {"TouchDown"}
    touch(devtools, "Move", centre(game, "Left", down=50))
    assert held(game) == {"TouchLeft", "TouchDown"}
    touch(devtools, "Cancel")
    assert not held(game)


@pytest.mark.parametrize(
    ("size", "notch"),
    [
        (PHONE, {"left": 47, "right": 47, "bottom": 21}),
        (UPRIGHT, {"top": 47, "bottom": 34}),
        ({"width": 320, "height": 568}, {}),
        ({"width": 667, "height": 320}, {}),
        ({"width": 1024, "height": 768}, {}),
    ],
)
def test_touch_controls_are_large_and_clear_of_notches_the_picture_and_each_other(
    game, devtools, size, notch
):
    edge = dict.fromkeys(("left", "right", "top", "bottom"), 0) | notch
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": edge})
    show_controls(game, devtools, size)
    boxes = [part.bounding_box() for part in game.locator(".key, #canvas").all()]
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    assert len(boxes) == 9
    for box in boxes:
        assert min(box["width"], box["height"]) >= 48
        assert edge["left"] <= box["x"] <= size["width"] - edge["right"] - box["width"] + 0.1
        assert edge["top"] <= box["y"] <= size["height"] - edge["bottom"] - box["height"] + 0.1
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]


def test_an_upright_phone_gets_a_closer_view(game, devtools):
    resize(devtools, UPRIGHT)
    assert settle(game)["size"] == [270, 459]
    resize(devtools, PHONE)
    assert settle(game)["size"] == [480, 270]


@pytest.mark.parametrize(
    ("width", "height", "ratio"), [(1000, 560, 1), (801, 433, 1.25), (667, 375, 2), (1280, 720, 1)]
)
def test_every_game_pixel_comes_out_as_wide_as_the_next(game, devtools, width, height, ratio):
    resize(devtools, {"width": width, "height": height}, ratio)
    settle(game)
    box = game.locator("#canvas").bounding_box()
    scale = box["width"] * ratio / 480
    assert max(box["width"] / width, box["height"] / height) > 0.92
    shot = devtools.send("Page.captureScreenshot")["data"]
    picture = Image.open(io.BytesIO(b64decode(shot))).convert("RGB")
    left, y = round(box["x"] * ratio), round(box["y"] * ratio + 8)
    reds = [picture.getpixel((left + x, y))[0] / 255 for x in range(int(16 * scale))]
    stripes = [list(run) for lit, run in groupby(reds, lambda red: red > 0.02) if lit]
    assert len(stripes) == 8
    assert all(sum(stripe) == pytest.approx(scale, abs=0.3) for stripe in stripes)
    assert all(min(stripe[1:-1], default=1) > 0.95 for stripe in stripes)


def test_the_mouse_arrives_in_pixels_of_the_surface(game, devtools):
    resize(devtools, {"width": 1160, "height": 540})
    settle(game)
    game.keyboard.down("Shift")
    click = next_event(game, "Pointer", lambda: game.mouse.click(301, 101, button="right"))
    game.keyboard.up("Shift")
    assert (click["x"], click["y"], click["modifiers"]) == (100, 50, 1)
    assert [(e["phase"], e["button"]) for e in events(game, "Pointer")[-2:]] == [
        ("down", 2),
        ("up", 2),
    ]
    assert next_event(game, "Wheel", lambda: game.mouse.wheel(0, 5))["down"] == 0.05


def test_a_field_takes_typing_ime_text_and_paste_while_the_game_runs(game, devtools):
    call(game, "show_dialog", Dialog("name", "Name", (TextField("name", "Name", "old"),)))
    before, frames = len(events(game, "Button")), state(game)["frames"]
    game.keyboard.type("w d")
    for shortcut in ("Control+a", "Control+x", "Control+v", "Control+v"):
        game.keyboard.press(shortcut)
    composing = {"text": "にほ", "selectionStart": 2, "selectionEnd": 2}
    devtools.send("Input.imeSetComposition", composing)
    devtools.send("Input.insertText", {"text": "日本"})
    answer = next_event(game, "Answer", lambda: game.keyboard.press("Enter"))
    assert answer["values"] == {"name": "w dw d日本"}
    assert len(events(game, "Button")) == before
    assert state(game)["frames"] > frames
    assert next_event(game, "Pasted", lambda: game.keyboard.press("Control+v"))["text"] == "w d"
