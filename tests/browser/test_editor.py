import random
import re

import pytest
from msgspec.structs import replace

from game.editor.model import sources
from game.formats import link
from game.formats.reader import read_stage, write_stage
from game.formats.tilemap import Tile, tile_map
from game.things.doors.spec import Door
from game.things.logic.spec import Terminal
from game.things.scenery.spec import Sign
from tests.support.browser import open_game, state, wait_for_state
from tests.support.hands import PHONE, PHONE_ON_ITS_SIDE, Fingers, Mouse
from tests.support.probing import serious_violations

DENY_CLIPBOARD = """() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
}"""
SELECTED = """() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
}"""
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "level.json"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("#canvas").dispatchEvent(drop);
}"""


def build(hands):
    """A wall with a doorway, a door in it and a terminal for it; and the exit brought nearer."""
    hands.drag((8, 9), (8, 13))
    hands.push("rectangle")
    hands.drag((9, 9), (11, 10))
    hands.push("Terminal")
    hands.drag((4, 15))
    hands.push("Door")
    hands.drag((8, 15))
    hands.push("wire")
    hands.drag((4, 16), (8, 15))
    hands.push("parts", "Goals", "Exit")
    hands.drag((10, 16))
    assert wait_for_state(hands.page, "s.edits === 6")["warnings"] == []


def assert_built(stage):
    tiles = tile_map(stage)
    assert (tiles[9:14, 8] == Tile.GROUND).all()
    assert (tiles[9:11, 9:12] == Tile.GROUND).all()
    assert stage.things[-2:] == (Terminal(4, 16, links=("door2",)), Door(8, 16, "door2", height=3))
    assert (stage.exit.x, stage.exit.y) == (10, 16)


def share(hands):
    page = hands.page
    hands.push("share")
    page.get_by_label("Title").fill("Noodle Run")
    page.keyboard.press("Enter")
    return page.get_by_label("Link: ").input_value()


def test_a_level_is_drawn_wired_cleared_and_shared_and_a_stranger_races_and_remixes_it(
    new_page, site_url
):
    page = open_game(
        new_page(permissions=["clipboard-read", "clipboard-write"]), site_url + "#edit"
    )
    mouse = Mouse(page)
    build(mouse)
    page.keyboard.press("Enter")
    wait_for_state(page, "s.screen === 'play' && s.tick > 5")
    page.keyboard.press("x")
    wait_for_state(page, "s.hacks === 1")
    page.keyboard.down("ArrowRight")
    assert wait_for_state(page, "s.screen === 'edit' && s.proven")["trail"] > 0
    page.keyboard.up("ArrowRight")
    url = share(mouse)
    assert_built(link.decode(url).stage)
    assert page.get_by_label(f"Link: {len(url)} characters").is_visible()
    assert "only on this computer" in page.locator("dialog .warning").inner_text()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Copy").last.click()
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("() => navigator.clipboard.readText()") == url
    page.get_by_role("button", name="QR code").click()
    page.get_by_role("img", name="QR code").wait_for()
    things = state(page)["things"]
    page.close()

    stranger, requested = new_page(), []
    stranger.on("request", lambda request: requested.append(request.url))
    open_game(stranger, url)
    assert wait_for_state(stranger, "s.verified")["ghosts"] == 1
    assert not any(url.partition("=")[2] in address.partition("#")[0] for address in requested)
    stranger.keyboard.press("Escape")
    Mouse(stranger).trace(wait_for_state(stranger, "s.menu?.Remix")["menu"]["Remix"])
    remix = wait_for_state(stranger, "s.screen === 'edit'")
    assert (remix["title"], remix["things"]) == ("Noodle Run", things)
    Mouse(stranger).drag((13, 9))
    wait_for_state(stranger, "s.edits === 1 && s.saved")
    stranger.reload()
    stranger.wait_for_function("() => window.nullroute?.state().screen === 'edit'")
    assert state(stranger)["title"] == "Noodle Run"


@pytest.mark.parametrize("phone", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_the_same_level_is_built_by_touch_and_two_fingers_move_the_view(new_page, site_url, phone):
    page = open_game(new_page(**phone), site_url + "#edit")
    fingers = Fingers(page)
    build(fingers)
    left, _ = state(page)["origin"]
    fingers.together([(200, 100), (200, 170)], [(170, 100), (170, 170)], [(140, 100), (140, 170)])
    assert state(page)["origin"][0] == pytest.approx(left + 60, abs=2)
    fingers.together([(90, 130), (210, 130)], [(105, 130), (195, 130)], [(120, 130), (180, 130)])
    assert (state(page)["zoom"], state(page)["edits"]) == (8, 6)
    assert_built(link.decode(share(fingers)).stage)


def test_a_held_bin_deletes_nothing_and_a_dropped_file_is_there_after_a_reload(new_page, site_url):
    page = open_game(new_page(**PHONE), site_url + "#edit")
    page.evaluate(DROP, write_stage(replace(sources.example("starter"), title="Dropped")).decode())
    things = wait_for_state(page, "s.title === 'Dropped'")["things"]
    fingers = Fingers(page)
    fingers.drag((12, 16))
    bin_ = wait_for_state(page, "s.buttons.delete")["buttons"]["delete"]
    fingers.trace(*[bin_] * 25)  # each lasts two frames or more
    assert state(page)["things"] == things
    page.reload()
    page.wait_for_function("() => window.nullroute?.state().screen === 'edit'")
    assert state(page)["title"] == "Dropped"


def test_a_denied_clipboard_leaves_selected_text_and_a_long_link_comes_with_a_file(page, site_url):
    stage = sources.example("1-wires")
    open_game(page, site_url + "#edit").evaluate(DENY_CLIPBOARD)
    page.evaluate(DROP, write_stage(stage).decode())
    wait_for_state(page, f"s.title === {stage.title!r}")
    Mouse(page).push("share")
    page.get_by_role("button", name="Copy").first.click()
    page.get_by_text("The text is selected").wait_for()
    assert "Copied" not in page.locator("dialog").inner_text()
    assert link.decode(page.evaluate(SELECTED)).stage == stage
    page.keyboard.press("Escape")

    letters = "".join(random.Random(1).choices([*map(chr, range(0x4E00, 0x9000))], k=1500))
    wordy = replace(stage, title="Wordy", things=(*stage.things, Sign(6, 14, text=letters)))
    page.evaluate(DROP, write_stage(wordy).decode())
    wait_for_state(page, "s.title === 'Wordy'")
    Mouse(page).push("share")
    page.get_by_text("take only 2,000 characters").wait_for()
    url = page.get_by_label("Link: ").input_value()
    assert page.get_by_label(f"Link: {len(url):,} characters").is_visible()
    assert re.fullmatch(f"{site_url}#level=[A-Za-z0-9]+", url)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    assert read_stage(download.value.path().read_bytes()) == link.decode(url).stage == wordy
