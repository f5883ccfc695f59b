"""Reads a map together with the tilesets and templates that it names."""

from functools import cache
from posixpath import dirname, join, normpath
from xml.etree.ElementTree import ParseError

from game.formats.documents import convert, text_of
from game.formats.errors import StageError, printable, quoted
from game.formats.importers.beside import Fetch, stem_of
from game.formats.importers.tiled.model import GID_BITS, Map
from game.formats.importers.tiled.trees import Node, tree_of

GIDS_APART = 2**16  # between the tilesets that only templates name
# Until `convert` has checked the tree, any part of it may have the wrong type.
MALFORMED = ParseError, AttributeError, LookupError, TypeError, ValueError, RecursionError


def read_map(text: str, fetch: Fetch) -> tuple[Map, list[str]]:
    """The map, and notes on the files that it had to do without."""
    try:
        tree = tree_of(text)
        if (kind := tree.get("type", "map")) != "map":
            raise StageError(f"this is a Tiled {quoted(str(kind))}, not a map")
        includes = _Includes(fetch)
        for tileset in tree.get("tilesets", ()):
            includes.add_tileset(tileset, "")
        includes.fill_templates(tree)
        return convert(tree | {"tilesets": includes.tilesets}, Map), includes.notes
    except StageError:
        raise
    except MALFORMED as error:
        raise StageError(f"the Tiled map cannot be read: {printable(str(error)[:200])}") from None


class _Includes:
    def __init__(self, fetch: Fetch) -> None:
        self.tilesets: list[Node] = []
        self.notes: list[str] = []
        self._fetch = fetch
        self._first_gids: dict[str, int] = {}
        self._template = cache(self._read_template)

    def add_tileset(self, tileset: Node, folder: str) -> None:
        if source := tileset.get("source"):
            path = _path(folder, source)
            first = self._first_gids[path] = int(tileset.get("firstgid", 1))
            tileset = {
                "name": stem_of(path),
                **self._read(path, source, "tileset"),
                "firstgid": first,
            }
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
        path = _path("", source)
        template = self._read(path, source, "template")
        item: Node = template.get("object", {})
        if "gid" in item and (tileset := template.get("tileset")):
            where = _path(dirname(path), tileset["source"])
            if where not in self._first_gids:
                last = max((int(one.get("firstgid", 1)) for one in self.tilesets), default=1)
                self.add_tileset(tileset | {"firstgid": last + GIDS_APART}, dirname(path))
            number = (int(item["gid"]) & GID_BITS) - int(tileset.get("firstgid", 1))
            item["gid"] = self._first_gids[where] + number
        return item

    def _read(self, path: str, source: str, kind: str) -> Node:
        if (data := self._fetch(path)) is None:
            self.notes.append(f"the {kind} {quoted(source)} was not found, so it went unread")
            return {}
        if data:
            try:
                tree = tree_of(text_of(data))
            except (StageError, ParseError) as error:
                raise StageError(str(error), f"the {kind} {quoted(source)}") from None
            if tree.get("type", kind) == kind:
                return tree
        raise StageError(f"the map names {quoted(source)}, which is not a {kind}")


def _path(folder: str, source: str) -> str:
    """From the map's folder."""
    return normpath(join(folder, source.replace("\\", "/")))
