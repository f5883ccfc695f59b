"""Scrolling a large map under 200 sprites, beside pyscroll with pygame.sprite."""

from tests.bench.rig import versus

WORK = "A frame of scrolling under 200 sprites"


def run(rig):
    with rig.python("pyscroll") as call:
        ours, turning, fresh, theirs = rig.interleaved(
            lambda: call("scrolling.ours"),
            lambda: call("scrolling.ours", False, True),
            lambda: call("scrolling.ours", True),
            lambda: call("scrolling.in_pyscroll"),
        )
    yield versus(WORK, ours, "pyscroll", theirs, at_least=2)
    yield versus(
        f"{WORK}, one changing its look each frame", turning, "pyscroll", theirs, at_least=2
    )
    yield versus(
        f"{WORK}, greeblizing as it goes",
        fresh,
        "pyscroll, on finished tiles",
        theirs,
        at_least=1.5,
    )
