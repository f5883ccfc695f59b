"""Storage that never raises, over a shelf that may."""

from collections.abc import Callable
from typing import Protocol

from game.host.events import StorageFailed


class Shelf(Protocol):
    """Where bytes really go. Any call but `lasting` and `persist` may raise `OSError`."""

    @property
    def lasting(self) -> bool: ...

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, data: bytes) -> None: ...

    def remove(self, key: str) -> None: ...

    def names(self) -> list[str]: ...

    def persist(self) -> None: ...


class SafeStorage:
    """Keeps in memory whatever the shelf refuses, so that play and editing go on."""

    def __init__(
        self, shelf: Shelf, notify: Callable[[StorageFailed], None], *, read_only: bool = False
    ) -> None:
        self._shelf = shelf
        self._notify = notify
        self._read_only = read_only
        self._unsaved: dict[str, bytes | None] = {}  # None marks a removal
        self._unreadable: set[str] = set()
        self._failing = False

    @property
    def lasting(self) -> bool:
        return self._shelf.lasting and not self._read_only

    def read(self, key: str) -> bytes | None:
        return self._unsaved[key] if key in self._unsaved else self.stored(key)

    def stored(self, key: str) -> bytes | None:
        try:
            data = self._shelf.read(key)
        except OSError as error:
            self._unreadable.add(key)
            self._fail(error)
            return None
        self._unreadable.discard(key)
        return data

    def write(self, key: str, data: bytes) -> bool:
        return self._put(key, data)

    def remove(self, key: str) -> None:
        self._put(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        try:
            stored = self._shelf.names()
        except OSError as error:
            self._fail(error)
            stored = []
        present = dict.fromkeys(stored, b"") | self._unsaved
        return sorted(
            key for key, data in present.items() if data is not None and key.startswith(prefix)
        )

    def persist(self) -> None:
        if not self._read_only:
            self._shelf.persist()

    def _put(self, key: str, data: bytes | None) -> bool:
        self._unsaved[key] = data
        # A value that could not be read looked absent to the game, which must not replace it.
        if self._read_only or key in self._unreadable:
            return False
        try:
            if data is None:
                self._shelf.remove(key)
            else:
                self._shelf.write(key, data)
        except OSError as error:
            self._fail(error)
            return False
        del self._unsaved[key]
        if not self._unsaved and not self._unreadable:
            self._failing = False
        return True

    def _fail(self, error: OSError) -> None:
        if not self._failing and not self._read_only:
            self._notify(StorageFailed(error.strerror or str(error)))
        self._failing = True
