"""Changing a level's rooms."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.editor.model.area import Area
from game.formats.errors import quoted
from game.formats.fields import MAX_ROOMS
from game.formats.model import Room, Stage, first_overlap


def name_of(rooms: Sequence[Room], number: int) -> str:
    return rooms[number].name or f"Room {number + 1}"


def with_room(stage: Stage, number: int, room: Room | None) -> Stage:
    """A number past the last adds one, and None takes one out."""
    rooms = *stage.rooms[:number], *filter(None, [room]), *stage.rooms[number + 1 :]
    return replace(stage, rooms=rooms)


def placed(room: Room, area: Area) -> Room:
    return replace(room, **area._asdict())


def cropped(stage: Stage, area: Area) -> Stage:
    """Its rooms as they are once this area is the whole level."""
    parts = ((room, Area(*room.edges).within(area)) for room in stage.rooms)
    kept = ((room, part) for room, part in parts if part.width and part.height)
    rooms = tuple(placed(room, part.moved(-area.left, -area.top)) for room, part in kept)
    return replace(stage, rooms=rooms)


def fault_in(rooms: Sequence[Room]) -> str:
    if len(rooms) > MAX_ROOMS:
        return f"A level can have {MAX_ROOMS} rooms."
    if pair := first_overlap(rooms):
        one, other = (quoted(name_of(rooms, number)) for number in pair)
        return f"Rooms cannot overlap, and {other} would overlap {one}."
    return ""
