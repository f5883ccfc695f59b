"""A cold start to the first frame that takes input, and the bytes before it, beside stock Pyodide.

Stock has the same wheels, game and shell, and the same server, which compresses for both.
"""

import json
import zipfile
from functools import partial
from pathlib import Path

from game import paths
from game.site import page as site_page
from game.site.archives import zipped
from game.site.compression import compressed_copies
from game.site.game_archive import game_files
from game.site.imports import reachable
from game.site.levels import campaign_files
from game.site.node import esbuild, pyodide_folder
from game.site.runtime import wasm_wheels
from tests.bench.rig import figure, versus
from tests.support.browser import new_context, open_game, serving
from tests.support.traffic import fetched_before_playable, megabytes

PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
BROADBAND = {"latency": 20, "downloadThroughput": 50e6 / 8, "uploadThroughput": 10e6 / 8}
LINES = ("on loopback", None, 3.5), ("at 50 Mbit/s, 20 ms", BROADBAND, 2)
PLAYABLE_AT = "() => performance.getEntriesByName('nullroute:playable')[0].startTime"


def run(rig):
    stock_site = _stock_site()
    with serving(stock_site) as stock:
        urls = (rig.server.url, stock.url)
        for where, network, target in rig.sample(LINES):
            starts = (partial(cold_start, rig.browser, url, network) for url in urls)
            ours, theirs = rig.interleaved(*starts)
            yield versus(f"Cold start {where}", ours, "stock Pyodide", theirs, at_least=target)
        our_files, stock_files = (_fetched(rig.browser, url) for url in urls)
    for encoding, suffix, limit in (("Brotli", ".br", 4), ("gzip", ".gz", 5)):
        work = f"Download before the first frame, in {encoding}"
        ours = megabytes(rig.site, our_files, suffix)
        beside = versus(
            work, ours, "stock Pyodide", megabytes(stock_site, stock_files, suffix), "MB"
        )
        yield figure(work, ours, "MB", limit)._replace(peer=beside.peer, ratio=beside.ratio)


def cold_start(browser, url, network=None):
    with new_context(browser) as context:
        return start(context.new_page(), url, network)


def start(page, url, network=None, slowdown=1):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    if network:
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **network})
    ms = open_game(page, url, until="playable").evaluate(PLAYABLE_AT)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return ms


def _fetched(browser, url):
    with new_context(browser) as context:
        return fetched_before_playable(open_game(context.new_page(), url, until="playable"))


def _stock_site():
    reach = reachable()
    campaign, levels = campaign_files(Path(paths.LEVELS))
    wheels = {wheel.name: wheel.read_bytes() for wheel in wasm_wheels()}
    config = {"campaign": campaign.id, "title": campaign.title, "shareAddress": "", "audio": "none"}
    config["glyphs"] = {"url": "none", "size": 0}
    config["wheels"] = [f"./{name}" for name in wheels]
    html = f"""<!doctype html><link rel="stylesheet" href="style.css"><main id="game"></main>
        <script type="application/json" id="site">{json.dumps(config)}</script>
        <script type="module" src="boot.js"></script>"""
    files = {name: (pyodide_folder() / name).read_bytes() for name in PYODIDE_FILES.split()}
    files |= {
        "index.html": html.encode(),
        "style.css": site_page.bundles()["style.css"],
        "boot.js": esbuild(Path(__file__).parent / "stock/boot.js", "--bundle", "--format=esm"),
        "game.zip": zipped(reach.sources | game_files(reach) | levels, zipfile.ZIP_DEFLATED),
    }
    return files | wheels | compressed_copies(files)
