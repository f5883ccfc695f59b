"""The library: a stored draft for each level, which only the tab that last read it may replace."""

import time
import zlib
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Protocol

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.editor.model.credit import Original
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.reader import Opened, read_run, read_stage, write_run
from game.formats.run import Run

DRAFT_VERSION = 1
PREFIX = "draft."
UNREADABLE = "This draft is damaged, or comes from a newer release of the game."


class Store(Protocol):
    """The part of the host's storage that drafts need."""

    def read(self, key: str) -> bytes | None: ...

    def stored(self, key: str) -> bytes | None: ...

    def write(self, key: str, data: bytes) -> bool: ...

    def keys(self, prefix: str = "") -> list[str]: ...


class Envelope(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is stored. The library can be listed without unpacking any stage."""

    version: int
    edited: float  # seconds since 1970
    title: str
    author: str
    stage: bytes  # its JSON, deflated
    proof: bytes = b""  # the JSON of the run that last cleared it, deflated
    replaces: int = 0  # the CRC of the stored version that it was made from
    original: Original | UnsetType | None = UNSET  # the first release did not say


class Entry(NamedTuple):
    key: str
    data: bytes
    envelope: Envelope | None  # None if it cannot be read

    @property
    def title(self) -> str:
        return self.envelope.title if self.envelope else "Unreadable"

    @property
    def original(self) -> Original | None:
        """A draft that does not say may be a remix, under whatever names it has."""
        if self.envelope is None:
            return None
        said = self.envelope.original
        return Original(self.envelope.title, self.envelope.author) if said is UNSET else said

    def stage(self) -> Stage:
        """Or raise a `StageError`, as `open` does."""
        return read_stage(_inflated(self.envelope.stage if self.envelope else b""), draft=True)

    def open(self) -> Opened:
        proof = self.envelope and self.envelope.proof
        return Opened(self.stage(), read_run(_inflated(proof)) if proof else None)


def library(store: Store, deleted: Iterable[Entry] = ()) -> list[Entry]:
    """The latest first."""
    stored = ((key, store.read(key) or b"") for key in store.keys(PREFIX))
    entries = [*(Entry(key, data, _envelope(data)) for key, data in stored), *deleted]
    return sorted(entries, key=lambda entry: -entry.envelope.edited if entry.envelope else 0)


def unsaved(store: Store, keys: Iterable[str]) -> list[Entry]:
    """Those of these drafts that are only in memory."""
    held = ((key, store.read(key)) for key in sorted(keys))
    return [Entry(k, data, _envelope(data)) for k, data in held if data and data != store.stored(k)]


def bring_back(store: Store, entry: Entry) -> None:
    """Undo a deletion, beside whatever another tab has saved in its place since."""
    store.write(free_key(store) if store.read(entry.key) else entry.key, entry.data)


class Draft:
    """One level's place in the library. A new one takes none until it is first saved."""

    def __init__(
        self, store: Store, entry: Entry | None = None, original: Original | None = None
    ) -> None:
        self.key = entry.key if entry else ""
        self.original = entry.original if entry else original
        self._store = store
        self._known = zlib.crc32(entry.data) if entry else 0  # what other tabs could last see
        self.safe = True  # the last save will outlive this visit
        envelope = entry.envelope if entry else None
        if entry and envelope and store.read(self.key) == entry.data != store.stored(self.key):
            self._known, self.safe = envelope.replaces, False  # it is only in memory

    def save(self, stage: Stage, run: Run | None) -> bool:
        """Returns whether another tab had changed the draft, so that this became a second one."""
        packed = zlib.compress(msgspec.json.encode(stage), 1)
        proof = zlib.compress(write_run(run), 1) if run else b""
        return self.write(Envelope(DRAFT_VERSION, 0, stage.title, stage.author, packed, proof))

    def write(self, envelope: Envelope) -> bool:
        """As `save`, of a level that is packed already."""
        store = self._store
        stored = store.stored(self.key) if self.key else None
        forked = stored is not None and zlib.crc32(stored) != self._known
        if stored and forked and store.read(self.key) != stored:
            store.write(self.key, stored)  # or a failed save, still in memory, would hide theirs
        if forked or not self.key:
            self.key = free_key(store)
        stamped = replace(envelope, edited=time.time(), replaces=self._known)
        data = msgspec.json.encode(replace(stamped, original=self.original))
        self.safe = store.write(self.key, data)
        if self.safe:
            self._known = zlib.crc32(data)
        return forked


def _inflated(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except zlib.error:
        raise StageError(UNREADABLE) from None


def free_key(store: Store, prefix: str = PREFIX) -> str:
    """Keys sort by age."""
    names = (f"{prefix}{number:x}" for number in count(time.time_ns() // 1000))
    taken = store.keys(prefix)
    return next(name for name in names if name not in taken)


def _envelope(data: bytes) -> Envelope | None:
    try:
        envelope = msgspec.json.decode(data, type=Envelope)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return envelope if envelope.version <= DRAFT_VERSION else None
