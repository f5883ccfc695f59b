"""Finds what ships to the browser by following import statements from main.py."""

import ast
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from typing import NamedTuple, get_args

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


def reachable(
    main: Path = MAIN, package: Path = PACKAGE, without: Callable[[str], bool] = lambda file: False
) -> Shipped:
    """Imports inside functions count, so that a module needed late in play is not left out."""
    reach = Shipped({}, set())
    # Names are compared with this, because `Scene` must not find scene.py where case is ignored.
    files = {file.relative_to(package.parent).as_posix(): file for file in package.rglob("*.py")}
    present = {*files, *(name.rpartition("/")[0] for name in files)}
    pending = {"main.py"}
    for family, part in product(families.FAMILIES, get_args(families.Part)):  # imported by name
        if f"game/things/{family}" in present:
            pending |= _own_files(f"game.things.{family}", part, present, "game/families.py")
    while pending:
        if without(name := pending.pop()):
            continue
        reach.sources[name] = files.get(name, main).read_bytes()
        for module, member in _imports(name, reach.sources[name]):
            top = module.partition(".")[0]
            if top == package.name:
                pending |= _own_files(module, member, present, name) - reach.sources.keys()
            elif top not in FROM_THE_PAGE:
                reach.wanted.add(f"{module}:{member}" if member else module)
    return reach


def _own_files(module: str, member: str, present: set[str], importer: str) -> set[str]:
    """The module, its parent packages, and the member if that is a module too."""
    if f"{module}.{member}".startswith(NATIVE_ONLY):
        return set()
    stems = list(accumulate([*module.split("."), member], "{}/{}".format))
    if not {f"{stems[-2]}.py", stems[-2]} & present:
        raise BuildError(f"{importer} imports {module}, which does not exist.")
    return {name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")} & present


@cache  # `serve --watch` builds again and again
def _imports(name: str, source: bytes) -> list[tuple[str, str]]:
    try:
        nodes = list(_running_nodes(ast.parse(source, name)))
    except SyntaxError as error:
        raise BuildError(f"{name}, line {error.lineno}: {error.msg}") from None
    found, modules = list[tuple[str, str]](), dict[str, str]()
    for node in nodes:
        if isinstance(node, ast.Import):
            found += ((alias.name, "") for alias in node.names)
            modules |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = name.split("/")[: -node.level] if node.level else []
            module = ".".join([*base, *filter(None, [node.module])])
            found += ((module, alias.name.strip("*")) for alias in node.names)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), attribute) if owner in modules:
                found.append((modules[owner], attribute))
    return found


def _running_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        match node:
            case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(_, "TYPE_CHECKING")):
                pending += node.orelse
            case _:
                pending += ast.iter_child_nodes(node)
