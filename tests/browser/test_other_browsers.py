"""Every browser boots the site and plays a solution to the hash that native Python gets.

Playwright cannot drive Debian's Firefox or WebKit, so a page runs the check and reports back.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

import pytest

from game.site.server import SiteHandler
from tests.support.browser import new_context

PLAY = """
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats.campaign import load_solution, load_stage
replay = replayed(load_stage("1-1"), load_solution("1-1"))
outcome = f"{replay.cleared} {state_hash(replay.world)}"
"""
CHECK = """<!doctype html><iframe src="index.html" width="640" height="360"></iframe>
<script type="module">
  const game = frames[0];
  const report = (result) => fetch(`report?${encodeURIComponent(JSON.stringify(result))}`);
  const screen = () => game.nullroute?.state().screen;
  while (!["title", "failure"].includes(screen())) await new Promise((go) => setTimeout(go, 100));
  try {
    if (screen() === "failure") throw game.document.querySelector("textarea").value;
    const canvas = game.document.querySelector("canvas");
    const colours = () => new Set(new Uint32Array(
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
    while (colours() < 10) await new Promise((go) => setTimeout(go, 100));
    const settled = () => game.performance.getEntriesByName("nullroute:settled").length;
    while (!settled()) await new Promise((go) => setTimeout(go, 100));
    report(game.pyodide.runPython(SOURCE));
  } catch (error) {
    report(String(error));
  }
</script>""".replace("SOURCE", json.dumps(f"{PLAY}outcome"))
FIREFOX_PREFERENCES = 'user_pref("network.dns.disabled", true);'  # so that it calls nobody


def debian_command(name, folder):
    if name == "firefox" and shutil.which("firefox-esr"):
        (folder / "user.js").write_text(FIREFOX_PREFERENCES)
        return ["firefox-esr", "--headless", "--no-remote", "--profile", folder]
    if name == "webkit" and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"):
        # With no GPU, its accelerated canvas has been seen to crash while compiling a shader.
        program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        return ["xvfb-run", "-a", program, "--enable-2d-canvas-acceleration=false"]
    return None


@contextmanager
def showing(url, name, browser, folder):
    """Debian's build of the browser if it is installed, and else Playwright's."""
    if command := debian_command(name, folder):
        env = {**os.environ, "HOME": str(folder), "NO_AT_BRIDGE": "1"}
        with subprocess.Popen([*command, url], env=env, start_new_session=True) as process:
            try:
                yield
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
    else:
        with new_context(browser(name)) as context:
            page = context.new_page()
            with page.expect_response("**/report?*"):
                page.goto(url)
            yield


@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_it_boots_draws_and_plays_a_solution_to_the_native_hash(
    name, any_browser, serve, site, tmp_path
):
    reports = queue.Queue()

    class Listener(SiteHandler):
        def do_GET(self):
            if self.path.startswith("/report?"):
                reports.put(json.loads(unquote(self.path.partition("?")[2])))
            super().do_GET()

    exec(PLAY, native := {})
    url = serve({**site, "check.html": CHECK.encode()}, Listener).url + "check.html"
    with showing(url, name, any_browser, tmp_path):
        assert reports.get(timeout=180) == native["outcome"]
    assert native["replay"].cleared


@pytest.fixture
def any_browser(playwright, browser):
    launched = []

    def by_name(name):
        if name == "chromium":
            return browser
        launched.append(playwright[name].launch())
        return launched[-1]

    yield by_name
    for other in launched:
        other.close()
