"""Everything that can be put into a level, sorted onto shelves."""

from functools import cache
from typing import get_args

from game.editor.model.settings import settings_of
from game.formats.fields import Terrain
from game.formats.kinds import KINDS
from game.formats.thing import Exit, Hero, Thing
from game.things.carriers.spec import Crate
from game.things.doors.spec import Breakable, Crumbling
from game.things.enemies.spec import Enemy
from game.things.pickups.spec import Intel, Key, Trinket
from game.things.player.spec import Checkpoint
from game.things.scenery.spec import Decal, Sign

Part = Terrain | Thing

TERRAIN_HELP: dict[Terrain, str] = {
    "ground": "Solid, and blocks sight.",
    "platform": "Solid from above only.",
    "ramp": "Drag up or down a slope. The ground under it comes free.",
    "ladder": "Climbed, by guards too.",
    "glass": "Solid, but sight and hacks pass through.",
    "vent": "A gap to crawl through.",
    "spikes": "Deadly.",
    "lava": "Deadly. The fill tool pours it into a pit.",
    "backdrop": "The wall behind a room. Tall rooms furnish themselves.",
    "shadow": "Hides the hero, unless a lamp lights it.",
    "overlay": "False ground that fades when entered. Hide secrets in it.",
    "empty": "Clears terrain of every kind.",
}
ENDS_HELP = {"hero": "Where the hero begins.", "exit": "Where the level ends."}
NAMES = {"hero": "Start", "empty": "Air", "overlay": "Secret"}
SCATTERED = (Trinket, Crumbling, Breakable, Crate)  # a drag lays a row
FINDS = (Checkpoint, Sign, Trinket, Intel, Key)
VARIETIES = ("art", "colour", "logic", "variant")  # each choice of these is a part of its own
EXCERPT = 120  # characters
FAVOURITES = (
    "Ground", "Platform", "Backdrop", "Spikes", "Terminal", "Door", "Guard", "Trinket", "Ramp",
    "Ladder", "Lava", "Elevator", "Laser", "Camera", "Crate", "Lamp",
)  # fmt: skip


@cache
def shelves() -> dict[str, list[Part]]:
    found: dict[str, list[Part]] = {
        "Terrain": [*dict.fromkeys([*TERRAIN_HELP, *get_args(Terrain)])],
        "Devices": [],
        "Enemies": [],
        "Goals": [Hero(0, 0), Exit(0, 0)],
        "Scenery": [],
    }
    for kind in KINDS:
        thing = kind(0, 0)
        varieties = (
            [one for one in settings_of(kind) if one.path[0] in VARIETIES]
            if set(VARIETIES) & set(kind.__struct_fields__)
            else []
        )
        each = [one.written(thing, choice) for one in varieties for choice in one.choices]
        found[_shelf(thing)] += each or [thing]
    return found


def favourites() -> list[Part]:
    kinds: dict[str, Part] = {name_of(kind(0, 0)): kind(0, 0) for kind in KINDS}
    kinds |= {name_of(terrain): terrain for terrain in TERRAIN_HELP}
    return [kinds[name] for name in FAVOURITES]


def name_of(part: Part) -> str:
    if isinstance(part, str):
        return NAMES.get(part, part.capitalize())
    variety = next((getattr(part, name) for name in VARIETIES if hasattr(part, name)), "")
    if isinstance(part, Decal | Enemy) and variety:
        return str(variety).replace("_", " ").capitalize()
    return NAMES.get(part.tag, f"{variety} {part.tag}".strip().capitalize())


def help_for(part: Part) -> str:
    """A thing's is the first line of its struct's docstring."""
    if isinstance(part, str):
        return TERRAIN_HELP.get(part, "")
    summary = (type(part).__doc__ or "").partition("\n")[0]
    return ENDS_HELP.get(part.tag, summary.replace("`", "").replace("links", "wires"))


def words_of(thing: Thing) -> str:
    """The start of what it has to say, on one line."""
    words = " ".join((getattr(thing, "text", "") or getattr(thing, "intel", "")).split())
    return words if len(words) <= EXCERPT else f"{words[:EXCERPT]}…"


def _shelf(thing: Thing) -> str:
    if isinstance(thing, Enemy):
        return "Enemies"
    if isinstance(thing, FINDS):
        return "Goals"
    return "Scenery" if isinstance(thing, Decal) else "Devices"
