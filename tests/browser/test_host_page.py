from base64 import b64decode

import pytest
from playwright.sync_api import expect

from game.host import dialog as items
from game.host.dialog import Action, Dialog
from tests.support.browser import new_context, open_game, serving, state, under, wait_for_state
from tests.support.hands import Mouse
from tests.support.probing import (
    PASTE,
    call,
    events,
    next_event,
    serious_violations,
    with_probe,
)

MARKUP = "<img src=x onerror=alert(1)> & </textarea>"
EVERYTHING = Dialog(
    "everything",
    MARKUP,
    (
        items.Text(MARKUP, warning=True),
        items.TextField("title", "Title", MARKUP),
        items.TextField("notes", "Notes", multiline=True, max_length=5),
        items.Picture("Card", 2, 1, b"\xff\0\0\xff" * 2, "card.png"),
        items.Copyable("Link", "https://example.org/#level=abc", share=True),
        items.Download("Download", "level.json", b"\0\xff"),
        items.OpenFile("Open a file", "level"),
    ),
    (Action("save", "Save"), Action("", "Cancel")),
)
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


@pytest.fixture(scope="module")
def game(browser, site):
    blank = {"elsewhere/blank.html": b"<!doctype html>"}
    with serving(under("games/one", site) | blank) as server, new_context(browser) as context:
        yield open_game(with_probe(context.new_page()), server.url + "games/one/index.html?from=x")


@pytest.fixture
def dialog(game):
    call(game, "show_dialog", EVERYTHING)
    yield game.get_by_role("dialog")
    game.keyboard.press("Escape")


def test_the_page_and_its_dialogs_have_no_serious_accessibility_fault(game, dialog):
    assert serious_violations(game) == []
    game.keyboard.press("Escape")
    assert serious_violations(game) == []


def test_a_levels_text_stays_text(dialog):
    assert dialog.get_by_role("heading").text_content() == MARKUP
    assert dialog.get_by_label("Title").input_value() == MARKUP
    assert dialog.locator("img, [href]").count() == 0


def test_a_form_answers_with_what_was_typed(game, dialog):
    lost = events(game, "FocusLost")
    dialog.get_by_label("Notes").press_sequentially("a\nbcdefg")
    dialog.get_by_label("Title").focus()
    answer = next_event(game, "Answer", lambda: game.keyboard.press("Enter"))
    values = {"title": MARKUP, "notes": "a\nbcd"}
    assert (answer["action"], answer["values"]) == ("save", values)
    expect(game.locator("#canvas")).to_be_focused()
    assert events(game, "FocusLost") == lost


def test_with_the_clipboard_denied_the_text_is_selected_and_no_copy_is_claimed(game, dialog):
    game.context.grant_permissions(["clipboard-read", "clipboard-write"])
    dialog.get_by_role("button", name="Copy").click()
    dialog.get_by_text("Copied.").wait_for()
    assert game.evaluate("navigator.clipboard.readText()") == "https://example.org/#level=abc"
    game.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    dialog.get_by_role("button", name="Copy").click()
    dialog.get_by_text("The text is selected").wait_for()
    assert game.evaluate("getSelection().toString()") == "https://example.org/#level=abc"
    assert "Copied" not in dialog.inner_text()


def test_files_go_out_and_come_in_byte_for_byte(game, dialog):
    with game.expect_download() as saving:
        dialog.get_by_role("button", name="Download").click()
    assert saving.value.suggested_filename == "level.json"
    with game.expect_file_chooser() as choosing:
        dialog.get_by_role("button", name="Open a file").click()
    opened = next_event(game, "FileOpened", lambda: choosing.value.set_files(saving.value.path()))
    assert (opened["purpose"], b64decode(opened["data"])) == ("level", b"\0\xff")


def test_a_dropped_file_is_opened_by_the_game_or_by_the_dialog_that_wants_one(game):
    carried = game.evaluate_handle("""() => {
        const carried = new DataTransfer();
        carried.items.add(new File(["{}"], "dock.json"));
        return carried;
    }""")
    drop = {"dataTransfer": carried}
    opened = next_event(game, "FileOpened", lambda: game.dispatch_event("#canvas", "drop", drop))
    assert (opened["name"], b64decode(opened["data"])) == ("dock.json", b"{}")
    call(game, "show_dialog", EVERYTHING)
    opened = next_event(game, "FileOpened", lambda: game.dispatch_event("dialog", "drop", drop))
    assert opened["purpose"] == "level"


def test_the_address_is_followed_and_shared_without_its_query(game):
    assert call(game, "share_address") == game.url.removesuffix("index.html?from=x")
    call(game, "set_fragment", "play=1-2")
    assert game.url.endswith("#play=1-2")
    for fragment in ("level=ab cd", "level=100%"):
        change = f"location.hash = '{fragment}'"
        changed = next_event(game, "AddressChanged", lambda change=change: game.evaluate(change))
        assert changed["fragment"] == fragment
    assert len(events(game, "AddressChanged")) == 2


def test_a_blocked_tab_is_offered_as_a_link_but_only_to_a_web_address(game):
    game.evaluate("() => { window.tried = []; window.open = (url) => void tried.push(url); }")
    call(game, "open_link", "javascript:alert(1)")
    call(game, "open_link", "https://example.org/game/")
    expect(game.get_by_role("link")).to_have_attribute("href", "https://example.org/game/")
    assert game.evaluate("tried") == ["https://example.org/game/"]
    game.get_by_role("button", name="Close").click()


def test_announcements_and_reduced_motion_cross_over(game):
    call(game, "announce", "Continue, 1 of 5")
    assert game.locator("[aria-live=polite]").text_content() == "Continue, 1 of 5"
    assert call(game, "reduced_motion") is False
    game.emulate_media(reduced_motion="reduce")
    assert call(game, "reduced_motion") is True


def test_a_closing_tab_gets_one_last_frame_to_save_in(game):
    last = game.evaluate("""() => {
        dispatchEvent(new Event("pagehide"));
        const { events } = nullroute.state();
        dispatchEvent(new Event("pageshow"));
        return events.at(-1);
    }""")
    assert last == {"type": "FocusLost"}


def test_storage_is_named_by_campaign_not_path_and_other_tabs_are_heard(game):
    campaign = game.evaluate("JSON.parse(document.getElementById('site').text).campaign")
    assert call(game, "storage.write", "slot.1", "é\0") is True
    with game.context.new_page() as tab:
        tab.goto(game.url.split("games/")[0] + "elsewhere/blank.html")
        assert tab.evaluate("Object.keys(localStorage)") == [f"nullroute:{campaign}:slot.1"]
        write = f"""localStorage["nullroute:other:slot.2"] = "theirs";
            localStorage["nullroute:{campaign}:slot.3"] = "ours";"""
        assert next_event(game, "StorageChanged", lambda: tab.evaluate(write))["key"] == "slot.3"
    assert call(game, "storage.keys") == ["slot.1", "slot.3"]
    assert [call(game, "storage.read", f"slot.{n}") for n in (1, 2, 3)] == ["é\0", None, "ours"]


def test_full_storage_is_reported_and_keeps_what_it_had(game):
    call(game, "storage.write", "draft", "small")
    game.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try { localStorage[`filler${size}`] = "x".repeat(size) } catch {}
        }
    }""")
    assert call(game, "storage.write", "draft", "large" * 100) is False
    assert [event["reason"] for event in events(game, "StorageFailed")] == [
        "this browser's storage is full"
    ]
    assert call(game, "storage.read", "draft") == "large" * 100
    assert "small" in game.evaluate("Object.values(localStorage)")


def test_with_storage_denied_play_and_editing_go_on_under_a_notice(page, site_url):
    page.add_init_script(DENY_STORAGE)
    open_game(page, site_url + "#play=1-1")
    page.get_by_text("Nothing is being saved").wait_for(state="attached")
    start = state(page)["x"]
    page.keyboard.down("ArrowRight")
    wait_for_state(page, f"s.x > {start + 8}")
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert wait_for_state(page, "s.screen === 'paused'")["level"] == "1-1"
    page.evaluate("location.hash = 'edit'")
    edits = wait_for_state(page, "s.screen === 'edit'")["edits"]
    Mouse(page).trace((200, 90), (260, 90))
    assert wait_for_state(page, f"s.edits > {edits}")["saved"] is False


def test_an_exception_is_explained_and_there_is_a_way_on_with_saves_intact(page, site_url):
    open_game(with_probe(page), site_url + "#level=abc")
    call(page, "storage.write", "slot.1", "progress")
    page.evaluate(PASTE, '!["no_such_call"]')
    failure = page.get_by_role("dialog", name="The game hit a bug")
    details = failure.get_by_label("Details").input_value()
    assert "AttributeError: 'BrowserHost' object has no attribute 'no_such_call'" in details
    page.keyboard.press("Escape")
    assert failure.is_visible()
    assert serious_violations(page) == []
    with page.expect_event("load"):  # dropping the level from the address is a navigation too
        failure.get_by_role("button", name="Go to the title").click()
    assert page.url == site_url
    assert page.evaluate("Object.values(localStorage)") == ["progress"]


def test_a_browser_without_webassembly_is_told_so_and_downloads_no_runtime(page, site_url):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.add_init_script("delete window.WebAssembly")
    page.goto(site_url)
    failure = page.get_by_role("dialog", name="This browser cannot run the game")
    assert "lacks WebAssembly" in failure.get_by_label("Details").input_value()
    assert not [url for url in requested if ".wasm" in url]
