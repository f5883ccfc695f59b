"""One stored value that survives damage, newer releases and other tabs."""

import zlib
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec

from game.host.protocol import Storage
from game.saves.model import SAVE_VERSION, Versioned

T = TypeVar("T", bound=Versioned)
Trouble = Literal["damaged", "newer"]

DAMAGED = ".damaged-"  # in the keys of copies kept aside


class SaveError(ValueError):
    """A save that cannot be used. The message is fit to show to a player."""


class NewerSaveError(SaveError):
    pass


class _Header(msgspec.Struct):
    version: int


def decode(data: bytes, kind: type[T]) -> T:
    try:
        text = data.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Header, strict=False).version <= SAVE_VERSION:
            return msgspec.json.decode(text, type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SaveError(f"it is damaged, or not a save ({str(error)[:120]})") from None
    raise NewerSaveError("it comes from a newer release of the game")


class Document(Generic[T]):
    """Every change is applied to what is stored at that moment, so tabs add to each other's work.

    While there is `trouble`, nothing is written: changes wait in memory for `recover`.
    """

    def __init__(
        self, storage: Storage, key: str, fresh: T, report: Callable[["Document[Any]"], None]
    ) -> None:
        self.key = key
        self.fresh = self.value = fresh
        self.trouble: Trouble | None = None
        self._storage = storage
        self._spare = f"{key}.good"
        self._report = report
        self._stored: bytes | None = None
        self._waiting: list[Callable[[T], T]] = []
        self.refresh()

    def refresh(self) -> None:
        """Catch up with storage."""
        data = self._storage.read(self.key)
        if data is None:
            data = self._storage.read(self._spare)
        if data == self._stored:
            return
        self._stored = data
        try:
            self.value = self.fresh if data is None else decode(data, type(self.fresh))
        except NewerSaveError:
            self.trouble = "newer"
        except SaveError:
            self.trouble = "damaged"
            self._keep_aside()
        else:
            self.trouble = None
            self._apply_waiting()
            return
        self._report(self)

    def change(self, edit: Callable[[T], T]) -> bool:
        """True if the result will be there on the next visit."""
        self.refresh()
        self.value = edit(self.value)
        if self.trouble:
            self._waiting.append(edit)
            return False
        return self._write()

    def last_good(self) -> T | None:
        try:
            return decode(self._storage.read(self._spare) or b"", type(self.fresh))
        except SaveError:
            return None

    def recover(self, value: T) -> None:
        """Go on from `value` in place of a damaged save, provided that a copy of that is safe."""
        self.refresh()
        if self.trouble == "damaged":
            self.value = value
            if self._keep_aside():
                self.trouble = None
                self._apply_waiting()
                self._write()

    def _apply_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for edit in waiting:
            self.value = edit(self.value)
        if waiting:
            self._write()

    def _keep_aside(self) -> bool:
        data = self._stored or b""
        return self._storage.write(f"{self.key}{DAMAGED}{zlib.crc32(data):08x}", data)

    def _write(self) -> bool:
        self._stored = msgspec.json.encode(self.value)
        kept = self._storage.write(self.key, self._stored)
        self._storage.write(self._spare, self._stored)
        return kept
