"""Runs on Pyodide: imports what `wanted` lists, and writes every file that this loaded to `loaded`.

It imports next to nothing itself, because whatever it imported would ship.
"""
# ruff: noqa: PTH123

import sys
from dis import get_instructions
from importlib import import_module
from itertools import pairwise
from types import FunctionType

sys.path.append("/work/packages")


def load_lazy_numpy(value: object, seen: set[object]) -> None:
    """A numpy function may reach for other lazy parts of numpy, but only once it is called."""
    function = getattr(value, "__wrapped__", value)
    if not isinstance(function, FunctionType) or function in seen:
        return
    seen.add(function)
    numpy, scope = sys.modules["numpy"], function.__globals__
    for step, following in pairwise(get_instructions(function)):
        if step.opname == "LOAD_GLOBAL":
            used = scope.get(step.argval)
            if used is numpy and following.opname == "LOAD_ATTR":
                used = getattr(numpy, following.argval)
            load_lazy_numpy(used, seen)


with open("wanted") as file:
    for wanted in file.read().split():
        module_name, _, attribute = wanted.partition(":")
        module = import_module(module_name)
        hasattr(module, "__all__")  # wakes a module that sitecustomize deferred
        if attribute:
            value = getattr(__import__(module_name, fromlist=[attribute]), attribute)
            if module_name == "numpy":
                load_lazy_numpy(value, set())

with open("loaded", "w") as file:
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.has_location:
            print(spec.origin, file=file)
