"""Opens whatever a player drops or pastes."""

import re

from game.stage import link
from game.stage.checks import TOO_BIG
from game.stage.documents import parse, text_of
from game.stage.errors import StageError
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.importers import nullawesome
from game.stage.reader import Opened, stage_from

PNG = b"\x89PNG"


def open_data(data: bytes | str) -> Opened:
    """Our stage JSON, a NullAwesome stage, or a link."""
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    if isinstance(data, bytes) and data.startswith(PNG):
        raise StageError("to import a PNG map, run `nullroute convert` on it")
    text = text_of(data)
    if is_tiled(text):
        raise StageError("to import a Tiled map, run `nullroute convert` on it")
    if not text.lstrip().startswith("{") and link.looks_like_link(text):
        return link.decode(text)
    tree = parse(text)
    if nullawesome.recognises(tree):
        return nullawesome.import_stage(tree)
    return Opened(stage_from(tree))


def is_tiled(text: str) -> bool:
    is_xml = text.lstrip().startswith(("<?xml", "<map"))
    return is_xml or ('"layers"' in text and re.search(r'"tilewidth"\s*:', text) is not None)
