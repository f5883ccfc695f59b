"""One stored value that survives damage, newer releases, full storage and other tabs."""

import zlib
from collections.abc import Callable
from typing import Any, Generic, Literal

from msgspec.structs import replace

from game.host.storage import Storage
from game.saves.codec import NewerSaveError, SaveError, T, decode, encode

Trouble = Literal["damaged", "newer"]

DAMAGED = ".damaged-"  # in the keys of copies kept aside


class Document(Generic[T]):
    """Every change is applied to what is stored at that moment, so tabs add to each other's work.

    Changes that could not be written wait, to be applied again to whatever is stored next.
    While there is `trouble`, nothing is written.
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
        self._refused: bytes | None = None  # what storage is still trying to write
        self._waiting: list[Callable[[T], T]] = []
        self.refresh()

    def refresh(self) -> None:
        """Catch up with storage. If that has been emptied or blocked, what is in memory stands."""
        data = self._storage.stored(self.key)
        if data is None:
            data = self._storage.stored(self._spare)
        if data is None or data == self._stored:
            return
        self._stored = data
        if data == self._refused:  # storage has found room, so the changes are in it
            self._waiting.clear()
            self._write()
            return
        self._refused = None
        try:
            self._go_on_from(decode(data, type(self.fresh)))
        except SaveError as error:
            newer = isinstance(error, NewerSaveError) or self._spare_is_newer()
            self.trouble = "newer" if newer else "damaged"
            if not newer:
                self._keep_aside()
            self._report(self)
        else:
            self.trouble = None
            if self._waiting:
                self._write()

    def change(self, edit: Callable[[T], T]) -> bool:
        """True if the result will be there on the next visit."""
        self.refresh()
        self.value = edit(self.value)
        self._waiting.append(edit)
        return not self.trouble and self._write()

    def last_good(self) -> T | None:
        try:
            return self._read_spare()
        except SaveError:
            return None

    def recover(self, value: T) -> None:
        """Go on from `value` in place of a damaged save, provided that a copy of that is safe."""
        self.refresh()
        if self.trouble == "damaged":
            self._go_on_from(value)
            if self._keep_aside():
                self.trouble = None
                self._write()

    def _go_on_from(self, value: T) -> None:
        for edit in self._waiting:
            value = edit(value)
        self.value = value

    def _read_spare(self) -> T:
        return decode(self._storage.stored(self._spare) or b"", type(self.fresh))

    def _spare_is_newer(self) -> bool:
        try:
            self._read_spare()
        except SaveError as error:
            return isinstance(error, NewerSaveError)
        return False

    def _keep_aside(self) -> bool:
        data = self._stored or b""
        return self._storage.write(f"{self.key}{DAMAGED}{zlib.crc32(data):08x}", data)

    def _write(self) -> bool:
        self.value = replace(self.value, version=self.fresh.version)
        data = self._refused = encode(self.value)
        if kept := self._storage.write(self.key, data):
            self._stored, self._refused = data, None
            self._waiting.clear()
            self._storage.write(self._spare, data)
        return kept
