"""Drives the built site in a browser, for the tests and the benchmarks."""

import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from game.site.server import SiteServer

PATIENCE_MS = 60_000  # only a failing test ever waits this long
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HAS_ALL = """
import contextlib, game.parts
with contextlib.suppress(game.parts.NotHereYet):
    for part in {*game.parts._late.values()}:
        game.parts.require(part)
not game.parts._late
"""
# By the game's clock, to which a slow frame is worth a tenth of a second at most.
GAME_TIME = """async (ms) => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    for (let then = await frame(), now; ms > 0; then = now) {
        now = await frame();
        ms -= Math.min(now - then, 100);
    }
}"""
MARKED = """(mark) => performance.getEntriesByName(mark).length > 0
    || window.nullroute?.state().screen === "failure" """


def system_chromium(*, bare=False):
    """None leaves Playwright to use its own.

    The bare one builds no toolbar for each page, which is over a third of the cost of a boot.
    """
    shell = shutil.which("chromium-headless-shell") if bare else None
    return os.environ.get("NULLROUTE_CHROMIUM") or shell or shutil.which("chromium")


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright, launch(playwright.chromium, *flags) as browser:
        yield browser


def launch(browser_type, *flags, bare=False):
    return browser_type.launch(executable_path=system_chromium(bare=bare), args=[*QUIET, *flags])


@contextmanager
def serving(files, handler=None):
    """A server for these contents by address, on an origin of its own: see `.url` and `.site`."""
    with SiteServer(files, "127.0.0.1", 0, cors=True) as server:
        server.RequestHandlerClass = handler or server.RequestHandlerClass
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def new_context(browser, **options):
    """A fresh profile. Service workers are off unless asked for: they download everything again."""
    defaults = {"viewport": {"width": 960, "height": 540}, "service_workers": "block"}
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(PATIENCE_MS)
    return context


def open_game(page, url, until="settled"):
    page.goto(url, wait_until="commit")
    wait_until_playable(page, until)
    return page


def wait_until_playable(page, until="settled"):
    """`page` may be a frame. If the game fails instead, so does this, with the game's report.

    It is "playable" at its first frame, and "settled" when its later parts have been downloaded.
    """
    page.wait_for_function(MARKED, arg=f"nullroute:{until}", polling=50)
    assert_not_failed(page)


def fetch_every_part(page):
    """For Python that is run from outside, which cannot wait for a part as the game does."""
    page.wait_for_function("(source) => pyodide.runPython(source)", arg=HAS_ALL, polling=50)


def state(page):
    return page.evaluate("() => nullroute.state()")


def wait_for_state(page, condition):
    """Waits until a JavaScript condition on the state `s` holds, and returns that state."""
    check = f"""() => {{
        const s = nullroute.state();
        return (s.screen === "failure" || ({condition})) && s;
    }}"""
    reached = page.wait_for_function(check).json_value()
    assert_not_failed(page)
    return reached


def let_pass(page, seconds):
    """A new screen ignores what may still be the press that opened it."""
    page.evaluate(GAME_TIME, 1000 * seconds)


def assert_not_failed(page):
    details = page.locator("dialog[data-name=failure] textarea")
    assert not details.count(), details.input_value()


def run_python(page, source):
    """Runs Python in the page's runtime. The last expression's value comes back as plain data."""
    run = """(source) => {
        const value = pyodide.runPython(source, { globals: pyodide.toPy({ __name__: "probe" }) });
        return value?.toJs?.({ dict_converter: Object.fromEntries }) ?? value;
    }"""
    return page.evaluate(run, source)
