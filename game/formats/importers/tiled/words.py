"""What the names, classes and properties in a Tiled map are taken to mean."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, get_args

from game.formats.fields import Terrain
from game.formats.importers.tiled.model import Object, TiledPart, TiledTile
from game.formats.kinds import KIND_NAMED

OUR_NAMES = {*get_args(Terrain), *KIND_NAMED, "start", "exit"}
GUIDE = "guide"  # it steers another game's camera or enemies, and is no part of the level

# Earlier meanings win: "background coins" are scenery, and "lava floor" kills. Two words that
# follow each other also count as one.
SYNONYMS = (
    (GUIDE, "waypoint enemypath patrolpath enemybound enemywall enemycollider enemycollision"),
    (GUIDE, "camerabound camerazone cameralimit navmesh"),
    ("backdrop", "background bg back backdrop sky decor decoration deco scenery detail parallax"),
    ("backdrop", "nonsolid notsolid nocollide nocollision noncollision noncollidable passable"),
    ("elevator", "movingplatform lift"),
    ("platform", "oneway semisolid jumpthrough jumpthru passthrough dropthrough"),
    ("crumbling", "crumbling crumble fallingplatform"),
    ("breakable", "breakable destructible"),
    ("lava", "lava acid magma"),
    ("spikes", "spike hazard trap bomb danger dangerous deadly death kill killzone deathzone"),
    ("spikes", "donttouch nottouch lethal hurt harmful damage saw thorn"),
    ("ladder", "ladder rope vine climb climbable"),
    ("ramp", "ramp slope"),
    ("trinket", "coin gem diamond star collectible collectable pickup treasure fruit chest"),
    ("guard", "enemy enemie monster mob slime goomba"),
    ("checkpoint", "checkpoint savepoint"),
    ("start", "player hero"),
    ("exit", "goal finish levelend endlevel"),
    ("crate", "crate push pushable"),
    ("bumper", "spring trampoline"),
    # In other games a platform is any solid ground.
    ("ground", "platform wall floor ground solid collision collider collide collidable terrain"),
    ("ground", "bound boundary boundarie block blocked blocking brick pipe obstacle impassable"),
    ("backdrop", "water cloud tree bush plant prop"),
)
# These count only where nothing says more: enemies have spawn points too.
HINTS = (("start", "spawn spawnpoint"), ("exit", "flag end portal"))
SOLIDITY = {"solid", "collide", "collision", "collidable", "collider", "blocked", "blocking"}
CLASS_KEYS = ("type", "class", "kind", "name")


def declared(part: TiledPart, otherwise: str | None = None) -> str | None:
    """What a part's class and properties make it. `otherwise` is what its name or place says."""
    own = [part.type] if isinstance(part, Object | TiledTile) else []
    tags = [*own, part.class_, *(part.properties.get(key) for key in CLASS_KEYS)]
    classes = [tag for tag in tags if isinstance(tag, str)]
    if exact := next((tag.lower() for tag in classes if tag.lower() in OUR_NAMES), None):
        return exact
    found = [meaning for tag in classes if (meaning := guessed(tag))]
    found += [said for pair in part.properties.items() if (said := property_meaning(*pair))]
    # Spikes and coins are marked as colliding, or as not colliding, and stay what they are.
    telling = [meaning for meaning in found if meaning not in ("ground", "backdrop")]
    if telling or otherwise not in (None, "ground", "backdrop"):
        return [*telling, otherwise][0]
    return "backdrop" if "backdrop" in found else next(iter(found), otherwise)


def property_meaning(key: str, value: Any) -> str | None:
    """The meaning of a property such as `isSpike: true`, `solid: false` or `collision: oneway`."""
    text = str(value).lower()
    is_off = text in ("false", "0", "0.0", "no", "none")
    is_on = text in ("true", "1", "yes", "")  # older maps mark a tile by the name alone
    meaning = guessed(key)
    if meaning == "ground" and not SOLIDITY.isdisjoint(_words(key)):
        if is_off:
            return "backdrop"
        return meaning if is_on else tagged(text)
    is_harm = meaning == "spikes" and text.replace(".", "").isdecimal() and not is_off
    return meaning if is_harm or (is_on and meaning in (*get_args(Terrain), "trinket")) else None


def tagged(name: str) -> str | None:
    """One of our own names, or else a guess."""
    return name.lower() if name.lower() in OUR_NAMES else guessed(name)


@lru_cache(maxsize=4096)
def guessed(name: str) -> str | None:
    """The meaning of a name such as "Coins", "one-way" or "Don't Touch"."""
    return _first(SYNONYMS, name) or min(_words(name) & OUR_NAMES, default=None)


def pictured(file: str) -> str | None:
    """The meaning of a picture's name. A hill is a slope here, though a layer of hills is not."""
    stem = file.rpartition("/")[2].partition(".")[0]
    return "ramp" if "hill" in _words(stem) else guessed(stem)


def hinted(*names: str) -> str | None:
    return next(filter(None, (_first(HINTS, name) for name in names)), None)


def _first(table: tuple[tuple[str, str], ...], name: str) -> str | None:
    found = _words(name)
    return next((meaning for meaning, some in table if not found.isdisjoint(some.split())), None)


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    joined = re.sub("['\u2019]", "", name)
    parts = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", joined)]
    found = {*parts, *(first + second for first, second in pairwise(parts))}
    return frozenset(found | {word.removesuffix("s") for word in found})
