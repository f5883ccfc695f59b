from collections.abc import Iterator

from msgspec.structs import replace

from game.assets.palette import AMBER, CYAN, TEAL
from game.editor.model.handles import Handle, path_places, stop_handles
from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import TRAITS, Guide, Traits, textless, undriven
from game.formats.fields import Offset
from game.formats.tilemap import Cells
from game.things.voices.spec import Actor, Hint, Radio


def _earshot(radio: Radio, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    if reach := radio.radius:
        corners = (radio.x - reach, radio.y - reach), (radio.x + reach + 1, radio.y + reach + 1)
        yield Guide("zone", corners, AMBER)


def _silent(radio: Radio, wired_to: bool) -> str:
    return textless(radio, wired_to) or undriven(radio, wired_to or radio.radius > 0)


def _stops(actor: Actor, version: int) -> Iterator[Handle]:
    return stop_handles(actor, actor.path, lambda stops: replace(actor, path=stops))


def _path(actor: Actor, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    if actor.path:
        yield Guide("dots", path_places(actor, (Offset(), *actor.path)), CYAN if chosen else TEAL)


WORDS["voice"] = {"set": "From a set", "remote": "No set", "guards": "Guards chat"}
LABELS.update(who="Character")
TRAITS[Radio] = Traits(
    "Goals",
    stands=True,
    role="machine",
    text="lines",
    guides=_earshot,
    in_walls="anywhere",
    unfinished=_silent,
)
TRAITS[Hint] = Traits(
    "Goals",
    role="machine",
    text="lines",
    in_walls="anywhere",
    unfinished=textless,
)
TRAITS[Actor] = Traits(
    "Scenery",
    stands=True,
    handles=_stops,
    guides=_path,
    always_guided=True,
    in_walls="anywhere",
)
