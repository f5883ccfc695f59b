"""Ten minutes of a stage with 300 things: what a tick costs, and what grows."""

from game.formats.fields import MAX_RUN_TICKS
from tests.bench.rig import figure

TICKS, SETTLING = 36_000, 3_600
STAGE = "300 things, 50 of them enemies"


def run(rig):
    with rig.python() as call:
        (ms,) = rig.interleaved(lambda: call("enduring.tick_ms"))
        yield figure(f"{STAGE}: a tick", ms, at_most=1.5)

        first = call("enduring.play", SETTLING)
        other, early = call("enduring.other_bytes"), call("enduring.history_bytes")
        call("enduring.play", TICKS - 2 * SETTLING)
        last = call("enduring.play", SETTLING)
        row = figure(f"{STAGE}: a tick and its history, in the tenth minute", last, at_most=1.5)
        yield row._replace(peer=f"in the first: {first:.2f} ms")
        grown = (call("enduring.other_bytes") - other) / 1000
        yield figure(f"{STAGE}: growth of all but the history by then", grown, "kB", at_most=50)

        size = call("enduring.history_bytes")
        size += (size - early) / (TICKS - SETTLING) * (MAX_RUN_TICKS - TICKS)
        yield figure(
            f"{STAGE}: Rollback's memory for 30 minutes, at that rate", size / 1e6, "MB", 32
        )
        (ms,) = rig.interleaved(lambda: call("enduring.save_ms"))
        yield figure(f"{STAGE}: making an autosave after ten minutes", ms, at_most=16.7)
