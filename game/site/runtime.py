"""The browser's Python: the standard library and packages, trimmed to what is used, as bytecode."""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from game.site import downloads, patches
from game.site.archives import unzipped, zipped
from game.site.bytecode import compiled
from game.site.cache import cached, read_tree, write_tree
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
STARTUP = HERE / "wasm/sitecustomize.py"
DATA_FILES = ("pygame/pygame_icon.bmp",)


class Runtime(NamedTuple):
    stdlib: Path
    packages: Path
    licences: dict[str, bytes]


def trimmed_runtime(wanted: set[str]) -> Runtime:
    """Zips of the modules that `wanted` needs. Wanting one that the browser lacks fails here."""
    pure = _pure_distributions({re.split(r"[.:]", name)[0] for name in wanted})
    library = library_of(pure)
    loaded = _trace(library, sorted(wanted.union(HIDDEN_IMPORTS.split())))

    def fill(folder: Path) -> None:
        announce("Compiling the libraries to bytecode...")
        stdlib, packages = unzipped(library / "stdlib.zip"), read_tree(library / "packages")
        kept = {f"stdlib/{name}": stdlib[name] for name in loaded if name in stdlib}
        kept |= {f"packages/{n}": packages[n] for n in [*loaded, *DATA_FILES] if n in packages}
        for part in ("stdlib", "packages"):
            files = {n.partition("/")[2]: file for n, file in kept.items() if n.startswith(part)}
            bytecode = compiled(files, part, library / "stdlib.zip", optimize=2)
            (folder / f"{part}.zip").write_bytes(zipped(bytecode))

    ingredients = (library.name, loaded, HERE / "wasm/compile.py", HERE / "node")
    folder = cached("runtime", ingredients, fill)
    return Runtime(folder / "stdlib.zip", folder / "packages.zip", read_tree(library / "licences"))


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
        stdlib["sitecustomize.py"] = STARTUP.read_bytes()
        (folder / "stdlib.zip").write_bytes(zipped(stdlib))

    versions = [f"{distribution.name} {distribution.version}" for distribution in pure]
    pins = [wheel.parent.name for wheel in wheels]
    recipe = (Path(patches.__file__), STARTUP, DATA_FILES, Path(__file__))
    return cached("library", (pins, versions, recipe), fill)


def _trace(library: Path, needs: list[str]) -> list[str]:
    def fill(folder: Path) -> None:
        announce("Finding the library modules in use...")
        job = {f"packages/{name}": file for name, file in read_tree(library / "packages").items()}
        job["wanted"] = "\n".join(needs).encode()
        doing = "Importing the game's libraries on the browser's Python"
        left = run_in_pyodide("trace.py", job, library / "stdlib.zip", doing)
        origins = left["loaded"].decode().split()
        names = {re.sub(r"/job/packages/|/lib/python\d+\.zip/", "", path) for path in origins}
        (folder / "loaded").write_text("\n".join(sorted(names)))

    folder = cached("trace", (library.name, needs, HERE / "wasm/trace.py"), fill)
    return (folder / "loaded").read_text().split()
