"""The one way in for other editors' maps, from the command line and from the page."""

from game.formats.checks import TOO_BIG
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.formats.fields import MAX_STAGE_BYTES
from game.formats.importers import ldtk, png, tiled
from game.formats.importers.beside import Fetch, metered, stem_of
from game.formats.pack import OpenedPack, gathered
from game.formats.reader import Opened


def import_map(kind: str, content: bytes | str, name: str, fetch: Fetch) -> Opened | OpenedPack:
    """`kind` is what `identify` found, and `name` the file's. Several levels make a pack."""
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if kind == "ldtk":
        levels = ldtk.import_project(data, metered(fetch))
        return gathered(levels, ldtk.title_of(stem_of(name))) if levels[1:] else levels[0]
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    if kind == "png":
        return png.import_map(data, stem_of(name))
    return tiled.import_map(text_of(data), stem_of(name), metered(fetch))
