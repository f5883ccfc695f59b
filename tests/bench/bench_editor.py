"""The editor in the browser: frames on the largest stage, the swap to play, and undo."""

from statistics import median

from tests.bench.rig import figure, versus

FRAME_MS = 16.7
SWAP_MS = 100
WORK = {
    "brush": "drawing",
    "rectangle": "dragging rectangles",
    "carry": "placing a guard",
    "pan": "panning",
    "pan_zoomed_out": "panning at half size",
    "pan_far_out": "panning far out",
}
SIZES = {"usual": "120x34, 50 things", "largest": "1024x256, 8,192 things"}


def run(rig):
    with rig.python() as call:

        def medians(*arguments):
            rounds = [call(*arguments) for _ in range(1 + rig.rounds)][1:]
            return map(median, zip(*rounds, strict=True))

        for work, doing in rig.sample([*WORK.items()]):
            usual, slow, _ = medians("editing.frames_ms", "largest", work)
            row = figure(f"Editor, {SIZES['largest']}: {doing}, p95", slow, at_most=FRAME_MS)
            yield row._replace(peer=f"median frame: {usual:.1f} ms")
        for size, name in SIZES.items():
            *_, worst = medians("editing.frames_ms", size, "rest")
            yield figure(f"Editor, {name}: longest frame of an autosave, while idle", worst)
            to_play, back = medians("editing.swap_ms", size)
            at_once, _ = medians("editing.swap_ms", size, False)
            row = figure(f"Editor, {name}: swap to play, after a pause", to_play, at_most=SWAP_MS)
            yield row._replace(peer=f"in the frame after an edit: {at_once:.0f} ms")
            yield figure(f"Editor, {name}: swap back", back, at_most=SWAP_MS)
        usual, tenfold = rig.interleaved(
            lambda: call("editing.undo_ms", "usual", 100),
            lambda: call("editing.undo_ms", "tenfold", 1000),
        )
        yield versus("Undo and redo", usual, "ten times the stage and history", tenfold)
