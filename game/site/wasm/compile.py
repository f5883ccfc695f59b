"""Runs on Pyodide: compiles `source/` to `bytecode/`, which no other Python version can do."""

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

HEADER = MAGIC_NUMBER + bytes(12)  # no flags, and no source whose date and size could be compared

optimize = int(Path("optimize").read_text())
for source in sorted(Path("source").rglob("*.py")):
    name = source.relative_to("source")
    code = compile(source.read_bytes(), str(name), "exec", dont_inherit=True, optimize=optimize)
    target = Path("bytecode", name.with_suffix(".pyc"))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(HEADER + marshal.dumps(code))
