"""Pyodide's interpreter without what the game never uses, which is half of its download.

A cut takes modules out of the list of built-in ones, and empties their function pointers and data.
Then every function that nothing can reach becomes a trap, so that none changes its number.
"""

import hashlib
import re
import shutil
from array import array
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count, takewhile, zip_longest
from pathlib import Path

from game.site import glue, interpreter_map, webassembly
from game.site.archives import unzipped
from game.site.bytecode import compiled
from game.site.cache import cached, write_tree
from game.site.interpreter_map import CUT_NAMES, CUTS, DOCSTRINGS, LITERALS, SHA256, VARIABLES
from game.site.node import HERE, pyodide_folder
from game.site.steps import BuildError, announce
from game.site.webassembly import FUNCTION, RETURN_ZERO, TRAP, Module, Uses, uses_of

WASM, GLUE = "pyodide.asm.wasm", "pyodide.asm.mjs"
FROZEN_SOURCES = {
    "_frozen_importlib": "importlib._bootstrap",
    "_frozen_importlib_external": "importlib._bootstrap_external",
}
UNFROZEN = "ntpath", "runpy"  # taken from the standard library's zip, should they be wanted


def cut_pyodide(libraries: Iterable[bytes], stdlib: Path) -> Path:
    """A folder like Pyodide's own, for running these WebAssembly libraries and no others."""
    stock = pyodide_folder()
    linked = {name for library in libraries for name, _ in Module(library).imports()}

    def fill(folder: Path) -> None:
        announce("Cutting the interpreter down...")
        shutil.copytree(stock, folder, dirs_exist_ok=True)
        module = checked((stock / WASM).read_bytes())
        wanted = linked | {name for name, _ in module.imports()}
        script, exports = glue.trimmed(stock, wanted)
        binary = cut(module, wanted | exports, stdlib)
        write_tree(folder, {WASM: binary, GLUE: script.encode()})

    recipe = [Path(str(part.__file__)) for part in (glue, interpreter_map, webassembly)]
    pins = HERE / "node", HERE / "wasm/compile.py"
    return cached("interpreter", (sorted(linked), recipe, pins, Path(__file__)), fill)


def checked(binary: bytes) -> Module:
    if hashlib.sha256(binary).hexdigest() != SHA256:
        raise BuildError("This is not the interpreter that game/site/interpreter_map.py describes.")
    return Module(binary)


def cut(module: Module, wanted: Collection[str], stdlib: Path) -> bytes:
    exports, table, bodies = module.exports(), module.table(), module.bodies()
    memory = Memory(module)
    pointed_at = memory.pointers()
    cut_slots = _cut_slots(exports, table) | memory.remove_modules()
    for each in CUTS.values():
        bodies |= dict.fromkeys(each.answer_zero, RETURN_ZERO)
        for span in each.memory:
            memory.blank(span.start, span.stop)

    exports = {name: export for name, export in exports.items() if name in wanted}
    roots = {index for kind, index in exports.values() if kind == FUNCTION}
    roots |= {function for slot, function in table.items() if slot not in cut_slots}
    uses = {index: uses_of(body) for index, body in bodies.items()}
    live = _reachable(roots, uses)
    pointed_at.update(*(each.constants for each in uses.values()))
    in_code = set(module.globals().values()).union(*(uses[index].constants for index in live))
    memory.remove_docstrings(in_code)
    memory.remove_literals(pointed_at, in_code | memory.pointers())
    memory.refreeze(stdlib)

    trap = min(bodies.keys() - live)
    module.set_table(table | dict.fromkeys(cut_slots, trap))
    module.set_bodies(body if index in live else TRAP for index, body in bodies.items())
    # Chromium bets on where each call of a pointer leads, and compiles its function anew when it
    # loses: for Python's main loop, a fifth of a second each time. It does not bet on a relay.
    module.relay_pointer_calls()
    module.set_exports(exports)
    module.set_memory(memory.content)
    return module.binary()


def _cut_slots(exports: Mapping[str, tuple[int, int]], table: Mapping[int, int]) -> set[int]:
    is_cut = re.compile(CUT_NAMES).match
    shared = {i for name, (kind, i) in exports.items() if kind == FUNCTION and not is_cut(name)}
    slots = (slot for each in CUTS.values() for span in each.slots for slot in span)
    return {slot for slot in slots if table[slot] not in shared}


def _reachable(roots: set[int], uses: Mapping[int, Uses]) -> set[int]:
    live, pending = set[int](), roots
    while pending := (pending & uses.keys()) - live:
        live |= pending
        pending = {called for index in pending for called in uses[index].functions}
    return live


class Memory:
    """The interpreter's memory as it is before it starts."""

    def __init__(self, module: Module) -> None:
        self.content = module.memory()
        self.content += bytes(-len(self.content) % 4)
        self._words = memoryview(self.content).cast("I")
        self._exports, self._globals = module.exports(), module.globals()

    def pointers(self) -> set[int]:
        """And other numbers, which cannot be told from them."""
        return set(self._words[VARIABLES // 4 :])

    def blank(self, start: int, stop: int) -> None:
        self.content[start:stop] = bytes(stop - start)

    def remove_modules(self) -> set[int]:
        """Returns the slots of the functions that would have made them."""
        is_cut = re.compile("|".join(each.modules for each in CUTS.values())).fullmatch
        return {row[1] for row in self._remove_rows("PyImport_Inittab", 2, is_cut)}

    def remove_docstrings(self, in_code: set[int]) -> None:
        for address in sorted(self.pointers() - in_code):
            if address in DOCSTRINGS and not self.content[address - 1]:
                text = self._text(address)
                if re.fullmatch(rb"(?=.*[a-z] [a-z])[\n -~]{24,}", text, re.DOTALL):
                    self.blank(address, address + len(text))

    def remove_literals(self, pointed_at: set[int], in_use: set[int]) -> None:
        """Those that only what is cut pointed at. One may be the tail of another."""
        for found in re.finditer(rb"[^\0]+", bytes(self.content[: LITERALS.stop - 1])):
            if found.start() in pointed_at and in_use.isdisjoint(range(*found.span())):
                self.blank(*found.span())

    def refreeze(self, stdlib: Path) -> None:
        """Compiles the modules that lie inside as the others are, which halves them."""
        for _, start, size, _ in self._remove_rows(
            "_PyImport_FrozenStdlib", 4, UNFROZEN.__contains__
        ):
            self.blank(start, start + size)
        tables = "_PyImport_FrozenBootstrap", "_PyImport_FrozenStdlib"
        rows = {
            self._text(row[0]).decode(): row for table in tables for row in self._rows(table, 4)
        }
        names = {name: FROZEN_SOURCES.get(name, name) for name in rows}
        library = unzipped(stdlib)
        sources = {f"frozen/{n}.py": library[f"{n.replace('.', '/')}.py"] for n in names.values()}
        bytecode = compiled(sources, "frozen", stdlib, optimize=2)
        for name, row in rows.items():
            code, start, size = bytecode[f"frozen/{names[name]}.pyc"][16:], row[1], row[2]
            self.content[start : start + size] = code.ljust(size, b"\0")  # fails if it has grown
            row[2] = len(code)

    def _text(self, address: int) -> bytes:
        return bytes(self.content[address : self.content.index(0, address)])

    def _rows(self, pointer: str, width: int) -> list[memoryview]:
        """Of a C table. Each row starts with a name, but for the last, which is left out."""
        first = self._words[self._globals[self._exports[pointer][1]] // 4] // 4
        rows = (self._words[at : at + width] for at in count(first, width))
        return [*takewhile(lambda row: row[0], rows)]

    def _remove_rows(
        self, pointer: str, width: int, is_cut: Callable[[str], object]
    ) -> list[list[int]]:
        rows = self._rows(pointer, width)
        removed = [row.tolist() for row in rows if is_cut(self._text(row[0]).decode())]
        kept = [row.tolist() for row in rows if row.tolist() not in removed]
        for row, values in zip_longest(rows, kept, fillvalue=[0] * width):
            row[:] = array("I", values)
        return removed
