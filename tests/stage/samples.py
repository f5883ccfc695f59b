"""Stages like those that people make, from a seed."""

import random
from collections import Counter

from msgspec.structs import replace

from game.stage.fields import Offset, Point
from game.stage.model import Region, Stage
from game.stage.things import KINDS, Door, Elevator, Guard, Laser, Motion, Sign, Terminal, Trinket

DOCK = """{
  "version": 1, "title": "Loading Dock", "width": 40, "height": 17,
  "start": {"x": 2, "y": 14}, "exit": {"x": 37, "y": 14},
  "regions": [{"type": "ground", "left": 0, "top": 15, "right": 40, "bottom": 17}],
  "things": [
    {"type": "terminal", "x": 8, "y": 14, "links": ["gate"]},
    {"type": "door", "id": "gate", "x": 14, "y": 14},
    {"type": "guard", "x": 28, "y": 14},
    {"type": "trinket", "x": 20, "y": 12}
  ]
}"""
TERRAINS = ["ground"] * 5 + ["platform", "platform", "backdrop", "lava", "ladder", "glass", "empty"]
WORDS = ["gate", "lift", "fence", "north", "cellar", "roof", "pump", "shutter", "cage", "dock"]
ID_STYLES = {
    "counted": lambda chance, thing, index, counts: f"{thing.tag}{counts[thing.tag]}",
    "indexed": lambda chance, thing, index, counts: f"t{index}",
    "named": lambda chance, thing, index, counts: f"{chance.choice(WORDS)}_{thing.tag}_{index}",
}


def sample(seed, width=120, height=34, regions=80, things=50, text="", ids="counted"):
    """Everything is scattered at random, which is the hardest case to compress."""
    chance = random.Random(seed)

    def region():
        left, top = chance.randrange(width), chance.randrange(height)
        right = min(width, left + chance.randint(1, 16))
        bottom = min(height, top + chance.randint(1, 5))
        return Region(chance.choice(TERRAINS), left, top, right, bottom)

    def thing():
        x, y, reach = chance.randrange(width), chance.randrange(height), chance.randint(2, 9)
        return chance.choice(
            [
                Trinket(x, y),
                Trinket(x, y),
                Terminal(x, y, reset=chance.choice([0, 0, 180, 300])),
                Door(x, y, height=chance.choice([2, 2, 3])),
                Laser(x, y, length=reach, dark=chance.choice([0, 60])),
                Guard(x, y, patrol=(Offset(-reach), Offset(reach))),
                Elevator(x, y, hacked=Motion("oscillate", (Offset(dy=-reach),))),
                chance.choice(KINDS)(x, y),
            ]
        )

    placed, counts = [thing() for _ in range(things)], Counter()
    for index, one in enumerate(placed):
        if isinstance(one, Door | Laser | Elevator):
            counts[one.tag] += 1
            placed[index] = replace(one, id=ID_STYLES[ids](chance, one, index, counts))
    targets = [one.id for one in placed if one.id]
    for index, one in enumerate(placed):
        if isinstance(one, Terminal) and targets:
            placed[index] = replace(one, links=(chance.choice(targets),))
    for index, start in enumerate(range(0, len(text), 150)):
        placed.append(Sign(index, 1, text=text[start : start + 150]))
    return Stage(
        version=1,
        width=width,
        height=height,
        start=Point(1, height - 3),
        exit=Point(width - 2, height - 3),
        regions=tuple(region() for _ in range(regions)),
        things=tuple(placed),
    )
