"""Runs on Pyodide: puts bytecode beside each source that `sources` lists.

No other version of Python can make it. The trimmed runtime, which starts fastest, has no pathlib.
"""
# ruff: noqa: PTH123

import ast
import marshal
from importlib.util import MAGIC_NUMBER

HEADER = MAGIC_NUMBER + bytes(12)  # no flags, and no source whose date and size could be compared


def strip_functions(node: ast.AST) -> None:
    """Drops their docstrings and annotations. A class keeps its own, which msgspec reads."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        node.returns = None
        for argument in ast.iter_child_nodes(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        if ast.get_docstring(node, clean=False):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    for statement in getattr(node, "body", ()):
        strip_functions(statement)


with open("sources") as listing:
    optimize, *names = listing.read().splitlines()
for name in names:
    with open(name, "rb") as source, open(f"{name}c", "wb") as target:
        strip_functions(tree := ast.parse(source.read(), name))
        # Tracebacks leave out the import system, which they know by such a name.
        shown = f"<frozen {name[7:-3]}>" if name.startswith("frozen/") else name
        code = compile(tree, shown, "exec", dont_inherit=True, optimize=int(optimize))
        target.write(HEADER + marshal.dumps(code))
