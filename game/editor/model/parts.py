"""Everything that can be put into a level, sorted onto shelves."""

from functools import cache
from typing import get_args

from game.editor.model.relevance import settings_of
from game.editor.model.script import script_text
from game.editor.model.traits import TRAITS, Shelf, traits_of
from game.formats.fields import Terrain
from game.formats.kinds import KINDS
from game.formats.thing import Exit, Hero, Thing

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
    "water": "Swum in, and hides the hero. Crates float; guards stay out.",
    "backdrop": "The wall behind a room. Tall rooms furnish themselves.",
    "shadow": "Hides the hero, unless a lamp lights it.",
    "overlay": "False ground that fades when entered. Hide secrets in it.",
    "empty": "Clears terrain of every kind.",
}
NAMES = {"hero": "Start", "empty": "Air", "overlay": "Secret", "desk decal": "Office desk"}
EXCERPT = 120  # characters
# Places in the first tray. Those between are for the families' favourites.
FAVOURITES: dict[Part, int] = {
    "ground": 1, "platform": 2, "backdrop": 3, "spikes": 4, "ramp": 9, "ladder": 10, "lava": 11,
}  # fmt: skip


@cache
def shelves(version: int) -> dict[str, list[Part]]:
    found: dict[str, list[Part]] = {name: [] for name in get_args(Shelf)}
    found["Terrain"] += dict.fromkeys([*TERRAIN_HELP, *get_args(Terrain)])
    ends: tuple[type[Thing], ...] = Hero, Exit
    for kind in ends + KINDS:
        thing, traits = kind(0, 0), TRAITS[kind]
        settings = settings_of(kind, version) if traits.variety else ()
        varieties = [one for one in settings if one.path == (traits.variety,)]
        each = [one.written(thing, choice) for one in varieties for choice in one.choices]
        found[traits.shelf] += each or [thing]
    return {name: shelf for name, shelf in found.items() if shelf}


def favourites() -> list[Part]:
    places = FAVOURITES | {kind(0, 0): TRAITS[kind].favourite for kind in KINDS}
    return sorted(filter(places.__getitem__, places), key=places.__getitem__)


def name_of(part: Part) -> str:
    if isinstance(part, str):
        return NAMES.get(part, part.capitalize())
    traits = traits_of(part)
    variety: str = getattr(part, traits.variety, "")
    if variety and traits.named_by_variety:
        return NAMES.get(f"{variety} {part.tag}") or variety.replace("_", " ").capitalize()
    return NAMES.get(part.tag, f"{variety} {part.tag}".strip().capitalize())


def help_for(part: Part) -> str:
    """A thing's is the first line of its struct's docstring."""
    if isinstance(part, str):
        return TERRAIN_HELP.get(part, "")
    return (type(part).__doc__ or "").partition("\n")[0].replace("`", "").replace("links", "wires")


def words_of(thing: Thing) -> str:
    """The start of what it has to say, on one line."""
    held = getattr(thing, traits_of(thing).text, "")
    words = " ".join((held if isinstance(held, str) else script_text(held)).split())
    return words if len(words) <= EXCERPT else f"{words[:EXCERPT]}…"
