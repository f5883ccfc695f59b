"""Decides what a pasted, typed, dropped or embedded thing is, and opens it if it is a level."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from game.formats.checks import TOO_BIG
from game.formats.documents import parse, text_of
from game.formats.errors import StageError, did_you_mean, quoted
from game.formats.fields import MAX_FILE_BYTES
from game.formats.link import decode
from game.formats.link.finding import (
    code_in,
    is_code_like,
    is_pack_link,
    looks_like_link,
    unescaped,
)
from game.formats.pack import OpenedPack, read_pack
from game.formats.reader import Opened, level_from

Kind = Literal[
    "id", "link", "stage", "save", "backup", "run", "campaign", "tiled", "tileset", "png",
    "pack", "ldtk", "ldtk level", "foreign", "daily",
    "json", "picture", "utf16", "binary", "text", "nothing",
]  # fmt: skip
Wanted = Literal["level", "save", "run", "pack"]
LEVELS: tuple[Kind, ...] = "id", "link", "daily", "stage", "pack"
MAPS: tuple[Kind, ...] = (
    "ldtk",
    "tiled",
    "png",
)  # for the importers, the likeliest to be meant first
MAP_PARTS: tuple[Kind, ...] = "tileset", "ldtk level"
SAVES: tuple[Kind, ...] = "save", "backup"
UNMEANT: tuple[Kind, ...] = "text", "json", "nothing"  # pasted unasked, these need no answer

_PLAY = "To play it, paste or drop it on the title screen"
_IMPORT = "To import it, drop it on the title screen"
# What each kind is called, and what to do with it. Without advice, `_INSTEAD` gives some.
_KINDS: dict[Kind, tuple[str, str]] = {
    "id": ("a link to a level of the campaign", _PLAY),
    "link": ("a link to a level", _PLAY),
    "daily": ("a link to a daily contract", _PLAY),
    "stage": ("a stage file", _PLAY),
    "pack": ("a pack of levels", _PLAY),
    "save": ("a saved game", _IMPORT),
    "backup": ("a backup of saves and drafts", _IMPORT),
    "run": ("a recorded run", "To join it to its level, use `nullroute link LEVEL --run FILE`"),
    "campaign": ("a campaign's list of levels", "Open one of the stage files beside it"),
    "tiled": ("a Tiled map", _IMPORT),
    "tileset": ("a Tiled tileset or template", "Open it together with a map that uses it"),
    "ldtk": ("an LDtk project", _IMPORT),
    "ldtk level": ("one level of an LDtk project", "Open it together with its .ldtk file"),
    "foreign": ("", "Only maps from Tiled and LDtk, and PNG pictures, can be imported"),
    "png": ("a PNG picture", "If it is a map, a pixel to a tile, drop it on the title screen"),
    "json": ("JSON of some other kind", ""),
    "picture": ("a picture", ""),
    "utf16": ("UTF-16 text", "Save it as UTF-8, and try again"),
    "binary": ("a binary file", ""),
    "text": ("plain text", ""),
    "nothing": ("an empty file", ""),
}
_INSTEAD: dict[Wanted, str] = {
    "level": "Use a level's link, code or .json file, or a campaign level's id",
    "save": "Choose a .json file that was exported from this game",
    "pack": "Use a pack's link or .json file",
    "run": "`nullroute solve --out` writes one",
}
# How files begin.
_SIGNATURES: tuple[tuple[bytes, Kind, str], ...] = (
    (rb"\x89PNG", "png", ""),
    (rb"\xff\xd8\xff", "picture", "a JPEG picture"),
    (rb"GIF8[79]a.{0,99}\0", "picture", "a GIF picture"),
    (rb"RIFF....WEBP", "picture", "a WebP picture"),
    (rb"BM....\0\0\0\0|II\*\0|MM\0\*|8BPS\0|\0\0\x01\0|\0...ftyp(avi|hei|mif)", "picture", ""),
    (rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "binary", "an archive, which must be unpacked"),
    (rb"\[gd_scene ", "foreign", "a Godot scene"),
    (rb"%YAML.{0,20}%TAG !u!", "foreign", "a Unity scene"),
    (rb"pico-8 cartridge", "foreign", "a PICO-8 cartridge"),
    (rb"...\0\xe0\xa5", "foreign", "an Aseprite drawing, which must be exported as a PNG"),
    (rb"%PDF-", "binary", "a PDF document"),
    (rb"\xff\xfe|\xfe\xff", "utf16", ""),
    (rb".{0,999}?[\0-\x08]", "binary", ""),
)
_XML_ROOT = r"(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<!DOCTYPE[^>\[]*+(?:\[.*?\])?>\s*+)*+<(\w+)[\s/>]"
_XML_KINDS: dict[str, tuple[Kind, str]] = {
    "map": ("tiled", ""),
    "tileset": ("tileset", ""),
    "template": ("tileset", ""),
    "level": ("foreign", "an Ogmo Editor level"),
    "svg": ("picture", "an SVG picture"),
}
# The keys that tell JSON documents apart. The first kind to have one of its keys is it.
_JSON_KEYS: dict[Kind, set[str]] = {
    "backup": {"backup"},
    "pack": {"pack"},
    "ldtk": {"jsonVersion"},
    "ldtk level": {"layerInstances"},
    "stage": {"regions", "things", "start", "exit", "playerStart"},
    "campaign": {"zones"},
    "save": {"campaign", "exploits", "checksum"},
    "run": {"stretches"},
    "tiled": {"layers"},
    "tileset": {"tilewidth", "object"},
}
# Other editors' JSON, by a key of its own.
_FOREIGN_KEYS = {
    "ogmoVersion": "an Ogmo Editor level or project",
    "resourceType": "a GameMaker resource",
    "mapWidth": "a Sprite Fusion map",
    "onlyShowAdjacentMaps": "a Tiled world, whose maps can be opened together instead",
}
_STAGE_KEY = r'"(?:regions|things|start|width)"\s*:'
_CODE_IN_ONE_CASE = r"(?=[A-Za-z]*\d)[A-Za-z0-9]{20}"
# With a date it may be amid words. Without, it must end an address, or it could be a hashtag.
_DAILY = r"(?:^|#|level=)daily[=:](.*)|(?:^#?|\S#|level=)daily$"
_HEAD = 65536  # characters in which a document must have shown what it is
_LONGEST_ID = 80


class Found(NamedTuple):
    kind: Kind
    content: str | bytes = ""  # an id, a link's code, a stage's JSON, or all of it
    called: str = ""  # if there is more to say than its kind
    hint: str = ""  # a clause that offers the id which was probably meant

    def refusal(self, wanted: Wanted = "level") -> StageError:
        """Says what it is, and what to do, to someone who was asked for something else."""
        called, advice = _KINDS[self.kind]
        advice = advice or _INSTEAD[wanted]
        if self.kind == "nothing" and isinstance(self.content, str):
            return StageError(f"Nothing was entered. {advice}.")
        verdict = "" if self.kind == "utf16" else f", not a {wanted}"
        ending = self.hint or f". {advice}."
        return StageError(f"This is {self.called or called}{verdict}{ending}")

    @property
    def is_pack(self) -> bool:
        return self.kind == "pack" or (self.kind == "link" and is_pack_link(str(self.content)))

    def pack(self) -> OpenedPack:
        """The pack in a file or a link. Its runs are not yet verified."""
        from game.formats.link.packs import decode_pack

        if not self.is_pack:
            raise self.refusal("pack")
        return (
            read_pack(self.content) if self.kind == "pack" else decode_pack(text_of(self.content))
        )

    def level(self) -> Opened:
        """The level in a link or a stage, with its run, which is not yet verified."""
        from game.formats.importers import nullawesome

        if self.is_pack:
            raise Found("pack").refusal()
        if self.kind == "daily":
            from game.formats.daily import open_daily

            return open_daily(text_of(self.content))
        if self.kind not in ("link", "stage", "json"):  # the reader says what such JSON lacks
            raise self.refusal()
        if len(self.content) > MAX_FILE_BYTES:
            raise StageError(TOO_BIG)
        if self.kind == "link":
            return decode(text_of(self.content))
        tree = parse(self.content)
        return nullawesome.import_stage(tree) if nullawesome.recognises(tree) else level_from(tree)


def identify(data: bytes | str, ids: Collection[str] = ()) -> Found:
    """Never fails. `data` is a file's bytes, or text; `ids` are the campaign's ids."""
    if isinstance(data, bytes):
        for signature, kind, called in _SIGNATURES:
            if re.match(signature, data, re.DOTALL):
                return Found(kind, data, called)
    text = data if isinstance(data, str) else data.decode(errors="replace")
    text = text.removeprefix("\ufeff").strip()
    if not text:
        return Found("nothing", data)
    if text in ids:
        return Found("id", text)
    root = re.match(_XML_ROOT, text[:_HEAD], re.DOTALL)
    if root and root[1] in _XML_KINDS:
        kind, called = _XML_KINDS[root[1]]
        return Found(kind, data, called)
    if re.match(r'\{\s*(?:["\'}/#]|\w+\s*:|$)', text):
        return _as_json(text, data)
    if re.search(_STAGE_KEY, text[:_HEAD]) and "{" in text:  # amid words, or in a chat's ```
        inner = text[text.index("{") : text.rfind("}") + 1 or None]
        code = code_in(text.replace(inner, " "))
        return Found("link", code) if code else _as_json(inner, inner)
    return _in_words(text[: MAX_FILE_BYTES + 1], ids)


def _as_json(text: str, content: str | bytes) -> Found:
    keys: Collection[str]
    try:
        keys = msgspec.json.decode(text[:MAX_FILE_BYTES], type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError, UnicodeError):  # too big, or broken
        keys = re.findall(r'"(\w{1,20})"\s*:', text[:_HEAD])
    if called := next((called for key, called in _FOREIGN_KEYS.items() if key in keys), ""):
        return Found("foreign", content, called)
    kinds = (kind for kind, own in _JSON_KEYS.items() if not own.isdisjoint(keys))
    return Found(next(kinds, "json"), content)


def _in_words(text: str, ids: Collection[str]) -> Found:
    head = text[:_HEAD]
    if daily := re.search(_DAILY, unescaped(head), re.DOTALL):
        return Found("daily", (daily[1] or "").strip())
    if code := code_in(text):
        return Found("link", code)
    if level := _id_in(head, ids) or _id_in(unescaped(head), ids):
        return Found("id", level)
    # An id that is unknown, or a link that is damaged, is told so when it is opened.
    if routes := re.findall(r"(?:^|#)(play|level)=\s*([^\n#&]{1,99})", unescaped(head)):
        route, words = routes[-1]
        coded = is_code_like(words.partition(" ")[0], 6) or is_code_like(words)
        if route == "play" or not (coded or re.match(_CODE_IN_ONE_CASE, words)):
            return Found("id", words.rstrip(".,;:!?)]>\"'\r "))
    if looks_like_link(text):
        return Found("link", text)
    if len(text) > _LONGEST_ID:
        return Found("text", text, "text with no link or code in it")
    return Found("text", text, f"the text {quoted(text)}", did_you_mean(text, ids))


def _id_in(text: str, ids: Collection[str]) -> str:
    """The id that the text is, or that it gives in an address. Words may follow it there."""
    if text in ids:
        return text
    given = re.findall(r"(?:^|[#\s])(?:play|level)=[\"']?(?=(.{1,99}))", text)[:9]
    named = (
        level
        for words in given
        for level in ids
        if words.startswith(level) and not re.match(r"[\w-]", words[len(level) :])
    )
    return max(named, key=len, default="")
