"""Each feature on a stage of the usual size, and on one with ten times the tiles and things."""

from functools import partial

from tests.bench.rig import figure, versus

FEATURES = {
    "loading": "Reading a stage and loading its world",
    "greeblizing": "Greeblizing a whole stage",
    "encoding": "Encoding a link",
    "decoding": "Decoding a link",
    "path_finding": "Searching a whole stage for a path",
    "importing": "Importing a NullAwesome stage",
}
LINEAR = 12  # times as long for ten times the work, with room for noise and a heap's logarithm


def run(rig):
    with rig.python() as call:
        for feature, work in FEATURES.items():
            sizes = (partial(call, "growing.ms", feature, size) for size in ("usual", "tenfold"))
            yield growth_row(work, *rig.interleaved(*sizes), "ten times the stage")


def growth_row(work, usual, tenfold, larger):
    verdict = figure(work, tenfold / usual, at_most=LINEAR).verdict
    row = versus(work, usual, larger, tenfold)
    return row._replace(target=f"at most {LINEAR}x", verdict=verdict)
