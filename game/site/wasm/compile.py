"""Runs on Pyodide: puts bytecode beside each source that `sources` lists.

No other version of Python can make it. The trimmed runtime, which starts fastest, has no pathlib.
"""
# ruff: noqa: PTH123

import marshal
from importlib.util import MAGIC_NUMBER

HEADER = MAGIC_NUMBER + bytes(12)  # no flags, and no source whose date and size could be compared

with open("sources") as listing:
    optimize, *names = listing.read().splitlines()
for name in names:
    with open(name, "rb") as source, open(f"{name}c", "wb") as target:
        code = compile(source.read(), name, "exec", dont_inherit=True, optimize=int(optimize))
        target.write(HEADER + marshal.dumps(code))
