"""A first try at a chain of anchors over a pit, with each kind of controls."""

import pytest

from game.formats.link import encode
from game.things.anchors.spec import Anchor
from tests.support.arena import stage_of
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("levels")

CHASM = "\n".join([*["." * 44] * 11, ".@" + "." * 40 + "X.", "####" + "." * 29 + "#" * 11])
ANCHORS = Anchor(10, 7), Anchor(20, 6), Anchor(30, 7)


def at_the_edge(right):
    player = Player(f"level={encode(stage_of(CHASM, *ANCHORS))}")
    player.press(right)
    player.step(8)
    return player


@pytest.mark.parametrize(
    ("right", "hack", "rhythm"),
    [("ArrowRight", "KeyX", 12), ("PadStickRight", "PadRT", 30), ("TouchRight", "TouchHack", 45)],
)
def test_pressing_hack_at_any_rhythm_crosses_it(right, hack, rhythm):
    player = at_the_edge(right)
    while player["x"] < 32 * 16 and not player["deaths"]:
        player.hold(hack, 4)
        player.step(rhythm)
    player.until(lambda: player["x"] > 36 * 16 or player["deaths"])
    assert not player["deaths"]


def test_a_finger_that_lands_near_each_anchor_crosses_it():
    player = at_the_edge("TouchRight")
    for anchor in ANCHORS:
        player.until(lambda anchor=anchor: anchor.x * 16 - player["x"] < 120)
        left, top = player["view"]
        player.click(anchor.x * 16 - left + 30, anchor.y * 16 - top + 20, touch=True)
    player.until(lambda: player["x"] > 36 * 16 or player["deaths"])
    assert (player["hacks"], player["deaths"]) == (3, 0)
