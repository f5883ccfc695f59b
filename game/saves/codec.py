"""Saves as JSON with a checksum, which covers the values but not their spacing or order."""

import zlib
from typing import Any, TypeVar

import msgspec

from game.saves.model import SAVE_VERSION, Stored

T = TypeVar("T", bound=Stored)


class SaveError(ValueError):
    """A save that cannot be used. The message is fit to show to a player."""


class NewerSaveError(SaveError):
    pass


class _Header(msgspec.Struct):
    version: int


def encode(value: Stored) -> bytes:
    tree = msgspec.to_builtins(value)
    return msgspec.json.encode(tree | {"checksum": _checksum(tree)})


def decode(data: bytes, kind: type[T]) -> T:
    try:
        # No save holds a fraction, and some tools write 15 as 15.0.
        tree = msgspec.json.Decoder(dict, float_hook=_whole).decode(data.decode("utf-8-sig"))
        if msgspec.convert(tree, _Header).version > SAVE_VERSION:
            raise NewerSaveError("it comes from a newer release of the game")
        if tree.pop("checksum", None) != _checksum(tree):
            raise SaveError("it has been damaged or edited, as its checksum does not match")
        return msgspec.convert(tree, kind).migrated()
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SaveError(f"it is damaged, or not a save ({str(error)[:120]})") from None


def _checksum(tree: dict[str, Any]) -> str:
    return f"{zlib.crc32(msgspec.json.encode(tree, order='sorted')):08x}"


def _whole(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
