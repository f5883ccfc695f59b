"""Which things ride which elevators, and what makes a mount invalid."""

from collections.abc import Iterator, Sequence

from game.formats.errors import StageError, did_you_mean, quoted
from game.formats.fields import MAX_MOUNT_DEPTH, MAX_MOUNTS
from game.formats.thing import Thing


def mounted(things: Sequence[Thing]) -> list[tuple[int, int]]:
    """The index of each rider and of its mount, those nearest to the ground first.

    A faulty mount is left out, so that drafts can be played.
    """
    sound = [chain for _, chain, fault in _chains(things) if not fault]
    return [(chain[0], chain[1]) for chain in sorted(sound, key=len)]


def mount_faults(things: Sequence[Thing]) -> Iterator[tuple[int, str]]:
    return ((index, fault) for index, _, fault in _chains(things) if fault)


def check_mounts(things: Sequence[Thing]) -> None:
    for index, fault in mount_faults(things):
        raise StageError(fault, f"things[{index}].mount")


def _chains(things: Sequence[Thing]) -> Iterator[tuple[int, list[int], str]]:
    """For each rider: its index, that and those of all that it rides, and any fault."""
    riders = [index for index, thing in enumerate(things) if thing.mount]
    named = {thing.id: index for index, thing in enumerate(things) if thing.id} if riders else {}
    for index in riders[:MAX_MOUNTS]:
        chain = [index]
        while (below := named.get(things[chain[-1]].mount)) is not None and below not in chain:
            chain.append(below)
            if len(chain) > 4 * MAX_MOUNT_DEPTH:
                break
        yield index, chain, _fault(things, chain, below, named)
    for index in riders[MAX_MOUNTS:][:1]:
        yield index, [], f"{len(riders):,} things are mounted; the limit is {MAX_MOUNTS}"


def _fault(
    things: Sequence[Thing], chain: list[int], below: int | None, named: dict[str, int]
) -> str:
    thing = things[chain[0]]
    if thing.unmountable:
        return f"a {thing.tag} cannot be mounted: {thing.unmountable}"
    if thing.mount not in named:
        return f"no thing has the id {quoted(thing.mount)}{did_you_mean(thing.mount, named)}"
    if not (mount := things[named[thing.mount]]).takes_mounts:
        return f"{quoted(thing.mount)} is a {mount.tag}, and only an elevator takes mounts"
    if below is not None and things[chain[-1]].mount == things[below].id:
        loop = [*chain[chain.index(below) :], below]
        names = " rides ".join(quoted(things[one].id) for one in loop)
        return f"the mounts go round in a loop: {names}"
    if len(chain) > MAX_MOUNT_DEPTH + 1:
        return f"it rides on more than {MAX_MOUNT_DEPTH} elevators at once, which is the limit"
    return ""
