"""The desktop's files: stored values, downloads, and what the player opens."""

import os
import tempfile
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from game.host.events import MAX_FILE_BYTES, FileOpened

SUFFIX = ".dat"


class FolderShelf:
    """A file for each key. A crash in mid-write leaves the old value whole."""

    lasting = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, key: str) -> bytes | None:
        try:
            return self._path(key).read_bytes()
        except FileNotFoundError:
            return None

    def write(self, key: str, data: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=self._folder, suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(self._path(key))
        finally:
            Path(draft).unlink(missing_ok=True)

    def remove(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def names(self) -> list[str]:
        return [unquote(path.stem) for path in self._folder.glob(f"*{SUFFIX}")]

    def persist(self) -> None:
        """Nothing evicts files."""

    def _path(self, key: str) -> Path:
        return self._folder / (quote(key, safe="") + SUFFIX)


def save_download(folder: Path, filename: str, data: bytes) -> Path:
    """As a browser does: the name cannot leave the folder, and no file is replaced."""
    safe = "".join(char if char.isalnum() or char in " .-_" else "_" for char in filename)
    name = Path(safe.strip(" .") or "download")
    folder.mkdir(parents=True, exist_ok=True)
    candidates = (folder / (f"{name.stem} ({n}){name.suffix}" if n else name) for n in count())
    path = next(path for path in candidates if not path.exists())
    with path.open("xb") as file:
        file.write(data)
    return path


def open_file(path: Path, purpose: str) -> FileOpened:
    with path.open("rb") as file:
        return FileOpened(path.name, file.read(MAX_FILE_BYTES + 1), purpose)
