from collections.abc import Iterator

from game.assets.palette import ORANGE
from game.editor.model.area import Place
from game.editor.model.handles import Handle, set_to
from game.editor.model.traits import TRAITS, Guide, Traits
from game.things.floods.spec import Flood


def _crest(flood: Flood) -> Place:
    return flood.x + flood.width, flood.y - flood.rise


def _handles(flood: Flood, version: int) -> Iterator[Handle]:
    yield Handle(
        "size", _crest(flood), lambda x, y: set_to(flood, width=x - flood.x, rise=flood.y - y)
    )


TRAITS[Flood] = Traits(
    "Devices",
    behind=True,
    boxed=True,
    role="machine",
    handles=_handles,
    guides=lambda flood, *_: [Guide("zone", [(flood.x, flood.y + 1), _crest(flood)], ORANGE)],
    in_walls="anywhere",
)
