"""Mounts: putting a device on an elevator, and taking it off."""

from msgspec.structs import replace

from game.editor.model import wiring
from game.editor.model.area import Area
from game.editor.model.level import ENDS, Level, LimitError
from game.formats.mounts import mount_faults

NEARBY = 8  # tiles from an elevator, within which a thing offers to be mounted


def is_offered(level: Level, key: int) -> bool:
    thing = level.things[key]
    if key in ENDS or thing.unmountable:
        return False
    around = level.index.near(Area.under(thing).grown(NEARBY))
    return bool(thing.mount) or any(level.things[one].takes_mounts for one in around if one != key)


def mount(level: Level, key: int, onto: int) -> None:
    """Raises `LimitError` if the stage would then be refused."""
    lift = level.things[onto]
    name = lift.id or wiring.free_id(level, lift.tag)
    changed = {onto: replace(lift, id=name), key: replace(level.things[key], mount=name)}
    for _, fault in mount_faults([*(level.things | changed).values()]):
        raise LimitError(f"{fault[0].upper()}{fault[1:]}.")
    for one, thing in changed.items():
        level.put(one, thing)


def unmount(level: Level, key: int) -> None:
    level.put(key, replace(level.things[key], mount=""))


def with_riders(level: Level, keys: set[int]) -> set[int]:
    """These things, and all that is mounted on them."""
    found, waiting = set(keys), list(keys)
    while waiting:
        riders = level.index.riders.get(level.things[waiting.pop()].id, set()) - found
        found |= riders
        waiting += riders
    return found
