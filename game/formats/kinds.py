"""The kinds of thing that a stage can list, gathered from the families."""

from typing import TYPE_CHECKING, Union

from game import families
from game.formats.thing import Thing

_FOUND = {
    kind
    for module in families.load("spec")
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Thing) and "number" in vars(kind)
}
KINDS: tuple[type[Thing], ...] = tuple(sorted(_FOUND, key=lambda kind: kind.number))
KIND_NAMED = {kind(0, 0).tag: kind for kind in KINDS}
assert len({kind.number for kind in KINDS}) == len(KINDS), "two kinds have the same number"

if TYPE_CHECKING:
    AnyThing = Thing
else:
    AnyThing = Union[KINDS]  # noqa: UP007
