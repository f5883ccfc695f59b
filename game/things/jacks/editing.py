import math
from collections.abc import Iterator

from game.assets.palette import CIRCUIT_COLOURS
from game.editor.model.area import Place
from game.editor.model.handles import Handle, set_to
from game.editor.model.settings import WORDS, Setting
from game.editor.model.traits import TRAITS, Guide, Traits
from game.things.jacks.spec import Jack


def _radius(jack: Jack) -> tuple[Place, Place]:
    return (jack.x + 0.5, jack.y + 0.5), (jack.x + 0.5 + jack.length, jack.y + 0.5)


def _rim(jack: Jack, version: int) -> Iterator[Handle]:
    middle, edge = _radius(jack)
    if jack.length:
        yield Handle("size", edge, lambda *to: set_to(jack, length=max(math.dist(to, middle), 1)))


def _reach(jack: Jack, *_: object) -> Iterator[Guide]:
    if jack.length and jack.circuit:
        yield Guide("circle", _radius(jack), CIRCUIT_COLOURS[jack.circuit])


def _settings(jack: Jack, version: int, own: list[Setting]) -> list[Setting]:
    """Its circuit comes first, and it always has one."""
    circuit = next(one for one in own if one.path == ("circuit",))
    return [circuit._replace(choices=circuit.choices[1:]), *(one for one in own if one != circuit)]


def _unfinished(jack: Jack, wired_to: bool) -> str:
    return "" if wired_to else "nothing is wired to the jack"


WORDS["length"] = {0: "No limit"}
TRAITS[Jack] = Traits(
    "Devices", settings=_settings, handles=_rim, guides=_reach, unfinished=_unfinished
)
