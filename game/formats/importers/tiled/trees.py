"""A Tiled file of any age, XML or JSON, as the dicts and lists that `model.py` describes."""

from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.formats.documents import parse
from game.formats.errors import StageError

Node = dict[str, Any]

LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def tree_of(text: str) -> Node:
    """A map, tileset or template. An empty value is left out, and so takes its default."""
    if not text.lstrip().startswith("<"):
        tree: Node = _from_json(parse(text))
        return tree
    if "<!ENTITY" in text:
        raise StageError("XML entities are not allowed in a map")
    root = ElementTree.fromstring(text.lstrip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # the oldest maps have a namespace
    tree = _from_xml(root) | {"type": root.tag}
    if root.tag == "template":
        tree |= {key: tree[many][0] for key, many in LISTS.items() if many in tree}
    return tree


def _from_json(tree: Any) -> Any:
    if isinstance(tree, list):
        return [_from_json(entry) if isinstance(entry, dict) else entry for entry in tree]
    if not isinstance(tree, dict):
        return tree
    node = {key: value for key, value in tree.items() if value not in ("", None, {})}
    # Before Tiled 1.2, tiles and their properties were two tables by number.
    if "tileproperties" in node or isinstance(node.get("tiles"), dict):
        tiles, properties = node.get("tiles", {}), node.pop("tileproperties", {})
        node["tiles"] = [
            {**tiles.get(number, {}), "id": number, "properties": properties.get(number)}
            for number in tiles | properties
        ]
    return {
        key: _json_properties(value) if key == "properties" else _from_json(value)
        for key, value in node.items()
    }


def _json_properties(properties: Any) -> Any:
    def value(entry: Node) -> Any:
        held = entry.get("value", "")
        return [value(item) for item in held] if entry.get("type") == "list" else held

    if isinstance(properties, list):
        return {entry.get("name", ""): value(entry) for entry in properties}
    return properties


def _from_xml(element: Element) -> Node:
    node = _attributes(element)
    for child in element:
        match child.tag:
            case "properties":
                node["properties"] = _xml_properties(child)
            case "data":
                node |= _tile_data(child)
            case "image":
                names = {"source": "image", "width": "imagewidth", "height": "imageheight"}
                node |= {names[k]: value for k, value in _attributes(child).items() if k in names}
            case "tileoffset":
                node["tileoffset"] = _attributes(child)
            case "ellipse":
                node["ellipse"] = True
            case "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.get("points", "").split())
                node[child.tag] = [{"x": x, "y": y} for x, y in pairs]
            case "text":
                node["text"] = {"text": child.text or ""}
            case tag if tag in LISTS:
                node.setdefault(LISTS[tag], []).append(_from_xml(child))
            case tag if tag in LAYER_TYPES:
                node.setdefault("layers", []).append(_from_xml(child) | {"type": LAYER_TYPES[tag]})
    return node


def _attributes(element: Element) -> Node:
    return {key: value for key, value in element.items() if value}


def _tile_data(element: Element) -> Node:
    tiles = [tile.get("gid") or 0 for tile in element.findall("tile")]
    chunks = [_tile_data(chunk) for chunk in element.findall("chunk")]
    return _attributes(element) | {"data": tiles or (element.text or "").strip(), "chunks": chunks}


def _xml_properties(element: Element) -> Node:
    return {child.get("name", ""): _xml_value(child) for child in element.findall("property")}


def _xml_value(element: Element) -> Any:
    text = element.get("value", element.text or "")
    match element.get("type"):
        case "list":
            return [_xml_value(item) for item in element.findall("item")]
        case "class":
            members = element.find("properties")
            return {} if members is None else _xml_properties(members)
        case "bool":
            return text in ("true", "1")
        case "int" | "object":
            return int(text or 0)
        case "float":
            return float(text or 0)
    return text
