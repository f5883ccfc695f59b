"""What a family's `editing.py` tells the editor and the warnings about each of its kinds."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from game.assets.palette import Colour
from game.editor.model.area import Area, Place
from game.editor.model.handles import Handle
from game.editor.model.settings import Setting
from game.engine.sight import Box
from game.engine.world import World
from game.families import Declared
from game.formats.thing import Thing
from game.formats.tilemap import Cells

Shelf = Literal["Terrain", "Devices", "Enemies", "Goals", "Scenery"]


class Guide(NamedTuple):
    """Drawn over the level. A cone's first place is its eye; two give a circle or a rectangle."""

    shape: Literal["dots", "cone", "circle", "ledge", "zone"]
    places: Sequence[Place]
    colour: Colour


class Traits(Struct, frozen=True):
    """Each call takes the thing first. An `int` after it is the level's version."""

    shelf: Shelf
    favourite: int = 0  # its place in the tray that the editor opens with, from 1
    variety: str = ""  # a field, each choice of which is a part of its own
    named_by_variety: bool = False  # "Heavy", rather than "Heavy guard"

    # Placing it
    stands: bool = False  # it falls to a floor that was nearly hit
    scattered: bool = False  # a drag lays a row
    behind: bool = False  # drawn behind the rest, and the last to be picked
    boxed: bool = False  # held by its footprint, however far its art reaches
    reach: Callable[[Any], Area] = Area.under  # the tiles that it is drawn on
    fitted: Callable[[Any, Cells], Thing] = lambda thing, cells: thing  # as it is put down
    shown: Callable[[Any, Cells], Thing] = lambda thing, cells: thing  # as the terrain leaves it
    mirrored: Callable[[Any, bool], Thing] = lambda thing, vertical: thing  # besides its headings
    role: Literal["switch", "machine", ""] = ""  # a wire between the two runs from the switch

    # Its form
    text: str = ""  # the field that holds what it says
    text_help: str = "The first line is its heading."
    ignored: tuple[str, ...] = ()  # fields that never matter
    settings: Callable[[Any, int, list[Setting]], list[Setting]] = lambda thing, version, own: own
    overruled: Callable[[Any, str], str] = lambda thing, field: ""  # why it does not matter now
    adjusted: Callable[[Any, Any], Any] = lambda after, before: after  # so that a change shows

    # Over the level
    handles: Callable[[Any, int], Iterable[Handle]] = lambda thing, version: ()
    guides: Callable[[Any, int, Cells, bool], Iterable[Guide]] = lambda *_: ()  # True if chosen
    always_guided: bool = False  # or else only while it is chosen

    # Its warnings
    in_walls: Literal["never", "sunk", "anywhere"] = "never"  # where that is no mistake
    goal: str = ""  # the only one under which it does anything
    ordered: bool = False  # in Lockdown it takes orders, and so needs no wire
    key: str = ""  # the field that holds the colour of the key that it gives
    unfinished: Callable[[Any, bool], str] = lambda thing, wired_to: ""
    # How a row endangers the hero as he drops from the start, through this box of pixels.
    threat: Callable[[World, int, Box], str] | None = None


TRAITS = Declared[type[Thing], Traits]("editing")
MACHINE = Traits("Devices", boxed=True, role="machine")  # for a family to start from


def traits_of(thing: Thing) -> Traits:
    return TRAITS[type(thing)]


def undriven(thing: Thing, wired_to: bool) -> str:
    driven = thing.hackable or thing.needs_key or thing.circuit or wired_to
    return "" if driven else f"nothing is wired to the {thing.tag}"


def textless(thing: Thing, wired_to: bool) -> str:
    return "" if getattr(thing, traits_of(thing).text) else f"the {thing.tag} has no text"
