"""What it costs when every enemy has something to listen to, by the page's own processor time."""

from functools import partial

from tests.bench.bench_endurance import STAGE
from tests.bench.rig import figure

TICKS = 1200


def run(rig):
    with rig.page_and_python() as (page, call):
        page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def seconds():
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return next(one["value"] for one in metrics if one["name"] == "ThreadTime")

        def tick_ms(scene):
            began = seconds()
            call("enduring.tick_ms", scene, TICKS)
            return 1000 * (seconds() - began) / TICKS

        noisy, quiet = rig.interleaved(partial(tick_ms, "noisy"), partial(tick_ms, "busy"))
    row = figure(f"{STAGE}: a tick, with speakers playing all over", noisy, at_most=1)
    yield row._replace(peer=f"with none: {quiet:.2f} ms")
