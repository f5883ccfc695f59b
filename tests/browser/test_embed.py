import json

import pytest
from playwright.sync_api import expect

from game.formats.link import encode
from game.formats.reader import read_stage
from tests.support.browser import (
    new_context,
    serving,
    state,
    wait_for_state,
    wait_until_playable,
)
from tests.support.probing import call, events, held, next_event, serious_violations, with_probe

# The exit is to the right of the start, and a pit to the left.
CORRIDOR = {
    "version": 1,
    "title": "Corridor",
    "width": 30,
    "height": 17,
    "start": {"x": 3, "y": 14},
    "exit": {"x": 6, "y": 14},
    "regions": [{"type": "ground", "left": 2, "top": 15, "right": 30, "bottom": 17}],
}
RECORDER = """<script>
    const heard = [];
    for (const name of ["ready", "start", "death", "clear", "error"]) {
        addEventListener(name, ({ target, detail }) => heard.push([name, detail, target.id]), true);
    }
    const messages = [];
    addEventListener("message", ({ data }) => messages.push(data));
</script>"""


def blog(body):
    page = f"""<!doctype html><html lang="en"><title>A blog</title>{RECORDER}
        <input aria-label="Comment" autofocus><div style="width: 480px">{body}</div>
        <div style="height: 300vh"></div>"""
    return {"index.html": page.encode()}


def script(site_url):
    return f'<script src="{site_url}embed.js" defer></script>'


def frame_of(page, selector):
    frame = page.wait_for_selector(selector).content_frame()
    frame.wait_for_selector("#canvas")
    return frame


def expect_event(page, name, cause):
    count = page.evaluate("heard.length")
    cause()
    found = f"() => heard.slice({count}).find(([name]) => name === '{name}')"
    return page.wait_for_function(found).json_value()[1]


def command(page, text):
    """Gives a command, and returns the state that follows it."""
    return page.evaluate(f"() => {{ game.{text}; return game.state() }}")


@pytest.fixture(scope="module")
def code():
    return encode(read_stage(json.dumps(CORRIDOR).encode()))


@pytest.fixture(scope="module")
def booted(browser, site_url):
    """A blog on a second origin with two embeds, of which the first starts by itself."""
    body = f"""{script(site_url)}<null-route id="game" level="1-1" autostart muted></null-route>
        <null-route id="other" level="1-1"></null-route>"""
    with serving(blog(body)) as server, new_context(browser) as context:
        page = context.new_page()
        page.goto(server.url)
        frame = frame_of(page, "#game iframe")
        wait_until_playable(frame)
        yield page, frame


@pytest.fixture
def embed(booted):
    booted[0].evaluate("() => scrollTo(0, 0)")
    return booted


def test_the_script_is_under_five_kilobytes(site):
    assert len(site["embed.js"]) < 5000


def test_an_embed_that_starts_by_itself_takes_neither_focus_nor_its_neighbour(embed):
    page, _ = embed
    page.wait_for_function("() => heard.length >= 2")
    assert page.evaluate("heard.slice(0, 2).map(([name, , id]) => name + ' ' + id)") == [
        "ready game",
        "start game",
    ]
    expect(page.get_by_label("Comment")).to_be_focused()
    assert page.evaluate("game.state()").items() >= {"level": "1-1", "muted": True}.items()
    assert page.evaluate("other.state()") == {"screen": "poster"}


def test_every_command_works(embed, code):
    page, frame = embed
    expect_event(page, "start", lambda: command(page, f"load('{code}')"))
    frame.click("#canvas")
    page.keyboard.press("Space")  # a shared level waits for the first input
    wait_for_state(frame, "s.tick > 20")
    paused = command(page, "pause()")
    assert paused["screen"] == "paused"
    assert command(page, "resume()")["screen"] == "play"
    assert command(page, "restart()")["tick"] < paused["tick"]
    assert command(page, "mute(false)")["muted"] is False
    assert command(page, "mute()")["muted"] is True
    assert command(page, "setAttribute('level', '1-1 ')")["level"] == "1-1"


def test_deaths_and_a_clear_are_reported_and_nothing_is_stored(embed, code):
    page, frame = embed
    command(page, f"load('{code}')")
    frame.click("#canvas")
    assert expect_event(page, "death", lambda: page.keyboard.down("ArrowLeft"))["deaths"] == 1
    page.keyboard.up("ArrowLeft")
    clear = expect_event(page, "clear", lambda: page.keyboard.down("ArrowRight"))
    page.keyboard.up("ArrowRight")
    assert clear["seconds"] == pytest.approx(clear["ticks"] / 60, abs=0.01)
    assert clear["deaths"] >= 1
    assert clear["marks"]
    assert frame.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("load('9-9')", "9-9"),
        ("load('thisisnotacodeatall')", "link"),
        ("load({})", "level"),
        ("mute('yes')", "true or false"),
    ],
)
def test_a_bad_command_is_an_error_event(embed, bad, cause):
    page, frame = embed
    assert cause in expect_event(page, "error", lambda: command(page, bad))["message"]
    assert state(frame)["screen"] != "failure"


def test_only_the_parent_is_obeyed(embed):
    page, frame = embed
    command(page, "load('1-1')")
    order = "postMessage({ nullroute: 'pause' }, '*')"
    frame.evaluate(f"() => new Promise((done) => {{ onmessage = () => done(); {order} }})")
    assert state(frame)["screen"] == "play"


def test_the_wheel_scrolls_the_blog_and_out_of_view_the_game_pauses(embed):
    page, frame = embed
    command(page, "load('1-1')")
    frame.click("#canvas")
    wait_for_state(frame, "s.tick > 0")
    page.mouse.wheel(0, 900)
    page.wait_for_function("() => scrollY > 400")
    frame.wait_for_function("() => nullroute.state().screen === 'paused'", polling=50)


def test_removing_the_element_ends_its_frame(embed):
    page, _ = embed
    other = frame_of(page, "#other iframe")
    with page.expect_event("framedetached"):
        unanswered = "const answer = other.state(); other.remove(); return answer.catch(String)"
        assert "removed" in page.evaluate(f"() => {{ {unanswered} }}")
    assert other.is_detached()


def test_a_sandboxed_embed_downloads_the_runtime_only_on_a_click(page, serve, site_url, code):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    body = f'{script(site_url)}<null-route id="game" level="{code}" sandbox></null-route>'
    page.goto(serve(blog(body)).url, wait_until="load")
    frame = frame_of(page, "#game iframe")
    assert command(page, "mute()") == {"screen": "poster"}
    assert frame.evaluate("origin") == "null"
    assert serious_violations(frame) == []
    assert not [url for url in requested if any(kind in url for kind in (".wasm", ".zip", ".apk"))]
    expect_event(page, "ready", frame.get_by_role("button", name="Play").click)
    expect_event(page, "clear", lambda: page.keyboard.down("ArrowRight"))
    assert state(frame)["muted"] is True


def test_a_plain_frame_shows_a_poster_and_speaks_by_message(page, serve, site_url):
    page.goto(serve(blog(f'<iframe src="{site_url}#play=1-1" title="Game"></iframe>')).url)
    frame = frame_of(page, "iframe")
    frame.get_by_role("button", name="Play").click()
    page.wait_for_function("() => messages.some((message) => message.nullroute === 'start')")
    page.evaluate("""() => {
        for (const nullroute of ["pause", "storage", "state"]) {
            frames[0].postMessage({ nullroute, id: 7 }, "*");
        }
    }""")
    page.wait_for_function("() => messages.at(-1).id === 7")
    refusal, answer = page.evaluate("messages.slice(-2)")
    assert refusal["detail"] == {"message": 'there is no command "storage"'}
    assert (answer["detail"]["screen"], answer["detail"]["level"]) == ("paused", "1-1")


def test_the_example_page_is_live(page, site_url):
    page.goto(site_url + "embed-example.html")
    page.get_by_role("button", name="state()").click()
    page.get_by_role("log").get_by_text('{"screen":"poster"}').wait_for()
    assert f'src="{site_url}embed.js"' in page.locator("#snippet").text_content()
    assert serious_violations(page) == []


@pytest.fixture(scope="module")
def portal(browser, site):
    """The full game in a frame of another site, as on itch.io, with a configured address."""
    configured = site["index.html"].replace(
        b'"shareAddress": ""', b'"shareAddress": "https://x.test/"'
    )
    pages = {name: content for name, content in site.items() if not name.startswith("index.html")}
    with serving(pages | {"index.html": configured}) as home, new_context(browser) as context:
        body = f'<iframe src="{home.url}" width="480" height="270" allow="fullscreen"></iframe>'
        with serving(blog(body)) as server:
            page = with_probe(context.new_page())
            page.goto(server.url.replace("127.0.0.1", "localhost"))
            frame = frame_of(page, "iframe")
            wait_until_playable(frame)
            yield page, frame


NOTE_FULLSCREEN = """() => document.addEventListener("fullscreenchange", () => {
    window.wentFullscreen = Boolean(document.fullscreenElement);
}, { once: true })"""


def keys_reach(page, frame):
    page.keyboard.down("ArrowDown")
    reached = held(frame) == {"ArrowDown"}
    page.keyboard.up("ArrowDown")
    return reached


def test_in_a_frame_keys_work_again_after_a_click_outside_and_after_fullscreen(portal):
    page, frame = portal
    frame.click("#canvas")
    assert keys_reach(page, frame)
    next_event(frame, "FocusLost", page.get_by_label("Comment").click)
    page.keyboard.type("w d")
    assert page.get_by_label("Comment").input_value() == "w d"
    assert not keys_reach(page, frame)
    frame.click("#canvas")
    for fullscreen in ("true", "false"):
        assert keys_reach(page, frame)
        # The event, which lets go of held keys, comes a frame after the element has changed.
        frame.evaluate(NOTE_FULLSCREEN)
        call(frame, "toggle_fullscreen")
        frame.wait_for_function(f"() => window.wentFullscreen === {fullscreen}")
    assert keys_reach(page, frame)


def test_space_and_arrows_do_not_scroll_the_page_and_tab_leaves_the_game(portal):
    page, frame = portal
    frame.click("#canvas")
    frame.evaluate("""() => {
        window.scrolling = [];
        addEventListener("keydown", (e) => e.defaultPrevented || scrolling.push(e.code));
    }""")
    for key in ("Space", "ArrowDown", "PageDown", "End", "Shift+Tab"):
        page.keyboard.press(key)
    expect(page.get_by_label("Comment")).to_be_focused()
    assert frame.evaluate("scrolling") == ["Tab"]
    assert page.evaluate("scrollY") == 0


def test_the_full_game_in_a_frame_shares_the_configured_address_and_takes_no_commands(portal):
    page, frame = portal
    assert call(frame, "share_address") == "https://x.test/"
    frame.evaluate("() => { onmessage = () => window.delivered = true }")
    page.evaluate("frames[0].postMessage({ nullroute: 'restart' }, '*')")
    frame.wait_for_function("() => window.delivered")
    assert events(frame, "Command") == []
    assert call(frame, "embedded") is False
