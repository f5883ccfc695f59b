"""What the names in a Tiled map are taken to mean."""

import re
from functools import cache
from itertools import pairwise
from typing import get_args

from game.stage.model import Terrain
from game.stage.things import KINDS

KINDS_BY_TAG = {str(kind.__struct_config__.tag): kind for kind in KINDS}
OUR_NAMES = {*get_args(Terrain), *KINDS_BY_TAG, "start", "exit"}

# Earlier meanings win: "background coins" are scenery, and "lava floor" kills.
SYNONYMS = {
    "backdrop": "background bg back backdrop sky decor decoration deco scenery detail",
    "platform": "oneway semisolid jumpthrough",
    "lava": "lava acid magma",
    "spikes": "spike hazard trap bomb danger deadly death kill",
    "ladder": "ladder rope vine",
    "ramp": "ramp slope hill",
    "trinket": "coin gem diamond star collectible collectable pickup treasure",
    "guard": "enemy enemie monster",
    "start": "player hero spawn",
    "exit": "goal finish",
    "crate": "push pushable",
    # In other games a platform is any solid ground.
    "ground": "platform wall floor solid collision collider terrain bound",
}


def tagged(*tags: object) -> str | None:
    """The meaning of a class or `type` property: one of our own names, or else a guess."""
    for tag in tags:
        if isinstance(tag, str) and (meaning := _own(tag.lower()) or guessed(tag)):
            return meaning
    return None


@cache
def guessed(name: str) -> str | None:
    """The meaning of a name such as "Coins", "one-way" or "grassHill_left"."""
    parts = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    words = {*parts, *(first + second for first, second in pairwise(parts))}
    words |= {word.removesuffix("s") for word in words}
    for meaning, synonyms in SYNONYMS.items():
        if not words.isdisjoint(synonyms.split()):
            return meaning
    return next(iter(sorted(words & OUR_NAMES)), None)


def _own(name: str) -> str | None:
    return name if name in OUR_NAMES else None
