"""The files that a map names: tilesets, templates and levels kept apart."""

from collections.abc import Callable, Mapping

from game.formats.errors import StageError
from game.formats.fields import MAX_STAGE_BYTES

MAX_INCLUDED = 8 * MAX_STAGE_BYTES
SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml", ".ldtkl")

# Takes a path from the map's folder, and gives None if nothing is there.
Fetch = Callable[[str], bytes | None]


def among(files: Mapping[str, bytes]) -> Fetch:
    """A page is given files without their folders, so they are found by name alone."""
    named = {name.casefold(): data for name, data in files.items()}
    return lambda path: named.get(name_of(path).casefold())


def metered(fetch: Fetch) -> Fetch:
    size = 0

    def counting(path: str) -> bytes | None:
        nonlocal size
        data = fetch(path)
        if (size := size + len(data or b"")) > MAX_INCLUDED:
            raise StageError(f"the files that it names pass {MAX_INCLUDED >> 20} MB, the limit")
        return data

    return counting


def name_of(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def stem_of(path: str) -> str:
    return name_of(path).rpartition(".")[0] or name_of(path)
