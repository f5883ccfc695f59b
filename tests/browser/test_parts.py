"""The parts of the game that arrive after its first frame, on a line that fails them."""

import io
import zipfile

from game.formats.campaign import load_stage
from game.formats.link import share_url
from tests.support.browser import open_game, state, wait_for_state
from tests.support.hosts import named


def without_parts(site):
    return {name: content for name, content in site.items() if not name.startswith("part-")}


def test_a_part_takes_with_it_the_modules_and_libraries_that_only_it_needs(site):
    editor = zipfile.ZipFile(io.BytesIO(site[named(site, "part-editor")])).namelist()
    assert {"game/editor/screen.pyc", "segno/encoder.pyc"} <= set(editor)
    assert b"segno/" not in site[named(site, "packages")]


def test_the_first_level_and_links_need_no_part_and_the_rest_waits_for_its_own(page, serve, site):
    server = serve(without_parts(site))
    assert "Lockdown" in state(open_game(page, server.url))["menu"]
    for fragment in ("play=1-1", share_url("", load_stage("2-1")).partition("#")[2]):
        before = state(page)["hash"]
        page.evaluate("(fragment) => { location.hash = fragment; }", fragment)
        wait_for_state(page, f"s.screen === 'play' && s.hash !== {before or 'null'!r}")
    page.evaluate("location.hash = 'play=1-2'")
    wait_for_state(page, "s.screen === 'waiting' && s.message.includes('404')")
    page.keyboard.press("Escape")
    wait_for_state(page, "s.screen === 'play'")
    page.evaluate("location.hash = 'edit'")
    wait_for_state(page, "s.screen === 'waiting'")
    server.site = site
    wait_for_state(page, "s.screen === 'edit'")
    page.evaluate("location.hash = 'play=1-2'")
    wait_for_state(page, "s.screen === 'play' && s.level === '1-2'")


def test_an_address_that_needs_a_part_has_it_in_the_first_frame(page, site_url):
    assert state(open_game(page, f"{site_url}#edit", until="playable"))["screen"] == "edit"
