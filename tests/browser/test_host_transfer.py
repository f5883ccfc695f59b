"""The ways in and out for a player who has no address bar, as in a frame on itch.io."""

import pytest

from game.formats.campaign import load_stage
from game.formats.link import encode
from game.saves import codec
from game.saves.model import SAVE_VERSION, Progress, Save
from game.ui.echoes import DOUBLE_PRESS
from tests.support.browser import let_pass, new_context, open_game, state, wait_for_state
from tests.support.probing import serious_violations

SAVE = Save(SAVE_VERSION, "nullroute", {"1-1": Progress(("clear",))})
SLOT = "nullroute:nullroute:slot{}"


@pytest.fixture(scope="module")
def game(browser, site_url):
    stored = [{"name": SLOT.format(1), "value": codec.encode(SAVE).decode()}]
    profile = {"origins": [{"origin": site_url.rstrip("/"), "localStorage": stored}]}
    with new_context(browser, storage_state=profile) as context:
        yield open_game(context.new_page(), site_url)


def choose(page, *labels):
    for label in labels:
        offered = f"Object.keys(s.menu ?? {{}}).some((row) => row.startsWith({label!r}))"
        focus = wait_for_state(page, offered)["focus"]
        while not focus.startswith(label):
            page.keyboard.press("ArrowDown")
            focus = wait_for_state(page, f"s.focus !== {focus!r}")["focus"]
        let_pass(page, DOUBLE_PRESS)
        page.keyboard.press("Enter")


def test_a_save_is_exported_as_a_file_and_imported_into_another_slot(game):
    with game.expect_download() as saving:
        choose(game, "Saves", "Slot 1", "Export")
    choose(game, "Import a file")
    with game.expect_file_chooser() as choosing:
        game.get_by_role("button", name="Choose a file").click()
    choosing.value.set_files(saving.value.path())
    wait_for_state(game, "'Cancel' in s.menu")
    choose(game, "Slot 2")
    imported = game.wait_for_function(f"() => localStorage[{SLOT.format(2)!r}]").json_value()
    assert codec.decode(imported.encode(), Save).exploits == SAVE.exploits


def test_a_code_mangled_by_a_chat_opens_from_the_paste_box(game):
    game.evaluate("location.hash = 'title'")
    choose(game, "Shared levels", "Open a link")
    stage = load_stage("1-1")
    code = encode(stage)
    game.get_by_label("Link or code").fill(f" {code[:70]}\n{code[70:]}).")
    assert serious_violations(game) == []
    game.get_by_role("button", name="Play").click()
    wait_for_state(game, "s.screen === 'play'")
    assert (state(game)["level"], state(game)["title"]) == ("shared", stage.title)
