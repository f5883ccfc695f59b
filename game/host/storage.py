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


class Storage:
    """Bytes by key, private to this campaign. Keys are letters, digits, ".", "_" and "-".

    Nothing raises: what cannot be stored stays in memory, and a `StorageFailed` event says why.
    Reads are never cached, so reading just before writing sees the work of other tabs.
    In an embed, which is `read_only`, writes only ever go to memory.
    """

    def __init__(
        self, shelf: Shelf, notify: Callable[[StorageFailed], None], *, read_only: bool = False
    ) -> None:
        self._shelf = shelf
        self._notify = notify
        self._read_only = read_only
        self._unsaved: dict[str, bytes | None] = {}  # None marks a removal
        self._seen: dict[str, int] = {}  # the hash of what was last read or written
        self._replaces: dict[str, int] = {}  # of each unsaved value, what had been seen
        self._unreadable: set[str] = set()
        self._failing = False

    @property
    def lasting(self) -> bool:
        """False while a browser may erase it unasked. `persist` can change that a moment later."""
        return self._shelf.lasting and not self._read_only

    def read(self, key: str) -> bytes | None:
        return self._unsaved[key] if key in self._unsaved else self.stored(key)

    def stored(self, key: str) -> bytes | None:
        """What another tab would read: a value that is only in memory does not count."""
        try:
            data = self._shelf.read(key)
        except OSError as error:
            self._unreadable.add(key)
            self._fail(error)
            return None
        self._unreadable.discard(key)
        self._seen[key] = hash(data)
        return data

    def remove(self, key: str) -> None:
        self.write(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        try:
            stored = self._shelf.names()
        except OSError as error:
            self._fail(error)
            stored = []
        present = dict.fromkeys(stored, b"") | self._unsaved
        names = (key for key, data in present.items() if data is not None)
        return sorted(key for key in names if key.startswith(prefix))

    def persist(self) -> None:
        """Ask not to be evicted. A browser may prompt, so wait until there is something to lose."""
        if not self._read_only:
            self._shelf.persist()

    def write(self, key: str, data: bytes | None) -> bool:
        """Replace the value, wholly or not at all. True if it will outlive this session."""
        self._unsaved[key], self._replaces[key] = data, self._seen.get(key, hash(None))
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
        self._seen[key] = hash(data)
        self._settle(key)
        return True

    def waiting(self) -> list[str]:
        """The keys that the shelf has refused."""
        return [] if self._read_only else list(self._unsaved)

    def retry(self, key: str) -> bytes | None:
        """If another tab has written it meanwhile, that stands, and this tab's is handed back."""
        data, stored = self._unsaved[key], self.stored(key)
        if key in self._unreadable:
            return None
        if hash(stored) != self._replaces[key]:
            self._settle(key)
            return data
        self.write(key, data)
        return None

    def _settle(self, key: str) -> None:
        del self._unsaved[key], self._replaces[key]
        if not self._unsaved and not self._unreadable:
            self._failing = False

    def _fail(self, error: OSError) -> None:
        if not self._failing and not self._read_only:
            self._notify(StorageFailed(error.strerror or str(error)))
        self._failing = True
