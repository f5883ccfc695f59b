"""Runs probe_game.py in place of the game, and asks it what its host has told it."""

import json
from pathlib import Path

import msgspec

from tests.support.browser import state, wait_for_state

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "node_modules/axe-core/axe.min.js"
SWAP_MAIN = """Object.defineProperty(window, "pyodide", { set(runtime) {
    const { pyimport } = runtime;
    const swapped = { run: () => runtime.runPython(SOURCE, { filename: "main.py" }) };
    runtime.pyimport = (name) => (name === "zipped_modules" ? swapped : pyimport(name));
} })""".replace("SOURCE", json.dumps((HERE / "probe_game.py").read_text()))
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    return nullroute.state().results.length;
}"""


def with_probe(page):
    page.add_init_script(SWAP_MAIN)
    return page


def call(page, name, *arguments):
    """Has the probe call its host, and returns the result."""
    count = page.evaluate(PASTE, "!" + msgspec.json.encode([name, *arguments]).decode())
    return wait_for_state(page, f"s.results.length > {count}")["results"][count]


def settle(page):
    """The state, once the game has seen all that has happened so far."""
    return wait_for_state(page, f"s.frames > {state(page)['frames'] + 1}")


def held(page):
    return set(settle(page)["held"])


def events(page, kind):
    return [event for event in settle(page)["events"] if event["type"] == kind]


def next_event(page, kind, cause):
    """The first event of this kind that calling `cause` brings."""
    count = len(settle(page)["events"])
    cause()
    found = f"s.events.slice({count}).some((event) => event.type === '{kind}')"
    return next(e for e in wait_for_state(page, found)["events"][count:] if e["type"] == kind)


def serious_violations(page):
    page.evaluate(AXE.read_text())
    report = page.evaluate("() => axe.run({ iframes: false, preload: false })")
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in report["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
