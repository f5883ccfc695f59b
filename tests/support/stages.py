"""Stages like those that people make, from a seed."""

import random
from collections import Counter

from msgspec.structs import replace

from game.formats.fields import Offset, Point, Region
from game.formats.model import Stage
from game.formats.versions import kinds_of, novelty
from game.rulesets import NEWEST
from game.things.beams.spec import Laser
from game.things.carriers.spec import Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Sign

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
NULLAWESOME = {
    "width": 20,
    "height": 8,
    "regions": [
        {"left": 25, "top": 8, "right": -3, "bottom": 6, "type": 1},
        {"left": 9, "top": 6, "right": 11, "bottom": 7, "type": 2},
    ],
    "things": [
        {"x": 100, "y": 50, "type": "terminal_node", "link": 1, "reset_time": 90},
        {"x": 450, "y": 192, "type": "door_slide"},
        {
            "x": 256, "y": 136, "type": "elevator",
            "normal_state": {
                "type": "oscillating", "fulcrum_x": 320, "fulcrum_y": 136, "spring_constant": 0.001
            },
            "alt_state": {"type": "stationary", "x": 256, "y": 72},
        },
        {"x": 520, "y": 20, "type": "enemy", "enemy_type": "soldier"},
        {"x": 176, "y": 112, "type": "collectible", "collectible_type": "intel"},
        {"x": 208, "y": 112, "type": "collectible", "collectible_type": "bluekey"},
        {"x": 80, "y": 170, "type": "receptionist"},
    ],
    "playerStart": {"x": 48, "y": 70},
    "goal": {"x": 576, "y": 160},
    "intel": ["Lunch\nSomeone took it."],
}  # fmt: skip
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
 <properties><property name="theme" value="mine"/></properties>
 <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <tile id="1" type="lava"/>
 </tileset>
 <layer id="1" name="Tile Layer 1" width="8" height="4"><data encoding="csv">
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,
1,1,1,2,1,1,1,1
</data></layer>
 <objectgroup id="2" name="Objects">
  <object id="1" name="Player" x="24" y="48"><point/></object>
  <object id="2" type="terminal" x="32" y="32" width="16" height="16"><properties>
   <property name="links" value="gate"/>
   <property name="reset" type="int" value="90"/>
   <property name="mood" value="smug"/>
  </properties></object>
  <object id="3" name="gate" type="door" x="80" y="0" width="16" height="48"/>
 </objectgroup>
</map>
"""
TERRAINS = ["ground"] * 5 + ["platform", "platform", "backdrop", "lava", "ladder", "glass", "empty"]
WORDS = ["gate", "lift", "fence", "north", "cellar", "roof", "pump", "shutter", "cage", "dock"]
ID_STYLES = {
    "counted": lambda chance, thing, index, counts: f"{thing.tag}{counts[thing.tag]}",
    "indexed": lambda chance, thing, index, counts: f"t{index}",
    "named": lambda chance, thing, index, counts: f"{chance.choice(WORDS)}_{thing.tag}_{index}",
}


def updated_if_need_be(stage):
    return replace(stage, version=NEWEST) if novelty(stage, stage.version) else stage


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
                chance.choice(kinds_of(1))(x, y),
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
