"""Reads and rewrites a WebAssembly module, as far as `interpreter.py` and `patches.py` need."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

TYPES, IMPORTS, FUNCTIONS, GLOBALS, EXPORTS, ELEMENTS = 1, 2, 3, 6, 7, 9
CODE, DATA, DATA_COUNT = 10, 11, 12
FUNCTION, TABLE, MEMORY, GLOBAL, TAG = range(5)
TRAP = b"\x00\x00\x0b"  # a body with no locals, and the instruction `unreachable`
RETURN_ZERO = b"\x00\x41\x00\x0b"
CALL, CALL_INDIRECT, LOCAL_GET, END = b"\x10", b"\x11", b"\x20", b"\x0b"
SIGNATURE, I32 = b"\x60", b"\x7f"

_NUMBER = rb"[\x80-\xff]*+[\x00-\x7f]"
# An instruction that names no function and no address, and calls no pointer.
_OTHER = b"|".join(
    (
        rb"[\x00\x01\x05\x0a\x0b\x0f\x19\x1a\x1b\x45-\xc4\xd1]",
        rb"[\x02-\x04\x06-\x09\x0c\x0d\x18\x20-\x26\x3f\x40\x42\xd0]N",
        rb"\x13NN|\x1c\x01.|\x43.{4}|\x44.{8}",
        rb"\xfc(?:[\x00-\x07]|[\x09\x0b\x0d\x0f-\x11]N|[\x08\x0a\x0c\x0e]NN)",
    )
).replace(b"N", _NUMBER)
_NEXT = re.compile(
    rb"(?:%b)*+(?:(?P<function>[\x10\x12\xd2])|(?P<constant>\x41|[\x28-\x3e].)|(?P<jumps>\x0e)"
    rb"|(?P<pointer>\x11)|\Z)" % _OTHER,
    re.DOTALL,
)


class Reader:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def number(self) -> int:
        value = shift = 0
        while (byte := self.data[self.at]) >= 0x80:
            value, shift, self.at = value | (byte - 0x80) << shift, shift + 7, self.at + 1
        self.at += 1
        return value | byte << shift

    def sized(self) -> bytes:
        size = self.number()
        self.at += size
        return self.data[self.at - size : self.at]

    def each(self) -> range:
        """Of a vector, whose items the caller then reads."""
        return range(self.number())

    def constant(self) -> int:
        """An expression that is only `i32.const`."""
        _, value, _ = self.number(), self.number(), self.number()
        return value


class Uses(NamedTuple):
    functions: set[int]
    constants: set[int]  # among which are the addresses


class Module:
    def __init__(self, binary: bytes) -> None:
        self._header, reader = binary[:8], Reader(binary, 8)
        self.sections: dict[int, bytes] = {}
        while reader.at < len(binary):
            kind = reader.number()
            self.sections[kind] = reader.sized()

    def imports(self) -> Iterator[tuple[str, int]]:
        """Each one's name and kind."""
        reader = Reader(self.sections[IMPORTS])
        for _ in reader.each():
            _, name, kind = reader.sized(), reader.sized().decode(), reader.number()
            if kind in (TABLE, GLOBAL, TAG):
                reader.number()
            if reader.number() & 1 and kind in (TABLE, MEMORY):  # it has a greatest size
                reader.number()
            if kind in (TABLE, MEMORY):
                reader.number()
            yield name, kind

    def exports(self) -> dict[str, tuple[int, int]]:
        """Each one's kind and index."""
        reader = Reader(self.sections[EXPORTS])
        return {reader.sized().decode(): (reader.number(), reader.number()) for _ in reader.each()}

    def globals(self) -> dict[int, int]:
        reader, first = Reader(self.sections[GLOBALS]), self._imported(GLOBAL)
        found = {}
        for index in reader.each():
            reader.at += 2  # its type
            found[first + index] = reader.constant()
        return found

    def table(self) -> dict[int, int]:
        """The function in each slot. A pointer to a C function is the number of its slot."""
        reader = Reader(self.sections[ELEMENTS], 2)
        first = reader.constant()
        return {first + slot: reader.number() for slot in reader.each()}

    def bodies(self) -> dict[int, bytes]:
        reader, first = Reader(self.sections[CODE]), self._imported(FUNCTION)
        return {first + index: reader.sized() for index in reader.each()}

    def memory(self) -> bytearray:
        reader, memory = Reader(self.sections[DATA]), bytearray()
        for _ in reader.each():
            _, address, content = reader.number(), reader.constant(), reader.sized()
            memory += bytes(address - len(memory)) + content
        return memory

    def set_exports(self, exports: dict[str, tuple[int, int]]) -> None:
        self.sections[EXPORTS] = _vector(
            _sized(name.encode()) + _number(kind) + _number(index)
            for name, (kind, index) in exports.items()
        )

    def set_table(self, table: dict[int, int]) -> None:
        start = b"\x01\x00" + _constant(min(table))
        self.sections[ELEMENTS] = start + _vector(map(_number, table.values()))

    def set_bodies(self, bodies: Iterable[bytes]) -> None:
        self.sections[CODE] = _vector(map(_sized, bodies))

    def set_memory(self, memory: bytearray) -> None:
        """Long runs of zeros are left out. Short ones compress to less than a new segment costs."""
        runs = [*re.finditer(rb"(?:[^\0]++|\0{1,1024}+(?!\0))++", memory)]
        segments = (b"\x00" + _constant(run.start()) + _sized(run[0]) for run in runs)
        self.sections[DATA], self.sections[DATA_COUNT] = _vector(segments), _number(len(runs))

    def relay_pointer_calls(self) -> None:
        """Sends all calls of function pointers through one new function for each signature."""
        reader = Reader(self.sections[TYPES])
        types = [(reader.number(), reader.sized(), reader.sized())[1:] for _ in reader.each()]
        reader = Reader(self.sections[FUNCTIONS])
        signatures = [reader.number() for _ in reader.each()]
        bodies, relays = self.bodies(), dict[int, int]()
        first = max(bodies) + 1
        for index, body in bodies.items():
            changed = bytearray(body)
            for kind, signature, place in reversed([*_instructions(body)]):
                if kind == "pointer":
                    relay = relays.setdefault(signature, first + len(relays))
                    changed[place] = CALL + _number(relay)
            bodies[index] = bytes(changed)
        for signature, relay in relays.items():
            taken, returned = types[signature]
            signatures.append(len(types))
            types.append((taken + I32, returned))  # the pointer comes last
            passed = b"".join(LOCAL_GET + _number(local) for local in range(len(taken) + 1))
            bodies[relay] = b"\0" + passed + CALL_INDIRECT + _number(signature) + b"\0" + END
        self.sections[TYPES] = _vector(SIGNATURE + b"".join(map(_sized, each)) for each in types)
        self.sections[FUNCTIONS] = _vector(map(_number, signatures))
        self.set_bodies(bodies.values())

    def call_own_functions(self) -> None:
        """Straight, where it imports what it exports itself. Each such call goes by JavaScript."""
        exports = self.exports()
        imported = enumerate(name for name, kind in self.imports() if kind == FUNCTION)
        own = {index: exports[name][1] for index, name in imported if name in exports}
        bodies = {index: bytearray(body) for index, body in self.bodies().items()}
        for body in bodies.values():
            for kind, called, place in reversed([*_instructions(bytes(body))]):
                if kind == "function" and called in own and body[place].startswith(CALL):
                    body[place] = CALL + _number(own[called])
        self.set_bodies(map(bytes, bodies.values()))

    def binary(self) -> bytes:
        sections = (_number(kind) + _sized(content) for kind, content in self.sections.items())
        return self._header + b"".join(sections)

    def _imported(self, kind: int) -> int:
        return sum(each == kind for _, each in self.imports())


def uses_of(body: bytes) -> Uses:
    uses = Uses(set(), set())
    for kind, number, _ in _instructions(body):
        if kind != "pointer":
            (uses.functions if kind == "function" else uses.constants).add(number)
    return uses


def _instructions(body: bytes) -> Iterator[tuple[str, int, slice]]:
    """Each that names a function or a constant, or calls a pointer: what, its number, and where."""
    reader = Reader(body)
    for _ in range(2 * reader.number()):  # the locals
        reader.number()
    while found := _NEXT.match(body, reader.at):
        reader.at = found.end()
        if not (kind := found.lastgroup):
            return
        number = reader.number()
        # More numbers follow two of them: the places to jump to, or the pointer's table.
        for _ in range(number + 1 if kind == "jumps" else kind == "pointer"):
            reader.number()
        if kind != "jumps":
            yield kind, number, slice(found.start(kind), reader.at)
    raise ValueError(f"a function has an unknown instruction after its byte {reader.at}")


def _number(value: int, signed: bool = False) -> bytes:
    if value < (0x40 if signed else 0x80):
        return bytes([value])
    return bytes([value & 0x7F | 0x80]) + _number(value >> 7, signed)


def _constant(value: int) -> bytes:
    return b"\x41" + _number(value, signed=True) + b"\x0b"


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = [*items]
    return _number(len(listed)) + b"".join(listed)
