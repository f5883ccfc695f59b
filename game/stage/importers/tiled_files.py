"""Hands a Tiled map to pytiled-parser, safely.

That library opens any path that a map names and inflates any data, so both are vetted first.
"""

import base64
import contextlib
import io
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import msgspec
import pytiled_parser

from game.stage.documents import parse, text_of
from game.stage.errors import StageError, printable, quoted
from game.stage.fields import MAX_HEIGHT, MAX_STAGE_BYTES, MAX_WIDTH

MAX_INFLATED = 8 * MAX_WIDTH * MAX_HEIGHT * 4  # eight layers of the largest size
MAX_INCLUDED = 8 * MAX_STAGE_BYTES  # counting a template each time that it is used
SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
# The library insists on these, which older maps and hand-written ones leave out.
UNUSED = {"nextlayerid": 1, "nextobjectid": 1, "renderorder": "right-down", "infinite": 0}
UNUSED |= {"tiledversion": "1.0", "version": "1.0", "orientation": "orthogonal"}

Node = dict[str, Any]  # a JSON object, or an XML element's attributes


def read_map(text: str, folder: Path) -> tuple[pytiled_parser.TiledMap, list[str]]:
    """The map, and the tilesets that it had to do without."""
    try:
        root = _parse(text)
        missing = _drop_missing_tilesets(root, folder)
        _Vetting().vet(root, folder)
        with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
            copy = Path(scratch, "map")
            copy.write_bytes(_completed(root))
            return pytiled_parser.parse_map(copy, encoding="utf-8-sig"), missing
    except StageError:
        raise
    except KeyError as error:
        raise StageError(f"the Tiled map lacks {printable(str(error))}") from None
    except Exception as error:  # the library has no error type of its own for bad data
        cause = printable(str(error.__context__ or error)[:200])
        raise StageError(f"the Tiled map cannot be read: {cause}") from None


def _parse(text: str) -> Any:
    if not text.lstrip().startswith("<"):
        return parse(text)
    if "<!ENTITY" in text:
        raise StageError("XML entities are not allowed in a map")
    return ElementTree.fromstring(text.lstrip())


def _completed(root: Any) -> bytes:
    if isinstance(root, dict):
        return msgspec.json.encode(UNUSED | root)
    if root.tag != "map":
        raise StageError(f"this is XML for a {quoted(root.tag)}, not a Tiled map")
    root.attrib = {key: str(value) for key, value in UNUSED.items()} | root.attrib
    return ElementTree.tostring(root, encoding="unicode").encode()


def _drop_missing_tilesets(root: Any, folder: Path) -> list[str]:
    """Only the names of tiles are lost with a tileset, so the map is still worth having."""
    is_json = isinstance(root, dict)
    holder = root.setdefault("tilesets", []) if is_json else root
    missing = []
    for tileset in list(holder) if is_json else root.findall("tileset"):
        if (source := tileset.get("source")) and not (folder / source).exists():
            holder.remove(tileset)
            missing.append(source)
    return missing


def _nodes(root: Any) -> Iterator[tuple[Node, list[Any]]]:
    """Every part that may name a file or hold tiles, with its pieces of tile data."""
    if isinstance(root, ElementTree.Element):
        for element in root.iter():
            if element.tag in ("tileset", "object", "data"):
                yield (
                    element.attrib,
                    [element.text, *(one.text for one in element.findall("chunk"))],
                )
    elif isinstance(root, dict):
        yield root, [root.get("data"), *(chunk.get("data") for chunk in root.get("chunks", ()))]
        for child in root.values():
            yield from _nodes(child)
    elif isinstance(root, list):
        for child in root:
            if isinstance(child, dict):
                yield from _nodes(child)


class _Vetting:
    def __init__(self) -> None:
        self.inflated = self.included = 0

    def vet(self, root: Any, folder: Path, depth: int = 0) -> None:
        """Also makes the map's paths absolute, since the library is given a copy."""
        for node, pieces in _nodes(root):
            if node.get("compression"):
                self._weigh(node["compression"], pieces)
            for key in ("source", "template"):
                if isinstance(node.get(key), str):
                    path = (folder / node[key]).absolute()
                    self._include(path, node[key], depth)
                    node[key] = str(path)

    def _weigh(self, compression: str, pieces: list[Any]) -> None:
        if compression not in ("zlib", "gzip"):
            cause = f"{quoted(str(compression))} layers cannot be read; save them as CSV or zlib"
            raise StageError(cause)
        for piece in pieces:
            packed = base64.b64decode(piece) if isinstance(piece, str) else b""
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            self.inflated += len(stream.decompress(packed, MAX_INFLATED + 1))
            if self.inflated > MAX_INFLATED:
                raise StageError(f"the layers inflate past {MAX_INFLATED >> 20} MB, the limit")
            if stream.unused_data:  # gzip would go on to inflate it
                raise StageError("a layer has stray data after its end")

    def _include(self, path: Path, name: str, depth: int) -> None:
        if path.suffix.lower() not in SUFFIXES or not path.is_file() or depth > 1:
            raise StageError(f"the map names {quoted(name)}, which is not a tileset or template")
        self.included += path.stat().st_size
        if self.included > MAX_INCLUDED:
            raise StageError(f"tilesets and templates pass {MAX_INCLUDED >> 20} MB, the limit")
        self.vet(_parse(text_of(path.read_bytes())), path.parent, depth + 1)
