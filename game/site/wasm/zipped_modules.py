"""Ships in the browser's standard library: imports bytecode from the build's own zips.

Python's usual ways search folder after folder, or load each module twice, and every look at a file
is a slow call to JavaScript. This takes one call for a module.
"""

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

# The sizes of a zip's records, without the name that follows, and of the header of bytecode.
END, LISTING, ENTRY, HEADER = 22, 46, 30, 16

_listed: dict[bytes, tuple[int, str, bytes]] = {}  # by name: its open zip, its root, its listing


def add(archive: str, root: str) -> None:
    """Its modules will seem to lie in the folder `root`."""
    file = os.open(archive, os.O_RDONLY)
    end = os.pread(file, END, os.fstat(file).st_size - END)
    listings, at = os.pread(file, _number(end, 12), _number(end, 16)), 0
    while at < len(listings):
        name = at + LISTING
        following = name + listings[at + 28]  # no name is as long as 256 bytes
        _listed[listings[name:following]] = file, root, listings[at:name]
        at = following
    # Python notices new files by their folder's time, which a coarse clock leaves as it was.
    sys.path_importer_cache.pop(root, None)


def run(name: str) -> None:
    """As the main program."""
    Loader(f"{name}.pyc").exec_module(sys.modules["__main__"])


def _number(record: bytes, at: int) -> int:
    return int.from_bytes(record[at : at + 4], "little")


class Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for entry in f"{stem}.pyc", f"{stem}/__init__.pyc":
            if entry.encode() in _listed:
                loader = Loader(entry)
                origin = f"{loader.root}/{entry}"
                spec = ModuleSpec(name, loader, origin=origin)  # type: ignore[arg-type]
                spec.has_location = True
                if entry.endswith("/__init__.pyc"):
                    spec.submodule_search_locations = [f"{loader.root}/{stem}"]
                return spec
        return None


class Loader:
    def __init__(self, entry: str) -> None:
        self._file, self.root, listing = _listed[name := entry.encode()]
        self._size = _number(listing, 20) - HEADER
        self._start = _number(listing, 42) + ENTRY + len(name) + HEADER

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary one."""

    def exec_module(self, module: object) -> None:
        exec(marshal.loads(os.pread(self._file, self._size, self._start)), module.__dict__)


sys.meta_path.insert(0, Finder())
