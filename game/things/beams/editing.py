import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.assets.palette import YELLOW
from game.editor.model.area import Area, Place, is_wall
from game.editor.model.handles import Handle, set_to
from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import MACHINE, TRAITS, Guide, Traits
from game.engine.columns import AREA
from game.engine.sight import Box
from game.engine.world import World
from game.formats.fields import HEADINGS
from game.formats.thing import Thing
from game.formats.tilemap import Cells
from game.things.beams.rules import beam_length
from game.things.beams.spec import Fan, Lamp, Laser


def _reach(beam: Laser | Fan) -> Area:
    (across, down), x, y = HEADINGS[beam.direction], beam.x, beam.y
    to_x, to_y = x + across * beam.length, y + down * beam.length
    return Area(min(x, to_x), min(y, to_y), max(x, to_x) + 1, max(y, to_y) + 1)


def _cut_short(beam: Laser | Fan, cells: Cells) -> Thing:
    return replace(beam, length=beam_length(beam, partial(is_wall, cells)))


def _tip(beam: Laser | Fan, version: int) -> Iterator[Handle]:
    (dx, dy), x, y, far = HEADINGS[beam.direction], beam.x + 0.5, beam.y + 0.5, beam.length - 0.5

    def aimed(to_x: float, to_y: float) -> Thing:
        reaches = {way: (to_x - x) * dx + (to_y - y) * dy for way, (dx, dy) in HEADINGS.items()}
        way = max(reaches, key=reaches.__getitem__)
        return set_to(beam, direction=way, length=reaches[way] + 0.5)

    yield Handle("aim", (x + dx * far, y + dy * far), aimed)


def _overruled(beam: Laser | Fan, field: str) -> str:
    match beam, field:
        case Laser(dark=0), "lit" | "phase":
            return "Set “Off for” first"
        case Fan(on=False, reverses=False), "reverses":
            return "Only if it starts on"
    return ""


def _threat(world: World, row: int, fall: Box) -> str:
    """One that pulses counts while it is dark, too."""
    lit = world.at.on[row] or world.at.due[row]
    return "in a laser's beam" if lit and row in world.within(world.rows(AREA), *fall) else ""


def _radius(lamp: Lamp) -> tuple[Place, Place]:
    return (lamp.x + 0.5, lamp.y + 0.5), (lamp.x + 0.5 + lamp.radius, lamp.y + 0.5)


def _rim(lamp: Lamp, version: int) -> Iterator[Handle]:
    middle, edge = _radius(lamp)
    yield Handle("size", edge, lambda *to: set_to(lamp, radius=math.dist(to, middle)))


LABELS.update(lit="On for", dark="Off for", phase="Head start")
WORDS["dark"] = {0: "Never"}
TRAITS[Fan] = replace(MACHINE, reach=_reach, shown=_cut_short, overruled=_overruled, handles=_tip)
TRAITS[Laser] = replace(TRAITS[Fan], favourite=13, threat=_threat)
TRAITS[Lamp] = Traits(
    "Devices",
    favourite=16,
    handles=_rim,
    guides=lambda lamp, *_: [Guide("circle", _radius(lamp), YELLOW)],
)
