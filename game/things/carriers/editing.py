from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.assets.palette import CYAN, LIME, TEAL
from game.editor.model.area import is_wall
from game.editor.model.handles import Handle, path_places, size_handles, stop_handles
from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import MACHINE, TRAITS, Guide, Traits
from game.formats.fields import Offset, Stops
from game.formats.tilemap import Cells
from game.things.carriers.spec import (
    Bumper,
    Canister,
    Conveyor,
    Crate,
    Elevator,
    Motion,
    Teleporter,
)

MOTIONS = {"normal": CYAN, "hacked": LIME}  # an elevator's, and the colours of their paths
USUAL_STOP = Offset(dx=2)


def _rerouted(lift: Elevator, name: str, stops: Stops) -> Elevator:
    old: Motion = getattr(lift, name)
    # With one stop a lift sets out from its own place; with more, only if that is a stop too.
    if (len(old.stops), len(stops)) == (1, 2) and stops[0] != Offset():
        stops = Offset(), *stops
    mode = "oscillate" if old.mode == "still" and not old.stops else old.mode
    return replace(lift, **{name: replace(old, mode=mode, stops=stops)})


def _handles(lift: Elevator, version: int) -> Iterator[Handle]:
    yield from size_handles(lift, version)
    for name in MOTIONS:
        yield from stop_handles(lift, getattr(lift, name).stops, partial(_rerouted, lift, name))


def _paths(lift: Elevator, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    for name, colour in MOTIONS.items():
        places, half = path_places(lift, getattr(lift, name).stops), lift.width / 2
        yield Guide("dots", places, colour if chosen else TEAL)
        for x, y in places if chosen else ():
            yield Guide("ledge", [(x - half, y - 0.5), (x + half, y - 0.5)], colour)


def _with_somewhere_to_go(after: Elevator, before: Elevator) -> Elevator:
    for name in MOTIONS:
        motion: Motion = getattr(after, name)
        if motion.mode not in ("still", getattr(before, name).mode) and not motion.stops:
            return replace(after, **{name: replace(motion, stops=(USUAL_STOP,))})
    return after


def _sunk(belt: Conveyor, cells: Cells) -> Conveyor:
    """One that is put down on a floor is set into it."""
    on_a_floor = is_wall(cells, belt.x, belt.y + 1) and not is_wall(cells, belt.x, belt.y)
    return replace(belt, y=min(belt.y + on_a_floor, len(cells) - 1))


LABELS.update(normal="Idle")
WORDS["mode"] = {"oscillate": "To and fro", "path": "In a loop", "step": "If stood on"}
TRAITS[Elevator] = replace(
    MACHINE,
    favourite=12,
    adjusted=_with_somewhere_to_go,
    handles=_handles,
    guides=_paths,
    always_guided=True,
    in_walls="sunk",  # it may rest level with the floor
)
TRAITS[Bumper] = Traits("Devices", stands=True, role="machine")
TRAITS[Crate] = Traits("Devices", favourite=15, scattered=True)
TRAITS[Teleporter] = Traits("Devices", stands=True)
TRAITS[Canister] = Traits("Devices", stands=True, scattered=True)
TRAITS[Conveyor] = replace(MACHINE, fitted=_sunk, handles=size_handles, in_walls="sunk")
