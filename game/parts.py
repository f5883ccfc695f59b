"""The parts of the game that reach a browser after its first frame. Natively, all is here.

Code imports and reads their files like any others. A file that has not arrived raises `NotHereYet`,
and `App.patiently` then waits for it and tries again. `game/site/parts.py` says what is in each.
"""

import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

_late: dict[str, str] = {}  # the part of each file that is still to come, by its path
_fetch: Callable[[str], str | None]


class NotHereYet(BaseException):
    """No error, so that nothing which handles a missing or broken file catches it."""

    def __init__(self, part: str, failure: str) -> None:
        self.part, self.failure = part, failure


def expect(root: str, files: Mapping[str, str], fetch: Callable[[str], str | None]) -> None:
    """`files` has the part of each file under `root`.

    `fetch` asks for a part, and returns None once its files are in place. Until then it returns
    why the last try failed, if one has.
    """
    global _fetch
    _fetch = fetch
    _late.update({f"{root}/{name}": part for name, part in files.items()})
    sys.meta_path.insert(0, _Finder(root, files))


def require(part: str) -> None:
    paths = [path for path, its_part in _late.items() if its_part == part]
    if paths and (failure := _fetch(part)) is not None:
        raise NotHereYet(part, failure)
    for path in paths:
        del _late[path]


def require_file(path: str) -> None:
    if path in _late:
        require(_late[path])


def names_to_come(folder: str) -> list[str]:
    start = f"{folder}/"
    return [path[len(start) :].partition("/")[0] for path in _late if path.startswith(start)]


class _Finder:
    def __init__(self, root: str, files: Mapping[str, str]) -> None:
        self._paths = {
            name.partition(".")[0].removesuffix("/__init__").replace("/", "."): f"{root}/{name}"
            for name in files
            if name.endswith((".pyc", ".so"))
        }

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._paths:
            return None
        require_file(self._paths[name])
        return spec_from_file_location(name, self._paths[name])
