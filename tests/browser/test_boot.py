"""Starting on any static host, and failing in plain words."""

import threading

import pytest

from game.site.builder import build_site
from game.site.imports import reachable
from game.site.server import SiteHandler
from tests.support.browser import (
    fetch_every_part,
    new_context,
    open_game,
    run_python,
    state,
    under,
    wait_for_state,
    wait_until_playable,
)
from tests.support.campaigns import own_levels, stage
from tests.support.commands import nullroute_serve, read_until
from tests.support.hosts import MislabellingHost, PlainHost, UnpackingHost, named
from tests.support.traffic import fetched_before_playable, megabytes

NOTE_VIOLATIONS = """window.violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI))"""
# Libraries import more of themselves, and of the standard library, on paths such as these.
RARE_PATHS = """
import traceback, warnings, msgspec, numpy as np
warnings.warn("a warning")
repr(np.arange(3000.0)), np.arange(3).mean(where=[True] * 3), np.ravel([1]), np.dtype("i4,u1")
reports = []
for mistake in ("np.zeroes", "np.zeros(2) + np.zeros(3)", "np.add('a', 1)", "np.zeros(1).sum(5)",
                "msgspec.json.decode(b'[1]', type=dict[str, int])", "b'\\\\xff'.decode()", "1 +"):
    try:
        eval(mistake)
    except Exception:
        reports.append(traceback.format_exc())
reports
"""
# The neighbours of each cut, which would be the first to suffer from a range that is too wide.
BESIDE_THE_CUTS = r"""
import array, atexit, binascii, errno, math, os, struct, unicodedata, zlib
import _bisect, _csv, _heapq, _json, _queue, _random, _symtable, pyexpat
seen = []
parser = pyexpat.ParserCreate()
parser.StartElementHandler = lambda *element: seen.append(element)
parser.Parse('<?xml version="1.0" encoding="cp1252"?><a b="é&amp;"/>'.encode("cp1252"), True)
repr([
    seen, zlib.decompress(zlib.compress(b"ab" * 999, 9))[-3:], zlib.crc32(b"a"),
    array.array("h", [1, 2]).tobytes(), binascii.b2a_qp(b"\xff"), struct.pack(">eI", 1.5, 7),
    _bisect.bisect_left([1, 2], 2), next(_csv.reader(["a,b"], delimiter=",")),
    _json.scanstring('a"', 0), _queue.SimpleQueue().empty(), _random.Random(1).getrandbits(20),
    [round(f(0.5), 9) for f in (math.asinh, math.atanh, math.exp, math.gamma, math.acos)],
    [unicodedata.normalize(form, "é한ﬁe\u0301") for form in ("NFC", "NFKD")],
    [(unicodedata.category(c), unicodedata.east_asian_width(c)) for c in "金🔥\u0301"],
    "ß".upper(), float("1e-7"), os.strerror(errno.ENOENT),
])
"""
TUPLES = """
from collections import namedtuple
def works(count):
    names = [f"field{number}" for number in range(count)]
    made = namedtuple("Made", [*names, "last"], defaults=[-1])
    return made(*range(count)) == made(**dict(zip(names, range(count)))) == (*range(count), -1)
all(map(works, range(20))) and namedtuple("Empty", "")() == ()
"""
ANNOTATIONS = """
import annotationlib, msgspec
class Unknown:
    field: -one + 2 * other < third
class Tree(msgspec.Struct):
    branches: list["Tree"]
import sys; sys.modules["probe"] = type(sys)("probe"); sys.modules["probe"].Tree = Tree
written = annotationlib.get_annotations(Unknown, format=annotationlib.Format.STRING)
tree = msgspec.convert({"branches": [{"branches": []}]}, Tree)
written == {"field": "-one + 2 * other < third"} and tree == Tree([Tree([])])
"""
MASKS = """
import numpy as np
a, b = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], bool)
found = a & b, a | b, ~a, abs(b), np.array([a.all(), a.any()]), np.array([3, 1, 2]).argsort()
[[*map(int, each)] for each in found] == [
    [0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1], [0, 1], [1, 2, 0]
]
"""
CUT_OFF = """
import unicodedata
def refusal(source):
    try:
        exec(source)
    except Exception as error:
        return type(error).__name__
[refusal(each) for each in ("import _sqlite3", "import _testcapi", "unicodedata.lookup('SPACE')")]
"""


@pytest.fixture(scope="module")
def booted(browser, site_url):
    with new_context(browser) as context:
        context.add_init_script(NOTE_VIOLATIONS)
        page = open_game(context.new_page(), site_url)
        page.evaluate("() => { requestAnimationFrame = () => 0; }")  # or it slows the later tests
        yield page


def failure_shown(page):
    dialog = page.locator("dialog[data-name=failure]")
    return dialog.locator("h2").inner_text(), dialog.locator("textarea").input_value()


def test_the_download_before_the_first_frame_keeps_to_its_budget(booted, site):
    fetched = fetched_before_playable(booted)
    assert named(site, "python") in fetched
    assert named(site, "glyphs") not in fetched
    assert megabytes(site, fetched, ".br") <= 4
    assert megabytes(site, fetched, ".gz") <= 5


def test_every_module_that_ships_imports_in_the_browser(booted):
    fetch_every_part(booted)
    paths = reachable().sources.keys() - {"main.py"}
    modules = [p.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for p in paths]
    assert run_python(booted, f"len([__import__(name) for name in {modules}])") == len(paths)


def test_the_libraries_rare_paths_find_their_modules(booted):
    reports = run_python(booted, RARE_PATHS)
    assert len(reports) == 7
    assert not [report for report in reports if "No module named" in report]


def test_what_lies_beside_the_interpreters_cuts_works_as_it_does_natively(booted):
    statements, start, rest = BESIDE_THE_CUTS.partition("repr(")
    exec(statements, native := {})
    assert run_python(booted, BESIDE_THE_CUTS) == eval(start + rest, native)


def test_what_is_cut_from_the_interpreter_is_refused_and_crashes_nothing(booted):
    assert run_python(booted, CUT_OFF) == ["ModuleNotFoundError"] * 2 + ["KeyError"]


@pytest.mark.parametrize("source", [TUPLES, ANNOTATIONS, MASKS])
def test_the_patched_libraries_answer_as_they_would_unpatched(booted, source):
    assert run_python(booted, source) is True


def test_the_game_keeps_to_its_content_security_policy_which_stops_injected_script(booted):
    assert booted.evaluate("violations") == []
    booted.evaluate("""() => document.head.append(
        Object.assign(document.createElement("script"), { text: "window.injected = true" }))""")
    booted.wait_for_function("() => violations.length")
    assert booted.evaluate("window.injected") is None


@pytest.mark.parametrize("host", [PlainHost, UnpackingHost, MislabellingHost])
def test_it_boots_compressed_from_a_nested_path_and_asks_no_other_origin(page, serve, site, host):
    url = serve(under("games/null route", site), host).url + "games/null%20route/"
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert state(open_game(page, url))["screen"] == "title"
    assert all(request.startswith(url) for request in requests)
    sizes = page.evaluate("""() => performance.getEntriesByType("resource")
        .filter((entry) => /\\.(wasm|zip|apk)/.test(entry.name))
        .map((entry) => entry.encodedBodySize)""")
    assert 3e6 < sum(sizes) < 6e6


def test_the_picture_and_a_true_bar_show_while_it_loads_and_a_stall_is_explained(page, serve, site):
    released = threading.Event()

    class StallingHost(SiteHandler):
        def do_GET(self):
            if self.path.startswith("/packages-"):
                released.wait(60)
            super().do_GET()

    page.clock.install()
    page.goto(serve(site, StallingHost).url, wait_until="commit")
    page.wait_for_function("""() => document.querySelector("#loader img")?.naturalWidth
        && document.querySelector("progress")?.value > 0.4""")
    assert page.locator("progress").evaluate("(bar) => bar.value") < 0.8
    page.clock.run_for(25_000)
    assert "nothing has arrived" in failure_shown(page)[1]
    released.set()


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("python", None, "404"),
        ("pyodide", None, "pyodide-"),
        ("stdlib", lambda content: content[:1000], "stdlib-"),
        ("python", lambda content: content[:-9], "bytes arrived"),
    ],
)
def test_a_missing_or_cut_off_file_shows_its_cause(page, serve, site, file, damage, cause):
    name = named(site, file)
    broken = {key: content for key, content in site.items() if not key.startswith(name)}
    page.goto(serve(broken | ({name: damage(site[name])} if damage else {})).url)
    title, details = failure_shown(page)
    assert title == "The download did not finish"
    assert cause in details


def test_trying_again_gets_past_a_damaged_file_that_the_browser_has_cached(page, serve, site):
    name = named(site, "game")
    server = serve({**site, f"{name}.br": site[f"{named(site, 'style')}.br"]})
    page.goto(server.url)
    assert name in failure_shown(page)[1]
    server.site = site
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_playable(page)


def test_a_browser_that_cannot_compile_the_interpreter_is_told_that_it_is_too_old(page, site_url):
    page.add_init_script(
        "WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array([0, 97]))"
    )
    page.goto(site_url)
    assert failure_shown(page)[0] == "This browser cannot run the game"


def test_without_its_script_the_page_still_says_what_to_do(page, serve, site):
    page.goto(serve({n: content for n, content in site.items() if not n.startswith("boot-")}).url)
    assert page.get_by_role("link", name="try again").is_visible()


def test_a_campaign_of_ones_own_plays_beside_the_main_game_with_saves_apart(
    page, serve, site, tmp_path
):
    url = serve(site | under("mine", build_site(own_levels(tmp_path / "rooms")))).url
    open_game(page, f"{url}mine/")
    for level in ("1-1", "1-2", "1-3"):
        page.evaluate(f"location.hash = 'play={level}'")
        wait_for_state(page, f"s.screen === 'play' && s.level === '{level}'")
        page.keyboard.down("ArrowRight")
        wait_for_state(page, "s.screen === 'tally'")
        page.keyboard.up("ArrowRight")
    saves = page.evaluate("() => ({ ...localStorage })")
    assert saves
    assert all(key.startswith("nullroute:rooms:") for key in saves)
    assert "New game" in state(open_game(page, url))["menu"]
    assert "New game" not in state(open_game(page, f"{url}mine/"))["menu"]


def test_with_watch_a_saved_level_is_reloaded_and_a_broken_one_is_reported(page, site, tmp_path):
    levels = own_levels(tmp_path / "rooms")
    with nullroute_serve("--watch", "--levels", levels) as server:
        before = state(open_game(page, f"{server.url}#play=1-2"))
        (levels / "1-2.json").write_text("{")
        assert "1-2.json" in read_until(server, "Still serving")
        with page.expect_navigation():
            (levels / "1-2.json").write_text(stage("Moved").replace('"x": 2', '"x": 12'))
        wait_until_playable(page)
        assert (state(page)["level"], state(page)["x"]) == ("1-2", before["x"] + 160)
