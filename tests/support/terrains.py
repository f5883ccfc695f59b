"""Stages of five rectangles, to show what the greeblizers make of very little."""

from game.formats.fields import Point, Region, Theme
from game.formats.model import STAGE_VERSION, Stage

_RECTANGLES: dict[Theme, tuple[Region, ...]] = {
    "streets": (
        Region("backdrop", 14, 3, 30, 14),
        Region("ground", 0, 14, 30, 17),
        Region("ground", 0, 11, 5, 14),
        Region("ground", 23, 9, 30, 14),
        Region("platform", 16, 11, 21, 12),
    ),
    "offices": (
        Region("backdrop", 0, 3, 24, 14),
        Region("ground", 0, 14, 30, 17),
        Region("ground", 0, 1, 25, 3),
        Region("ground", 0, 8, 9, 9),
        Region("ladder", 9, 8, 10, 14),
    ),
    "vaults": (
        Region("backdrop", 0, 0, 17, 14),
        Region("ground", 0, 13, 30, 17),
        Region("ground", 0, 0, 21, 3),
        Region("lava", 18, 13, 25, 16),
        Region("platform", 19, 10, 24, 11),
    ),
    "mine": (
        Region("ground", 0, 0, 30, 17),
        Region("empty", 2, 3, 28, 13),
        Region("backdrop", 2, 3, 17, 13),
        Region("lava", 19, 13, 25, 16),
        Region("platform", 18, 10, 24, 11),
    ),
}
_FLOOR: dict[Theme, int] = {"streets": 13, "offices": 13, "vaults": 12, "mine": 12}


def sample_stage(theme: Theme) -> Stage:
    """A stage that fills one screen."""
    return Stage(
        version=STAGE_VERSION,
        title="Five rectangles",
        theme=theme,
        width=30,
        height=17,
        start=Point(6 if theme == "streets" else 11, _FLOOR[theme]),
        exit=Point(27, 8 if theme == "streets" else _FLOOR[theme]),
        regions=_RECTANGLES[theme],
    )
