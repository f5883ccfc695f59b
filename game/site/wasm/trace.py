"""Runs on Pyodide: imports what `wanted` lists, and writes each file that this loads to `loaded`.

A function may import more when it is called, so the code of what is wanted is followed too. This
script itself imports only modules that ship in any case.
"""
# ruff: noqa: PTH123

import sys
from contextlib import suppress
from dis import get_instructions
from importlib import import_module
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# Methods that the game never calls, and whose imports are large.
UNUSED = {
    "NamespaceLoader.get_resource_reader",
    "QRCode.show",
    "_dump",  # of a numpy array, to pickle it
    "_dumps",
}

sys.path.append("/job/packages")
seen: dict[int, object] = {}


def follow(value: Any) -> None:
    if id(value) in seen:
        return
    seen[id(value)] = value
    if isinstance(value, FunctionType):
        if value.__qualname__ not in UNUSED:
            follow_code(value.__code__, value.__globals__)
    elif isinstance(value, type):
        for part in [*value.__bases__, *vars(value).values()]:
            follow(part)
    elif isinstance(value, property | classmethod | MethodType):
        follow(value.fget if isinstance(value, property) else value.__func__)
    elif not isinstance(value, ModuleType):
        follow(type(value))
    if callable(value) and not isinstance(value, type):
        follow(getattr(value, "__wrapped__", None))


def follow_code(code: CodeType, scope: dict[str, Any]) -> None:
    """Follows a function's imports, the globals that it reads, and what it takes from modules."""
    value, level = None, 0
    for step in get_instructions(code):
        match step.opname:
            case "LOAD_GLOBAL":
                value = scope.get(step.argval)
            case "LOAD_ATTR" | "IMPORT_FROM" if isinstance(value, ModuleType):
                value = getattr(value, step.argval, None)
            case "IMPORT_NAME":
                with suppress(ImportError):  # the library has another way, or it could never work
                    value = import_module("." * level + step.argval, scope["__package__"])
            case "LOAD_SMALL_INT":
                value, level = None, step.argval
            case _:
                value = step.argval if isinstance(step.argval, CodeType) else None
        if isinstance(value, CodeType):
            follow_code(value, scope)
        else:
            follow(value)


def load(wanted: str) -> None:
    module_name, _, name = wanted.partition(":")
    module = import_module(module_name)
    hasattr(module, "__all__")  # wakes one that sitecustomize deferred
    used = getattr(__import__(module_name, fromlist=[name]), name) if name else None
    for value in list(vars(used).values()) if isinstance(used, ModuleType) else [used]:
        follow(value)


sys.setrecursionlimit(5000)
reported: set[str] = set()
with open("wanted") as lines, open("loaded", "w") as report:
    for line in lines:  # one for each part of the game
        for wanted in line.split():
            load(wanted)
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        origins = {spec.origin for spec in specs if spec and spec.has_location}
        print(*sorted(origins - reported), file=report)
        reported |= origins
