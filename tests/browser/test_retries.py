"""A failure is reported wherever it happens, and a retry goes on from the same place."""

import pytest
from playwright.sync_api import expect

from game.site.builder import build_site
from tests.browser.articles import article, ask, element, game_frame, heard
from tests.browser.test_offline import visit
from tests.support.browser import state, wait_until_playable
from tests.support.campaigns import own_levels
from tests.support.hosts import named


def without(site, prefix):
    return {name: file for name, file in site.items() if not name.startswith(prefix)}


def cut(site, prefix):
    name = named(site, prefix)
    return without(site, name) | {name: site[name][: len(site[name]) // 2]}


def test_in_a_small_embed_a_failure_is_readable_and_its_retry_keeps_load_and_mute(
    page, serve, site
):
    server = serve(without(site, "probe-"))
    page.goto(serve(article(f'<div style="width: 320px">{element(server.url)}</div>')).url)
    frame = game_frame(page)
    ask(page, "load('1-2')")
    frame.get_by_role("button", name="Play").click()
    retry = frame.get_by_role("button", name="Try again")
    expect(retry).to_be_focused()
    for part in (retry, frame.get_by_role("heading"), frame.get_by_text("Check your connection")):
        expect(part).to_be_in_viewport(ratio=1)
    ask(page, "mute()")
    assert ask(page) == {"screen": "failure"}
    server.site = site
    retry.click()
    assert [start["level"] for start in heard(page, "start")] == ["1-2"]
    assert ask(page).items() >= {"screen": "play", "muted": True}.items()
    expect(frame.locator("#canvas")).to_be_focused()


@pytest.mark.parametrize(("file", "role"), [("boot", "link"), ("style", "button")])
def test_a_cut_script_or_style_in_the_cache_is_got_past_with_the_level_kept(
    page, serve, site, file, role
):
    server = serve(cut(site, file))
    page.goto(server.url + "#play=1-2")
    retry = page.get_by_role(role, name="try again")
    expect(retry).to_be_in_viewport()
    server.site = site
    with page.expect_navigation():
        retry.click()
    wait_until_playable(page)
    assert state(page)["level"] == "1-2"


def test_a_frame_whose_page_is_missing_is_an_error_and_can_be_tried_again(page, serve, site):
    server = serve(without(site, "index.html"))
    page.goto(serve(article(element(server.url))).url)
    assert ask(page) == {"screen": "failure"}
    assert [error["fatal"] for error in heard(page, "error")] == [True]
    ask(page, "load('1-2')")
    server.site = site
    page.get_by_role("button", name="Try again").click()
    assert [start["level"] for start in heard(page, "start")] == ["1-2"]


def test_a_sandbox_without_cors_is_an_error_that_names_the_header(page, serve, site):
    server = serve(site)
    server.cors = False
    page.goto(serve(article(element(server.url, "sandbox"))).url)
    assert ask(page) == {"screen": "failure"}
    (error,) = heard(page, "error")
    assert "Access-Control-Allow-Origin" in error["message"]


def test_after_a_failed_update_a_retry_plays_the_kept_version(new_page, serve, site, tmp_path):
    newer = build_site(own_levels(tmp_path / "rooms", title="Newer"))
    server = serve(site)
    page = visit(new_page, server.url + "#play=1-2")
    server.site = without(newer, "game-")
    page.reload()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_function("() => document.title === 'Null Route'")
    wait_until_playable(page)
    assert state(page)["level"] == "1-2"
