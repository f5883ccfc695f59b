"""Embeds in long, centred and narrow articles."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from game.site.builder import build_site
from tests.browser.articles import PROSE, article, ask, element, game_frame, heard, sample
from tests.browser.test_host_input import overlap
from tests.support.browser import (
    new_context,
    run_python,
    serving,
    state,
    wait_for_state,
    wait_until_playable,
)
from tests.support.campaigns import stage
from tests.support.hands import Mouse

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 664}}
COLUMN = 640
# A parent's style, and the width that it leaves.
PARENTS = {
    "display: flex; justify-content: center": COLUMN,
    "display: flex; flex-direction: column; align-items: center": COLUMN,
    "display: grid; place-items: center": COLUMN,
    "display: grid; place-content: center": COLUMN,
    "display: grid; grid-template-columns: 1fr 1fr; align-items: center": COLUMN / 2,
    "display: table; margin: auto": COLUMN,
    "display: inline-block": COLUMN,
    "width: fit-content; margin: auto": COLUMN,
    "float: right; max-width: 50%": COLUMN / 2,
    "columns: 2; column-gap: 0": COLUMN / 2,
    "width: 240px": 240,
}
# The promise of `exitFullscreen` can settle before the event, on which the game takes the focus.
LEAVE_FULLSCREEN = """() => new Promise((resolve) => {
    document.addEventListener("fullscreenchange", () => resolve(), { once: true });
    document.exitFullscreen();
})"""


def scroll_away(page, frame):
    page.evaluate("scrollTo(0, 0)")
    frame.wait_for_function("() => nullroute.state().screen === 'paused'", polling=50)


def test_the_element_fills_any_parent(page, serve, site_url):
    page.route("**/index.html?embed*", lambda route: route.abort())  # only its box matters
    body = "".join(
        f'<div style="{style}">{element(site_url)}</div><div style="clear: both">{PROSE}</div>'
        for style in PARENTS
    )
    page.goto(serve(article(body)).url)
    boxes = [embed.bounding_box() for embed in page.locator("null-route").all()]
    sizes = [(box["width"], box["height"]) for box in boxes]
    assert dict(zip(PARENTS, sizes, strict=True)) == {
        style: (width, width * 9 / 16) for style, width in PARENTS.items()
    }


@pytest.mark.parametrize(
    ("device", "playable", "shape"), [({}, 320, 16 / 9), (PHONE, 270, 3 / 5)], ids=["wide", "phone"]
)
def test_beside_text_the_element_stays_playable_in_shape_and_inside_its_column(
    new_page, serve, site_url, device, playable, shape
):
    page = new_page(**device)
    page.route("**/index.html?embed*", lambda route: route.abort())
    game, text = element(site_url), f"<p>{'Some words to read. ' * 50}</p>"
    # A row's style, what is in it, and the least width of each embed.
    rows = [
        ("display: flex", f"<div>{game}</div>{text}", playable),
        ("display: flex", game + text, playable),
        ("display: flex; justify-content: center", f"{text}<div>{game}</div>", playable),
        ("display: grid; grid-template-columns: auto auto", game + text, 170),
        ("display: grid; grid-template-columns: 1fr 9fr", game + text, playable),
        ("", f"<table><tr><td>{game}<td>{text}</table>", playable),
        ("display: flex; width: 240px", f"<div>{game}</div>{text}", 180),
        ("display: flex; width: 300px", game * 2, 145),
        ("width: 200px", f'<div style="float: left">{game}</div>', 200),
    ]
    body = "".join(f'<section style="clear: both; {css}">{row}</section>' for css, row, _ in rows)
    page.goto(serve(article(body)).url)
    page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")
    for section, (css, _, least) in zip(page.locator("section").all(), rows, strict=True):
        assert section.evaluate("(row) => row.scrollWidth - row.clientWidth") == 0, css
        for embed in section.locator("null-route").all():
            box = embed.bounding_box()
            assert box["width"] >= least, css
            assert box["width"] / box["height"] == pytest.approx(shape, abs=0.01), css
    assert page.evaluate("thrown") == []


@pytest.fixture(scope="module")
def reader(browser, site_url):
    """Has tabbed to Play, far down an article that has the manual's element and script."""
    body = f"""<div style="display: flex; justify-content: center">{element(site_url)}</div>
        {sample("game.load", site_url)}"""
    with serving(article(body, before=30)) as server, new_context(browser) as context:
        page = context.new_page()
        page.goto(server.url.replace("127.0.0.1", "localhost"))
        frame = game_frame(page)
        page.get_by_role("link").focus()
        page.keyboard.press("Tab")
        expect(frame.get_by_role("button", name="Play")).to_be_focused()
        expect(page.locator("null-route")).to_be_in_viewport()
        page.keyboard.press("Enter")
        page.keyboard.press("Escape")  # while it loads
        wait_until_playable(frame)
        yield page, frame


@pytest.fixture
def playing(reader):
    page, frame = reader
    page.locator("null-route").evaluate("(game) => game.scrollIntoView({ block: 'center' })")
    frame.click("#canvas", position={"x": 5, "y": 5})
    ask(page, "restart()")
    wait_for_state(frame, "s.screen === 'play'")
    page.keyboard.press("ArrowRight")
    wait_for_state(frame, "s.tick > 0")
    return reader


def test_play_starts_only_the_level_that_the_script_asked_for_and_not_paused(reader):
    page, frame = reader
    assert page.evaluate("thrown") == []
    assert [start["level"] for start in heard(page, "start")] == ["1-2"]
    assert state(frame)["screen"] == "play"


def test_the_click_that_brings_the_focus_back_presses_nothing(playing):
    page, frame = playing
    page.get_by_role("link").focus()
    paused = wait_for_state(frame, "s.screen === 'paused' && s.menu")
    (restart,) = Mouse(frame).on_page([paused["menu"]["Restart"]])
    page.mouse.dblclick(*restart)
    Mouse(frame).settle()
    assert (state(frame)["screen"], state(frame)["tick"]) == ("paused", paused["tick"])
    page.keyboard.press("Escape")
    assert wait_for_state(frame, "s.screen === 'play'")["tick"] >= paused["tick"]


def test_out_of_view_keys_scroll_the_article_and_never_reach_the_game(playing):
    page, frame = playing
    scroll_away(page, frame)
    paused = state(frame)
    for key in ("Space", "ArrowDown"):
        before = page.evaluate("scrollY")
        page.keyboard.press(key)
        page.wait_for_function(f"() => scrollY >= {before} + 40")
    page.locator("null-route").scroll_into_view_if_needed()
    Mouse(frame).settle()
    page.keyboard.press("ArrowDown")  # still reading
    Mouse(frame).settle()
    assert state(frame) == paused
    # Measured within the frame, because the article may still be scrolling.
    box = "(element) => element.getBoundingClientRect().toJSON()"
    invitation = frame.get_by_text("Click to take control").evaluate(box)
    picture = frame.locator("#canvas").evaluate(box)
    assert invitation["top"] < invitation["bottom"] < picture["top"] + picture["height"] / 10


def leave_showing(page, pixels):
    scroll = "(game, pixels) => scrollBy(0, game.getBoundingClientRect().bottom - pixels)"
    page.locator("null-route").evaluate(scroll, pixels)


def test_a_strip_gives_the_keys_back_and_a_click_on_it_brings_the_game_into_view(playing):
    page, frame = playing
    leave_showing(page, 8)
    frame.wait_for_function("() => nullroute.state().screen === 'paused' && !document.hasFocus()")
    page.mouse.click(480, 4)
    expect(page.locator("null-route")).to_be_in_viewport(ratio=0.99)
    Mouse(frame).settle()
    page.keyboard.press("Escape")
    wait_for_state(frame, "s.screen === 'play'")
    leave_showing(page, 100)
    frame.wait_for_function("() => nullroute.state().screen === 'paused' && !document.hasFocus()")
    before = page.evaluate("scrollY")
    page.keyboard.press("Space")
    page.wait_for_function(f"() => scrollY >= {before} + 400")


def test_a_frame_far_taller_than_the_window_plays_on(playing):
    page, frame = playing
    ask(page, "style.height = '2000px'")
    leave_showing(page, 1200)
    Mouse(frame).settle()
    tick = state(frame)["tick"]
    assert wait_for_state(frame, f"s.tick > {tick} + 5 || s.menu")["screen"] == "play"
    ask(page, "style.height = ''")


def test_a_dialog_says_that_there_is_more_below_until_its_end_shows(playing):
    _, frame = playing
    items = [{"type": "Text", "text": "A line."}] * 30
    long = {"name": "long", "title": "Long", "items": items, "actions": []}
    run_python(frame, f"import shell; shell.showDialog({json.dumps(long)!r})")
    cue = "getComputedStyle(document.querySelector('dialog footer'), '::before').content"
    frame.wait_for_function(f"() => {cue}.includes('More below')")
    frame.locator("dialog .items").evaluate("(items) => items.scrollBy(0, 9999)")
    frame.wait_for_function(f"() => {cue} === 'none'")
    run_python(frame, "import shell; shell.closeDialog()")


def test_leaving_the_articles_own_fullscreen_pauses(playing):
    page, frame = playing
    ask(page, "requestFullscreen()")
    ask(page, "resume()")
    wait_for_state(frame, "s.screen === 'play'")
    page.evaluate("document.exitFullscreen()")
    assert wait_for_state(frame, "s.screen === 'paused'")["level"] == "1-2"


def test_an_element_that_is_moved_keeps_its_level_and_its_silence(page, serve, site_url):
    page.goto(serve(article(element(site_url))).url)
    game_frame(page)
    page.evaluate("""() => {
        const game = document.querySelector("null-route");
        game.load("1-3");
        game.mute();
        document.body.prepend(game);
    }""")
    assert game_frame(page).url.endswith("?embed&muted#level=1-3")


def test_autostart_far_down_waits_unpaused_and_on_the_same_site_stores_nothing(
    new_page, serve, site
):
    server = serve(site)
    written = article(element(server.url, "autostart"), before=30)
    server.site = site | {"article.html": written["index.html"]}
    page = new_page(service_workers="allow")
    page.goto(server.url + "article.html")
    frame = game_frame(page)
    heard(page, "ready")
    page.locator("null-route").scroll_into_view_if_needed()
    frame.wait_for_selector("#loader", state="detached")
    Mouse(frame).settle()
    assert state(frame)["screen"] == "play"
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert page.evaluate("caches.keys()") == []


def test_the_plain_frame_takes_the_manuals_messages_and_on_a_phone_nothing_covers_it(
    new_page, serve, site_url
):
    page = new_page(**PHONE)
    page.goto(serve(article(sample("<iframe", site_url) + sample("postMessage", site_url))).url)
    frame = game_frame(page)
    frame.get_by_role("button", name="Play").tap()
    wait_until_playable(frame)
    assert page.evaluate("thrown") == []
    assert wait_for_state(frame, "s.screen === 'play'")["level"] == "1-2"
    assert frame.locator("#canvas").bounding_box()["width"] >= 300
    page.locator("iframe").evaluate("(frame) => frame.style.minHeight = ''")  # as older pages do
    for width in (390, 320, 430):
        page.set_viewport_size({"width": width, "height": 664})
        Mouse(frame).settle()
        boxes = [part.bounding_box() for part in frame.locator(".key, #canvas, #enlarge").all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 40
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    expect(frame.get_by_text("Jump", exact=True)).to_be_visible()
    frame.get_by_role("button", name="Full screen").tap()
    frame.wait_for_selector("[data-controls=below]")
    frame.evaluate(LEAVE_FULLSCREEN)
    page.get_by_role("link").focus()
    expect(frame.get_by_text("Tap to take control")).to_be_visible()


def test_a_small_frame_without_fullscreen_offers_its_level_in_a_tab(new_page, serve, site_url):
    page = new_page(**PHONE)
    small = f'<iframe src="{site_url}#play=1-1" width="320" height="180"></iframe>'
    page.goto(serve(article(small + sample("postMessage", site_url))).url)
    frame = game_frame(page)
    frame.get_by_role("button", name="Play").tap()
    wait_until_playable(frame)
    with page.context.expect_page() as opened:
        frame.get_by_role("button", name="New tab").tap()
    expect(opened.value).to_have_url(f"{site_url}?embed&autostart#level=1-2")


def test_a_makers_ids_are_not_taken_for_codes_and_the_example_names_them(page, serve, tmp_path):
    names = ("loading dock", "undergroundlab")
    (tmp_path / "works").mkdir()
    for name in names:
        (tmp_path / "works" / f"{name}.json").write_text(stage(name))
    url = serve(build_site(tmp_path / "works")).url
    page.goto(url + "embed-example.html")
    expect(page.locator("#snippet")).to_contain_text('level="loading dock"')
    expect(page.get_by_label("Id, code or link")).to_have_value("undergroundlab")
    body = "".join(element(url, f'autostart level="{name}"') for name in names)
    page.goto(serve(article(body)).url)
    page.wait_for_function("() => heard.filter(([name]) => name !== 'ready').length === 2")
    assert {start["level"] for start in heard(page, "start")} == set(names)


def test_in_a_sandbox_a_link_that_cannot_open_is_not_offered(page, serve, site_url):
    page.goto(serve(article(element(site_url, "autostart sandbox"))).url)
    frame = game_frame(page)
    wait_until_playable(frame)
    frame.evaluate("""() => pyodide.runPython("import shell; shell.openLink('https://x.test/')")""")
    expect(frame.get_by_label("Address")).to_have_value("https://x.test/")
    expect(frame.get_by_role("link", name=re.compile("new tab"))).to_have_count(0)
