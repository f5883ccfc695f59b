"""The game in a page whose frames the benchmark runs by hand. reel.js is the other half."""

from contextlib import contextmanager
from pathlib import Path

FRAME_MS = 16.7


class Reel:
    def __init__(self, page, call, own_bytes):
        self.page, self.call = page, call
        self._own_bytes = own_bytes  # of the benchmarks' sources, which a player's page lacks
        self._devtools = page.context.new_cdp_session(page)

    def timed(self, count):
        return self.page.evaluate("(count) => reel.timed(count)", count)

    def dropped(self, count, slowdown=1):
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        dropped = self.page.evaluate("(count) => reel.dropped(count)", count)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return dropped

    def megabytes(self):
        """WebAssembly's memory, which never shrinks, and JavaScript's heap and buffers."""
        self._devtools.send("HeapProfiler.collectGarbage")
        heap = self._devtools.send("Runtime.getHeapUsage")
        wasm = self.page.evaluate("() => pyodide._module.HEAPU8.length")
        return (wasm + heap["totalSize"] + heap["backingStorageSize"] - self._own_bytes) / 1e6


@contextmanager
def open_reel(rig):
    with rig.page_and_python(script=Path(__file__).with_suffix(".js")) as (page, call):
        page.evaluate("() => reel.hold()")
        page.keyboard.press("Shift")  # lets the page make sound
        sources = (file for name, file in rig.server.site.items() if name.startswith("bench/"))
        yield Reel(page, call, sum(map(len, sources)))


def percentile(times, percent):
    return sorted(times)[len(times) * percent // 100]
