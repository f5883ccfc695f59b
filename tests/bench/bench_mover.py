"""Bodies against tiles: the game's own two motion systems, beside Phaser's Arcade and esper."""

import shutil
from math import isclose
from pathlib import Path

from game.site.cache import cached
from game.site.node import install_packages
from tests.bench.rig import versus
from tests.support.browser import new_context

HERE = Path(__file__).with_name("phaser")
TARGETS = {8192: (4, 5), 1000: (2, 1), 100: (None, None)}  # over Phaser, and over esper


def run(rig):
    with rig.python("esper") as call, new_context(rig.browser) as context:
        page = context.new_page()
        page.add_script_tag(path=_phaser())
        page.add_script_tag(path=HERE / "walkers.js", type="module")
        page.wait_for_function("() => window.prepareWalkers")
        for count, (over_phaser, over_esper) in TARGETS.items():
            ours, phaser, esper = _compare(rig, call, page, count)
            work = f"A tick of {count:,} bodies against tiles"
            yield versus(work, ours, "Phaser 4 Arcade", phaser, at_least=over_phaser)
            yield versus(work, ours, "esper", esper, at_least=over_esper)


def _compare(rig, call, page, count):
    page.evaluate("(setting) => prepareWalkers(setting)", call("moving.setting", count))
    _, our_fall = call("moving.ours", count)

    def alike(ms, fall):
        assert isclose(fall, our_fall, rel_tol=0.1), f"they fell {fall} px, and ours {our_fall}"
        return ms

    return rig.interleaved(
        lambda: alike(*call("moving.ours", count)),
        lambda: alike(*page.evaluate("() => walk()")),
        lambda: alike(*call("moving.in_esper", count)),
    )


def _phaser():
    """Kept apart from the project's other npm packages, because it unpacks to over 100 MB."""
    pins = [HERE / "package.json", HERE / "package-lock.json"]

    def fill(folder):
        for file in pins:
            shutil.copy(file, folder)
        install_packages(folder)

    return cached("phaser", pins, fill) / "node_modules/phaser/dist/phaser.min.js"
