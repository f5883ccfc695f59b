from msgspec.structs import replace

from game.editor.model.area import is_wall
from game.editor.model.handles import size_handles
from game.editor.model.settings import LABELS
from game.editor.model.traits import MACHINE, TRAITS, Traits, undriven
from game.formats.tilemap import Cells
from game.things.doors.spec import Breakable, Crumbling, Door

TALLEST_DOORWAY = 6


def _up_to_its_lintel(door: Door, cells: Cells) -> Door:
    if door.footprint != Door(0, 0).footprint:
        return door
    heights = range(1, TALLEST_DOORWAY + 1)
    lintels = (up for up in heights if is_wall(cells, door.x, door.y - up))
    return replace(door, height=next(lintels, door.height))


LABELS.update(open="Starts open", trinket="Has trinket", staff="Guards open it")
TRAITS[Door] = replace(
    MACHINE,
    favourite=6,
    stands=True,
    fitted=_up_to_its_lintel,
    handles=size_handles,
    unfinished=lambda door, wired_to: undriven(door, wired_to or door.staff),
)
TRAITS[Crumbling] = Traits("Devices", scattered=True)
TRAITS[Breakable] = Traits("Devices", scattered=True, ignored=("reset",))
