from collections.abc import Iterator

from msgspec.structs import replace

from game.assets.palette import CYAN, ORANGE
from game.editor.model.handles import Handle, set_to
from game.editor.model.traits import MACHINE, TRAITS, Guide
from game.things.floods.spec import Flood


def _crest(flood: Flood) -> tuple[int, int]:
    return flood.x + flood.width, flood.y - flood.rise


def _handles(flood: Flood, version: int) -> Iterator[Handle]:
    left, floor = flood.x, flood.y
    yield Handle("size", _crest(flood), lambda x, y: set_to(flood, width=x - left, rise=floor - y))


def _zone(flood: Flood, *_: object) -> Iterator[Guide]:
    colour = CYAN if flood.liquid == "water" else ORANGE
    yield Guide("zone", [(flood.x, flood.y + 1), _crest(flood)], colour)


TRAITS[Flood] = replace(
    MACHINE, variety="liquid", behind=True, handles=_handles, guides=_zone, in_walls="anywhere"
)
