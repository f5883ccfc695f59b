"""The per-user cache. An entry is a folder named by the hash of what it was made from."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

SPARE_ENTRIES = 24  # of each kind, besides those in recent use
RECENT_SECONDS = 1800

Files = Mapping[str, bytes]  # by relative name
Ingredient = bytes | str | Path | Files | Iterable["Ingredient"]


def cache_root() -> Path:
    return Path(os.environ.get("NULLROUTE_CACHE") or user_cache_path("nullroute")).resolve()


def digest(*ingredients: Ingredient) -> str:
    """A short hash of contents. A path stands for its file or its tree, wherever that lies."""
    whole = hashlib.sha256()
    for item in ingredients:
        if isinstance(item, Path):
            item = read_tree(item) if item.is_dir() else item.read_bytes()
        if isinstance(item, Mapping):
            item = sorted(item.items())
        if not isinstance(item, bytes | str):
            item = digest(*item)
        whole.update(hashlib.sha256(item.encode() if isinstance(item, str) else item).digest())
    return whole.hexdigest()[:16]


def cached(kind: str, ingredients: Ingredient, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes from these ingredients. It exists whole or not at all."""
    shelf = cache_root() / "site" / kind
    entry = shelf / digest(ingredients)
    if not entry.is_dir():
        shelf.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_suffix(".lock")):
            if not entry.is_dir():  # or another build made it while this one waited
                _make(entry, fill)
                _prune(shelf)
    os.utime(entry)
    return entry


def latest(shelf: Path) -> Path | None:
    """The entry that was used last, of those of one kind."""
    return max(_entries(shelf), key=lambda path: path.stat().st_mtime, default=None)


def read_tree(folder: Path) -> dict[str, bytes]:
    """A folder's files by relative name, without hidden files and Python's caches."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def write_tree(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _entries(shelf: Path) -> list[Path]:
    return [path for path in shelf.iterdir() if not path.suffix]


def _make(entry: Path, fill: Callable[[Path], object]) -> None:
    draft = entry.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)  # left by a build that was killed
    draft.mkdir()
    try:
        fill(draft)
        draft.rename(entry)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _prune(shelf: Path) -> None:
    with FileLock(shelf / "prune.lock"):
        ages = sorted((time.time() - path.stat().st_mtime, path) for path in _entries(shelf))
        for path in [path for age, path in ages if age > RECENT_SECONDS][SPARE_ENTRIES:]:
            shutil.rmtree(path.rename(path.with_suffix(".stale")))
            path.with_suffix(".lock").unlink(missing_ok=True)
