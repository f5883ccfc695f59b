"""What arrives after the first frame. `game/parts.py` waits for it."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from game.site.imports import Shipped, reachable


class Part(NamedTuple):
    files: tuple[str, ...]
    """Patterns. The modules and libraries that only these modules import come with them."""
    address: str = ""
    """A page that is opened at a matching fragment downloads the part before its first frame."""
    ahead: bool = True
    """Whether it is downloaded before anything has asked for it."""


# In the order in which they are downloaded.
PARTS = {
    "levels": Part(("game/levels/*",), address=r"^(play=|level=.{0,20}$)"),
    "shelf": Part(("game/app/shared/shelf.py", "game/app/watch/*")),
    "daily": Part(
        ("game/app/daily/*", "game/formats/daily/*", "game/assets/daily/*"),
        address=r"^(level=)?daily\b",
    ),
    "editor": Part(
        (
            "game/editor/*",
            "game/autopilot/*",
            "game/things/*/editing.py",
            "game/things/*/navigation.py",
            "game/assets/examples/*",
            "game/assets/sprites/editor.txt",
        ),
        address=r"^edit\b",
    ),
    "importers": Part(("game/formats/importers/maps.py",), ahead=False),
}
FIRST = ""  # the name of what arrives before the first frame


def reach_by_part(main: Path) -> dict[str, Shipped]:
    """All the code that can run once each part, and those before it, have arrived."""
    names = [FIRST, *PARTS]

    def reach(last: str) -> Shipped:
        return reachable(main, without=lambda file: names.index(_part_of(file)) > names.index(last))

    return {name: reach(name) for name in names}


def split(
    files: Mapping[str, bytes], reach: Mapping[str, Shipped], early: Iterable[str]
) -> dict[str, dict[str, bytes]]:
    """The game's files by part. `early` ones come first, whatever pattern they match."""
    places = dict.fromkeys(early, FIRST)
    for part, shipped in reversed([*reach.items()]):
        places |= {f"{name}c": part for name in shipped.sources}
    parts: dict[str, dict[str, bytes]] = {part: {} for part in reach}
    for name, content in files.items():
        parts[places[name] if name in places else _part_of(name)][name] = content
    return parts


def _part_of(file: str) -> str:
    matching = (
        name for name, part in PARTS.items() if any(fnmatchcase(file, p) for p in part.files)
    )
    return next(matching, FIRST)
