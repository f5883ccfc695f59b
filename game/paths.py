"""Where the game's data lives: in a checkout, in the installed wheel and in the browser.

Paths are strings, because importing pathlib would slow the browser's start.
"""
# ruff: noqa: PTH100, PTH112, PTH118, PTH120, PTH122, PTH123, PTH208

import os

from game import parts

PACKAGE = os.path.dirname(os.path.abspath(__file__))


def _data_folder(name: str) -> str:
    """The wheel carries its data inside the package; elsewhere it lies beside it."""
    inside = os.path.join(PACKAGE, name)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(PACKAGE), name)


ASSETS = os.path.join(PACKAGE, "assets")
RULESETS = os.path.join(PACKAGE, "rulesets")
LEVELS = _data_folder("levels")
WEB = _data_folder("web")


def read_bytes(*names: str) -> bytes:
    parts.require_file(path := os.path.join(*names))
    with open(path, "rb") as file:
        return file.read()


def stems(folder: str, suffix: str = "") -> list[str]:
    """The names of a folder's visible files that end in `suffix`, sorted, without extensions."""
    names = {*(os.listdir(folder) if os.path.isdir(folder) else []), *parts.names_to_come(folder)}
    visible = (name for name in names if name.endswith(suffix) and not name.startswith((".", "__")))
    return sorted(os.path.splitext(name)[0] for name in visible)
