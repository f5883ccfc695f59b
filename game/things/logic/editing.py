from msgspec.structs import replace

from game.editor.model.handles import size_handles
from game.editor.model.settings import LABELS
from game.editor.model.traits import TRAITS, Traits
from game.formats.thing import Thing
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger


def _unwired(thing: Thing, wired_to: bool) -> str:
    gives = isinstance(thing, Terminal) and (thing.intel or thing.gives_key)
    return "" if thing.links or gives else f"the {thing.tag} is wired to nothing"


def _overruled(gate: Gate, field: str) -> str:
    logic = {"delay": "delay", "count": "counter"}.get(field, gate.logic)
    return "" if logic == gate.logic else f"{logic.capitalize()} gates only"


_SWITCH = Traits("Devices", stands=True, role="switch")
_SIZED = replace(_SWITCH, boxed=True, handles=size_handles, unfinished=_unwired)

LABELS.update(cell="Holds a cell", once="Stays on")
TRAITS[Terminal] = replace(
    _SWITCH, favourite=5, ordered=True, text="intel", key="gives_key", unfinished=_unwired
)
TRAITS[Socket] = _SWITCH
TRAITS[Plate] = _SIZED
TRAITS[Trigger] = replace(_SIZED, stands=False, behind=True, in_walls="anywhere")
TRAITS[Gate] = Traits("Devices", variety="logic", overruled=_overruled, in_walls="anywhere")
