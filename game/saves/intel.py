"""How a save names a document, so that it stays the same one when a stage is edited."""

import zlib
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from game.formats.model import Stage


class Paper(NamedTuple):
    """A document of Intel. A save holds it if it has any one of its `keys`."""

    text: str
    keys: frozenset[int]


def heading_and_body(document: str) -> tuple[str, str]:
    heading, _, body = document.strip().partition("\n")
    return heading.strip() or "Blank disc", body.strip()


def papers(stage: "Stage") -> list[Paper]:
    """In the order of the things. A key is an id, a heading or a body that no other one shares."""
    found = [(thing, text) for thing in stage.things if (text := thing.document) is not None]
    traits = [
        {key_of(trait) for trait in (thing.id and f"#{thing.id}", *heading_and_body(text)) if trait}
        for thing, text in found
    ]
    uses = Counter(key for keys in traits for key in keys)
    own = (frozenset(key for key in keys if uses[key] == 1) for keys in traits)
    return [
        Paper(text, keys or frozenset({key_of(f"{thing.x} {thing.y} {text}")}))
        for (thing, text), keys in zip(found, own, strict=True)
    ]


def key_of(trait: str) -> int:
    return zlib.crc32(trait.encode())
