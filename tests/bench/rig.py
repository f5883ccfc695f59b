"""What the benchmarks share: the built site in Chromium, interleaved runs, and the table's rows."""

from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from statistics import median
from typing import NamedTuple

from game.site.archives import zipped
from game.site.builder import build_site
from game.site.cache import read_tree
from game.site.runtime import library_of
from tests.support.browser import (
    chromium,
    fetch_every_part,
    new_context,
    open_game,
    run_python,
    serving,
)

QUICK_SHARE = 8  # a quick run plays one solution in so many
ADD_SOURCES = """async () => {
    for (const name of ["stdlib.zip", "extras.zip"]) {
        const response = await fetch(`bench/${name}`);
        pyodide.FS.writeFile(`/${name}`, new Uint8Array(await response.arrayBuffer()));
    }
}"""
# Shipped modules come first, so what is measured is what ships.
EXTEND_PATHS = """
import sys
for name, module in list(sys.modules.items()):
    if isinstance(path := getattr(module, "__dict__", {}).get("__path__"), list):
        path += [f"/{archive}.zip/{name.replace('.', '/')}" for archive in ("stdlib", "extras")]
sys.path += ["/stdlib.zip", "/extras.zip"]
"""


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    verdict: str = ""


def versus(work, ours, peer_name, peer, unit="ms", at_least=None):
    """A comparison in which less is better. The ratio is the peer's figure over ours."""
    target = (f"{at_least:g}x", verdict(peer / ours >= at_least)) if at_least else ()
    figures = (_amount(ours, unit), f"{peer_name}: {_amount(peer, unit)}", f"{peer / ours:.1f}x")
    return Row(work, *figures, *target)


def figure(work, ours, unit="ms", at_most=None):
    target = (f"at most {at_most:g} {unit}", verdict(ours <= at_most)) if at_most else ()
    return Row(work, _amount(ours, unit), "", "", *target)


class Rig:
    def __init__(self, site, server, browser, rounds, thorough, quick):
        self.site, self.server, self.browser = site, server, browser
        self.rounds, self.thorough, self.quick = rounds, thorough, quick

    def sample(self, many):
        return many[::QUICK_SHARE] if self.quick else many

    def interleaved(self, *measures):
        """The median of what each function returns. They take turns, after a turn to warm up."""
        turns = [[measure() for measure in measures] for _ in range(1 + self.rounds)]
        return [median(results) for results in zip(*turns[1:], strict=True)]

    @contextmanager
    def game(self, fragment="", script=None, **context_options):
        """A page on which the game is running. `script` is a file to run before the page's own."""
        with new_context(self.browser, **context_options) as context:
            if script:
                context.add_init_script(path=script)
            yield open_game(context.new_page(), self.server.url + fragment)

    @contextmanager
    def python(self, *distributions):
        """The site's runtime with the game stopped, as `call("module.function", *arguments)`.

        It can import the game, the files of `tests/bench/inside/`, the whole standard library,
        numpy and pygame, and the installed pure-Python distributions named here.
        """
        with self.page_and_python(*distributions) as (page, call):
            page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
            yield call

    @contextmanager
    def page_and_python(self, *distributions, script=None):
        """Like `python`, but the game goes on."""
        stdlib, packages = library_of([]) / "stdlib.zip", library_of([]) / "packages"
        extras = read_tree(packages) | read_tree(Path(__file__).with_name("inside"))
        for name in distributions:
            sources = (file for file in metadata.files(name) if file.suffix == ".py")
            extras |= {file.as_posix(): file.read_binary() for file in sources}
        files = {"bench/stdlib.zip": stdlib.read_bytes(), "bench/extras.zip": zipped(extras)}
        self.server.site = self.site | files
        with self.game(script=script) as page:
            fetch_every_part(page)
            page.evaluate(ADD_SOURCES)
            run_python(page, EXTEND_PATHS)

            def call(function, *arguments):
                module = function.rpartition(".")[0]
                return run_python(page, f"import {module}\n{function}(*{arguments!r})")

            yield page, call


@contextmanager
def open_rig(rounds, thorough=False, quick=False):
    site = build_site()
    with serving(site) as server, chromium() as browser:
        yield Rig(site, server, browser, rounds, thorough, quick)


def _amount(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def verdict(met):
    return "met" if met else "MISSED"
