"""The service worker: offline play, and updates."""

from msgspec.structs import replace

from game.formats.campaign import load_stage
from game.formats.link import share_url
from game.site.builder import build_site
from tests.support.browser import open_game, state, wait_for_state, wait_until_playable
from tests.support.campaigns import own_levels
from tests.support.hosts import PlainHost, named

WHOLE_BROWSER = True  # only that judges whether a site can be installed
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => (worker.onstatechange = changed));
    }
    return worker.state;
}"""
HAS_GLYPHS = "from game.render import font; font.width('金') > font.width(font.STAND_IN)"
KEPT_SOUNDS = """async () => {
    while (!(await caches.match(`AUDIO/effects.ogg`))) {
        await new Promise((go) => setTimeout(go, 50));
    }
}"""


class Unreliable(PlainHost):
    """Hangs up, even on open connections, while the server's `down` is set."""

    def do_GET(self):
        self.close_connection = True
        if not getattr(self.server, "down", False):
            super().do_GET()


def visit(new_page, url):
    page = open_game(new_page(service_workers="allow"), url)
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    return page


def reloaded(page):
    page.reload(wait_until="commit")
    wait_until_playable(page)
    return page


def test_after_one_visit_it_is_installable_and_opens_a_link_with_sound_offline(
    new_page, serve, site
):
    server = serve(site, Unreliable)
    page = visit(new_page, server.url)
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    manifest = devtools.send("Page.getAppManifest")
    assert not manifest["errors"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}
    audio = next(name for name in site if name.startswith("audio-")).partition("/")[0]
    page.evaluate(KEPT_SOUNDS.replace("AUDIO", audio))
    server.down = True
    page.goto("about:blank")
    stage = replace(load_stage("1-1"), title="Сейф 金庫 🔥")
    open_game(page, share_url(f"{server.url}index.html?from=chat", stage))
    page.wait_for_function("(source) => pyodide.runPython(source)", arg=HAS_GLYPHS, polling=100)
    assert wait_for_state(page, "s.hash")["x"] is not None
    assert page.evaluate(f"async () => (await fetch('{audio}/index.json')).ok")


def test_an_update_is_whole_or_not_at_all_and_never_interrupts_play(
    new_page, serve, site, tmp_path
):
    newer = build_site(own_levels(tmp_path / "rooms", title="Newer"))
    server = serve(site, Unreliable)
    page = visit(new_page, f"{server.url}#play=1-1")
    page.evaluate("window.uninterrupted = true")

    server.site = {n: file for n, file in newer.items() if not n.startswith(named(newer, "game"))}
    assert page.evaluate(UPDATE) == "redundant"
    server.down = True
    assert open_game(page.context.new_page(), server.url).title() == "Null Route"
    page.context.pages[1].close()

    server.site, server.down = newer, False
    assert page.evaluate(UPDATE) == "activated"
    assert page.evaluate("window.uninterrupted")
    assert state(page)["level"] == "1-1"
    server.down = True
    assert reloaded(page).title() == "Newer"

    server.site, server.down = site, False  # deployed over the kept one, it runs at the next load
    assert reloaded(page).title() == "Null Route"
