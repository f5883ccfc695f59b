"""The examples in docs/extending.md, run as they are written."""

import json
import re
from pathlib import Path

from game.things.enemies.graph import behaviour_from
from tests.support.arena import FLAT, Arena

PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_conveyor_carries_the_hero_and_a_hack_reverses_it():
    names = vars(things) | vars(carriers)
    exec("\n".join(blocks("python")), names)
    arena = Arena(FLAT, names["Conveyor"](0, 9, width=9, hackable=True))
    assert arena.play(64).tile() == (5, 9)
    assert arena.hack(1).play(48).tile() == (2, 9)


def test_the_sprinter_is_a_valid_behaviour():
    sprinter = behaviour_from(json.loads(blocks("json")[0]))
    assert (sprinter.speed, sprinter.states["searching"].ticks) == (180, 120)
    assert "aiming" in sprinter.states
