"""Start-up and frames beside the first release, which is built from the repository's history.

Both get the same keys in the same frames, so they play the same ticks.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.site.archives import unzipped
from game.site.cache import cached, read_tree, write_tree
from tests.bench.bench_startup import cold_start, start
from tests.bench.reel import Reel, percentile
from tests.bench.rig import versus
from tests.support.browser import (
    PATIENCE_MS,
    QUIET,
    new_context,
    open_game,
    serving,
    system_chromium,
)

RELEASE = "696bca1"
LEVELS = "1-3", "2-4", "3-3", "4-5"
KEYS = (("ArrowRight", 50), ("Space", 25), ("KeyX", 20), ("ArrowLeft", 25)) * 5  # and frames
PHONE = {"latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 2e6 / 8}
KEPT = "() => navigator.serviceWorker.controller?.state === 'activated'"
STAY_MS = 3000  # at the title, between the visits
BUILD = "from game.cli import main; main(['build', '--out', 'site'])"


def run(rig):
    with serving(read_tree(cached("release", RELEASE, _build_release))) as released:
        urls = rig.server.url, released.url
        visits = [[_visits(rig.browser, url) for url in urls] for _ in range(rig.rounds)]
        for number, which in enumerate(("first", "return")):
            ours, theirs = (median(one[side][number] for one in visits) for side in (0, 1))
            work = f"A {which} visit, at 10 Mbit/s with the processor throttled 4x"
            yield versus(work, ours, RELEASE, theirs, at_least=1.4)
        if rig.quick:
            return
        ours, theirs = rig.interleaved(*(partial(cold_start, rig.browser, url) for url in urls))
        yield versus("Cold start on loopback", ours, RELEASE, theirs)
        rounds = [[_frames(rig.browser, url) for url in urls] for _ in range(rig.rounds)]
    for name, percent in ("median", 50), ("p99", 99):
        each = (
            [percentile(frames, percent) for frames in one] for one in zip(*rounds, strict=True)
        )
        ours, theirs = map(median, each)
        yield versus(f"A frame of {len(LEVELS)} levels, by keys: {name}", ours, RELEASE, theirs)


def _visits(browser, url):
    """In a profile on disk, as a player's is: one in memory keeps no compiled code."""
    options = {"executable_path": system_chromium(), "args": QUIET}
    with browser.browser_type.launch_persistent_context("", **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        first = start(page := context.new_page(), url, PHONE, slowdown=4)
        page.wait_for_function(KEPT)
        page.wait_for_timeout(STAY_MS)
        page.close()
        return first, start(context.new_page(), url, PHONE, slowdown=4)


def _build_release(site):
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        subprocess.run(["git", "archive", "-o", folder / "release.zip", RELEASE], check=True)
        write_tree(folder, unzipped(folder / "release.zip"))
        subprocess.run([sys.executable, "-c", BUILD], cwd=folder, check=True, capture_output=True)
        write_tree(site, read_tree(folder / "site"))


def _frames(browser, url):
    times = []
    with new_context(browser) as context:
        context.add_init_script(path=Path(__file__).with_name("reel.js"))
        page = open_game(context.new_page(), url, until="playable")
        page.evaluate("() => reel.hold()")
        reel = Reel(page, None, 0)
        for level in LEVELS:
            page.goto(f"{url}#play={level}")
            while page.evaluate("() => nullroute.state().level") != level:
                reel.timed(1)
            for key, frames in KEYS:
                page.keyboard.down(key)
                times += reel.timed(frames)
                page.keyboard.up(key)
    return times
