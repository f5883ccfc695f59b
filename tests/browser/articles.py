"""Pages as people write them, with the manual's samples in them exactly as printed."""

import re
from pathlib import Path

from tests.support.browser import PATIENCE_MS

MANUAL = (Path(__file__).parents[2] / "docs/embedding.md").read_text("utf-8")
PROSE = "<p>" + "Some words about a game, which go on for a while. " * 12 + "</p>"
RECORDER = """<script>
    const heard = [], thrown = [];
    for (const name of ["ready", "start", "death", "clear", "error"]) {
        addEventListener(name, (event) => {
            if (event instanceof ErrorEvent) thrown.push(event.message);
            else if (event.detail) heard.push([name, event.detail]);
        }, true);
    }
    const messages = [];
    addEventListener("message", ({ data }) => messages.push(data));
</script>"""


def sample(words, site_url):
    """The manual's first sample that has these words. One of JavaScript is a plain script."""
    samples = re.findall(r"```(html|js)\n(.*?)```", MANUAL, re.DOTALL)
    language, text = next(found for found in samples if words in found[1])
    text = text.replace("https://example.org/game/", site_url)
    return f"<script>{text}</script>" if language == "js" else text


def element(site_url, attributes=""):
    return sample("<null-route", site_url).replace("<null-route", f"<null-route {attributes}")


def article(body, before=0):
    """`before` paragraphs come ahead of `body`, and many after it."""
    page = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>An article</title>
        <meta name="viewport" content="width=device-width, initial-scale=1">{RECORDER}
        <body style="max-width: 640px; margin: auto; padding: 0 16px">
        {PROSE * before}<a href="#top">A link</a>{body}{PROSE * 30}"""
    return {"index.html": page.encode()}


def game_frame(page):
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("#canvas", state="attached")
    return frame


def heard(page, name):
    """The details of every event of this name, once there is one."""
    found = f"heard.filter(([name]) => name === '{name}').map(([, detail]) => detail)"
    return page.wait_for_function(f"() => {found}.length && {found}").json_value()


def ask(page, command="state()"):
    """Playwright would wait for ever for an answer that never comes."""
    return page.evaluate(f"""() => Promise.race([
        document.querySelector("null-route").{command},
        new Promise((_, reject) => setTimeout(reject, {PATIENCE_MS}, "no answer")),
    ])""")
