"""Reads a map together with the tilesets and templates that it names."""

from functools import cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

from game.formats.documents import convert, text_of
from game.formats.errors import StageError, printable, quoted
from game.formats.fields import MAX_STAGE_BYTES
from game.formats.importers.tiled.model import GID_BITS, Map
from game.formats.importers.tiled.trees import Node, tree_of

MAX_INCLUDED = 8 * MAX_STAGE_BYTES
SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
GIDS_APART = 2**16  # between the tilesets that only templates name
# Until `convert` has checked the tree, any part of it may have the wrong type.
MALFORMED = ParseError, AttributeError, LookupError, TypeError, ValueError, RecursionError


def read_map(text: str, folder: Path) -> tuple[Map, list[str]]:
    """The map, and notes on the files that it had to do without."""
    try:
        tree = tree_of(text)
        if (kind := tree.get("type", "map")) != "map":
            raise StageError(f"this is a Tiled {quoted(str(kind))}, not a map")
        includes = _Includes(folder)
        for tileset in tree.get("tilesets", ()):
            includes.add_tileset(tileset, folder)
        includes.fill_templates(tree)
        return convert(tree | {"tilesets": includes.tilesets}, Map), includes.notes
    except StageError:
        raise
    except MALFORMED as error:
        raise StageError(f"the Tiled map cannot be read: {printable(str(error)[:200])}") from None


class _Includes:
    def __init__(self, folder: Path) -> None:
        self.tilesets: list[Node] = []
        self.notes: list[str] = []
        self._folder = folder
        self._first_gids: dict[Path, int] = {}
        self._bytes = 0
        self._template = cache(self._read_template)

    def add_tileset(self, tileset: Node, folder: Path) -> None:
        if source := tileset.get("source"):
            path = _path(folder, source)
            first = self._first_gids[path] = int(tileset.get("firstgid", 1))
            tileset = {"name": path.stem, **self._read(path, source, "tileset"), "firstgid": first}
        self.tilesets.append(tileset)

    def fill_templates(self, group: Node) -> None:
        """Without its template, an object keeps what it says of itself."""
        for layer in group.get("layers", ()):
            self.fill_templates(layer)
            for item in layer.get("objects", ()):
                if source := item.get("template"):
                    template = self._template(source)
                    properties = template.get("properties", {}) | item.get("properties", {})
                    item.update(template | item | {"properties": properties})

    def _read_template(self, source: str) -> Node:
        """Its object, with the tile numbered as the map numbers it."""
        path = _path(self._folder, source)
        template = self._read(path, source, "template")
        item: Node = template.get("object", {})
        if "gid" in item and (tileset := template.get("tileset")):
            where = _path(path.parent, tileset["source"])
            if where not in self._first_gids:
                last = max((int(one.get("firstgid", 1)) for one in self.tilesets), default=1)
                self.add_tileset(tileset | {"firstgid": last + GIDS_APART}, path.parent)
            number = (int(item["gid"]) & GID_BITS) - int(tileset.get("firstgid", 1))
            item["gid"] = self._first_gids[where] + number
        return item

    def _read(self, path: Path, source: str, kind: str) -> Node:
        if not path.exists():
            self.notes.append(f"the {kind} {quoted(source)} was not found, so it went unread")
            return {}
        if path.suffix.lower() in SUFFIXES and path.is_file():
            self._bytes += path.stat().st_size
            if self._bytes > MAX_INCLUDED:
                raise StageError(f"tilesets and templates pass {MAX_INCLUDED >> 20} MB, the limit")
            try:
                tree = tree_of(text_of(path.read_bytes()))
            except (StageError, ParseError) as error:
                raise StageError(str(error), f"the {kind} {quoted(source)}") from None
            if tree.get("type", kind) == kind:
                return tree
        raise StageError(f"the map names {quoted(source)}, which is not a {kind}")


def _path(folder: Path, source: str) -> Path:
    return (folder / source.replace("\\", "/")).resolve()
