"""Finds what ships to the browser by following import statements from main.py."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game import families, paths
from game.site.steps import BuildError

PACKAGE = Path(paths.PACKAGE)
MAIN = Path(paths.WEB).with_name("main.py")
NATIVE_ONLY = ("game.cli", "game.site", "game.host.desktop")
FROM_THE_PAGE = ("js", "shell", "pyodide_js")


class Shipped(NamedTuple):
    sources: dict[str, bytes]
    """The game's own modules, by path."""
    wanted: set[str]
    """What they use of other code: `module`, or `module:name` for a name inside one."""


def reachable(main: Path = MAIN, package: Path = PACKAGE) -> Shipped:
    """Imports inside functions count, so that a module needed late in play is not left out."""
    reach = Shipped({}, set())
    pending = {"main.py": main}
    for file in package.glob("things/**/*.py"):  # `game.families` imports these by name
        if file.parent.name in ("things", *families.FAMILIES):
            pending[file.relative_to(package.parent).as_posix()] = file
    while pending:
        name, file = pending.popitem()
        reach.sources[name] = file.read_bytes()
        for module, member in _imports(name, reach.sources[name]):
            top = module.partition(".")[0]
            if top == package.name:
                found = _own_files(module, member, package, importer=name)
                pending |= {key: path for key, path in found.items() if key not in reach.sources}
            elif top not in FROM_THE_PAGE:
                reach.wanted.add(f"{module}:{member}" if member else module)
    return reach


def _own_files(module: str, member: str, package: Path, importer: str) -> dict[str, Path]:
    """The module, its parent packages, and the member if that is a module too."""
    if f"{module}.{member}".startswith(NATIVE_ONLY):
        return {}
    root, parts = package.parent, [*module.split("."), member]
    if not (stem := root.joinpath(*parts[:-1])).is_dir() and not stem.with_suffix(".py").exists():
        raise BuildError(f"{importer} imports {module}, which does not exist.")
    stems = ["/".join(parts[: depth + 1]) for depth, part in enumerate(parts) if part]
    names = [name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")]
    # Compared with the listing because `Scene` must not find scene.py where case is ignored.
    files = {name: root / name for name in names if (root / name).is_file()}
    return {n: file for n, file in files.items() if str(file) in map(str, file.parent.iterdir())}


def _imports(name: str, source: bytes) -> Iterator[tuple[str, str]]:
    try:
        nodes = list(_running_nodes(ast.parse(source, name)))
    except SyntaxError as error:
        raise BuildError(f"{name}, line {error.lineno}: {error.msg}") from None
    modules: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
            modules |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = name.split("/")[: -node.level] if node.level else []
            module = ".".join([*base, *filter(None, [node.module])])
            yield from ((module, alias.name.strip("*")) for alias in node.names)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), attribute) if owner in modules:
                yield modules[owner], attribute


def _running_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        match node:
            case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(_, "TYPE_CHECKING")):
                pending += node.orelse
            case _:
                pending += ast.iter_child_nodes(node)
