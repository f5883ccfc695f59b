"""LDtk projects. Each level is restated as a Tiled map, so the same names mean the same things."""

from typing import TypeVar

import msgspec

from game.formats.documents import text_of
from game.formats.errors import StageError, printable, quoted
from game.formats.importers import tiled
from game.formats.importers.beside import MAX_INCLUDED, Fetch
from game.formats.importers.ldtk.layers import map_of
from game.formats.importers.ldtk.model import Level, Project
from game.formats.pack import check_count, placed
from game.formats.reader import Opened

T = TypeVar("T")


def import_project(data: bytes, fetch: Fetch) -> list[Opened]:
    """At least one level, in the project's order."""
    if len(data) > MAX_INCLUDED:
        raise StageError(f"an LDtk project can be {MAX_INCLUDED >> 20} MB at most")
    project = _read(data, Project, "the LDtk project")
    levels = [level for world in (project, *project.worlds) for level in world.levels]
    if not levels:
        raise StageError("the LDtk project has no levels")
    check_count(len(levels))
    opened = []
    for number, level in enumerate(levels, 1):
        with placed(number, title := title_of(level.identifier)):
            opened.append(tiled.stage_of(*map_of(_whole(level, fetch), project), title))
    return opened


def title_of(identifier: str) -> str:
    return printable(identifier.replace("_", " ").strip())[:80]


def _whole(level: Level, fetch: Fetch) -> Level:
    if level.layer_instances is not None or not (path := level.external_rel_path):
        return level
    if (data := fetch(path.replace("\\", "/"))) is None:
        raise StageError(f"its own file, {quoted(path)}, must come with the project")
    return _read(data, Level, f"the file {quoted(path)}")


def _read(data: bytes, kind: type[T], called: str) -> T:
    """Straight into structs, which skips the rules and art that are most of a project."""
    try:
        return msgspec.json.decode(text_of(data), type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StageError(f"{called} cannot be read: {printable(str(error)[:200])}") from None
