"""Changes to third-party Python sources that spare the browser imports it has no use for.

Every input is pinned, and a patch that no longer finds its place fails the build.
"""

import ast
import re

from game.site.steps import BuildError

# File: the patterns to replace in it.
EDITS: dict[str, dict[str, str]] = {
    "numpy/_core/__init__.py": {
        r"    _add_newdocs,\n    _add_newdocs_scalars,\n": "",
        r"from numpy._pytesttester import PytestTester[\s\S]*": "",
    },
    "numpy/lib/__init__.py": {r"# Private submodules[\s\S]*": ""},
    "pygame/__init__.py": {
        r"    import pygame.sprite\n": "    pass\n",
        r"    import pygame._debug\n.*\n": "    pass\n",
        r'if "PYGAME_HIDE_SUPPORT_PROMPT" not in os.environ:': "if False:",
    },
    "pygame/pkgdata.py": {
        r"from importlib.resources import files\n": "",
        r"    ref = files[\s\S]*?\"rb\"\)\n": "",
    },
}

LAZY_NUMPY = """
from importlib import import_module
from ._globals import _CopyMode, _NoValue
from .version import __version__
from . import _core, dtypes, exceptions
from ._core import {core}

LAZY = {lazy!r}

def __getattr__(name):
    if name not in LAZY:
        raise AttributeError(f"module 'numpy' has no attribute {{name!r}}")
    module = import_module(LAZY[name] or f"numpy.{{name}}")
    value = globals()[name] = getattr(module, name) if LAZY[name] else module
    return value
"""
NUMPY_SUBMODULES = "char ctypeslib fft lib linalg ma polynomial random rec strings typing"


def patched(files: dict[str, bytes]) -> dict[str, bytes]:
    result = dict(files)
    for name in EDITS.keys() & files.keys():
        text = files[name].decode()
        for pattern, replacement in EDITS[name].items():
            text, count = re.subn(pattern, replacement, text)
            if not count:
                raise BuildError(f"{name} no longer holds {pattern!r}: update {__file__}.")
        result[name] = text.encode()
    return result


def lazy_numpy(source: bytes) -> tuple[bytes, set[str]]:
    """numpy's __init__.py with only its core loaded at once, and the names that load later."""
    core, lazy = [], dict.fromkeys(NUMPY_SUBMODULES.split(), "")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            names = [alias.name for alias in node.names]
            if node.module == "_core":
                core += names
            elif node.module.startswith(("lib.", "matrixlib")):
                lazy |= dict.fromkeys(names, f"numpy.{node.module}")
    return LAZY_NUMPY.format(core=", ".join(core), lazy=lazy).encode(), set(lazy)
