"""What it costs when every enemy has something to listen to."""

from tests.bench.bench_endurance import STAGE
from tests.bench.rig import figure


def run(rig):
    with rig.python() as call:
        noisy, quiet = rig.interleaved(
            lambda: call("enduring.tick_ms", "noisy"), lambda: call("enduring.tick_ms")
        )
    row = figure(f"{STAGE}: a tick, with speakers playing all over", noisy, at_most=1)
    yield row._replace(peer=f"with none: {quiet:.2f} ms")
