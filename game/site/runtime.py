"""The browser's Python: the standard library and packages, trimmed to what is used, as bytecode."""

import re
import sys
from collections.abc import Iterable, Mapping
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from game.site import downloads, patches
from game.site.archives import unzipped, zipped
from game.site.bytecode import compiled
from game.site.cache import cached, read_tree, write_tree
from game.site.interpreter import cut_pyodide
from game.site.node import HERE, pyodide_folder, run_in_pyodide
from game.site.pygame_wheel import pygame_wheel
from game.site.steps import announce

WASM_PACKAGES = ("numpy", "msgspec", "pygame")
# Imported from C or by a computed name, where no import statement shows them.
HIDDEN_IMPORTS = """encodings.ascii encodings.latin_1 encodings.utf_8_sig encodings.utf_16
    encodings.utf_16_be encodings.utf_16_le encodings.utf_32 encodings.cp437 encodings.cp1252
    encodings.unicode_escape msgspec:_utils numpy._core:_dtype numpy._core:_exceptions
    numpy._core:_methods numpy._core:arrayprint pygame:surfarray traceback:format_exception
    warnings:showwarning _pyodide._base:eval_code"""
STARTUP = HERE / "wasm/sitecustomize.py", HERE / "wasm/zipped_modules.py"
DATA_FILES = ("pygame/pygame_icon.bmp",)


class Runtime(NamedTuple):
    pyodide: Path
    stdlib: Path
    packages: Path
    late: dict[str, dict[str, bytes]]
    """The modules that only a later part of the game needs, by part."""
    licences: dict[str, bytes]


def trimmed_runtime(wanted: Mapping[str, set[str]]) -> Runtime:
    """The modules that each part wants. Wanting one that the browser lacks fails here."""
    pure = _pure_distributions(
        {re.split(r"[.:]", n)[0] for names in wanted.values() for n in names}
    )
    library = library_of(pure)
    extensions = map(Path.read_bytes, sorted(library.rglob("*.so")))
    pyodide = cut_pyodide(extensions, pyodide_folder() / "python_stdlib.zip")
    needs = [sorted(names.union(HIDDEN_IMPORTS.split())) for names in wanted.values()]
    first, *later = loaded = _trace(pyodide, library, needs)

    def fill(folder: Path) -> None:
        announce("Compiling the libraries to bytecode...")
        stdlib, packages = unzipped(library / "stdlib.zip"), read_tree(library / "packages")
        sources = stdlib | packages
        kept = {name: sources[name] for name in chain(*loaded, DATA_FILES) if name in sources}
        bytecode = compiled(kept, "libraries", library / "stdlib.zip", optimize=2)
        zips = {
            "stdlib": stdlib.keys() & first,
            "packages": packages.keys() & {*first, *DATA_FILES},
        }
        zips |= {str(number): kept.keys() & names for number, names in enumerate(later)}
        for stem, names in zips.items():
            shipped = (re.sub(r"\.py$", ".pyc", name) for name in names)
            (folder / f"{stem}.zip").write_bytes(zipped({name: bytecode[name] for name in shipped}))

    ingredients = (library.name, loaded, HERE / "wasm/compile.py", HERE / "node")
    folder = cached("runtime", ingredients, fill)
    late = {part: unzipped(folder / f"{n}.zip") for n, part in enumerate([*wanted][1:])}
    licences = read_tree(library / "licences")
    return Runtime(pyodide, folder / "stdlib.zip", folder / "packages.zip", late, licences)


def wasm_wheels() -> list[Path]:
    return [*map(downloads.wasm_wheel, (downloads.NUMPY, downloads.MSGSPEC)), pygame_wheel()]


def _pure_distributions(packages: Iterable[str]) -> list[metadata.Distribution]:
    """The installed distributions behind these imports, and those that they require."""
    foreign = set(packages) - {*sys.stdlib_module_names, *WASM_PACKAGES, "pyodide"}
    owners = metadata.packages_distributions() if foreign else {}
    pending = [name for package in foreign for name in owners.get(package, [])]
    found = {}
    while pending:
        distribution = metadata.distribution(pending.pop())
        found[distribution.name] = distribution
        always = (line for line in distribution.requires or [] if ";" not in line)
        pending += [re.split(r"[^\w.-]", line)[0] for line in always]
    return [found[name] for name in sorted(found)]


def library_of(pure: list[metadata.Distribution]) -> Path:
    """Every module that could ship, as patched source: `stdlib.zip`, and `packages/`."""
    wheels = wasm_wheels()

    def fill(folder: Path) -> None:
        files = {name: content for wheel in wheels for name, content in unzipped(wheel).items()}
        for distribution in pure:
            inside = (file for file in distribution.files or [] if ".." not in file.parts)
            files |= {
                file.as_posix(): file.read_binary() for file in inside if file.suffix != ".pyc"
            }
        is_licence = re.compile(r"dist-info/(licenses/|LICEN|COPYING)").search
        write_tree(folder / "licences", {n: file for n, file in files.items() if is_licence(n)})
        code = (n for n in files if n.endswith((".py", ".so", *DATA_FILES)) and "/tests/" not in n)
        write_tree(folder / "packages", patches.patched({name: files[name] for name in code}))
        stdlib = patches.patched(unzipped(pyodide_folder() / "python_stdlib.zip"))
        stdlib |= {file.name: file.read_bytes() for file in STARTUP}
        (folder / "stdlib.zip").write_bytes(zipped(stdlib))

    versions = [f"{distribution.name} {distribution.version}" for distribution in pure]
    pins = [wheel.parent.name for wheel in wheels]
    recipe = (Path(patches.__file__), HERE / "webassembly.py", STARTUP, DATA_FILES, Path(__file__))
    return cached("library", (pins, versions, recipe), fill)


def _trace(pyodide: Path, library: Path, needs: list[list[str]]) -> list[list[str]]:
    """The files that each list of needs loads, and that no list before it has."""

    def fill(folder: Path) -> None:
        announce("Finding the library modules in use...")
        job = {f"packages/{name}": file for name, file in read_tree(library / "packages").items()}
        job["wanted"] = "\n".join(map(" ".join, needs)).encode()
        doing = "Importing the game's libraries on the browser's Python"
        left = run_in_pyodide("trace.py", job, library / "stdlib.zip", doing, pyodide)
        names = re.sub(r"/job/packages/|/lib/python\d+\.zip/", "", left["loaded"].decode())
        (folder / "loaded").write_text(names)

    folder = cached("trace", (pyodide.name, library.name, needs, HERE / "wasm/trace.py"), fill)
    return [line.split() for line in (folder / "loaded").read_text().splitlines()]
