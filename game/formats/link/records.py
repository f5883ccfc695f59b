"""Structs as columns, derived from their annotations alone.

A `Coder` turns many values of one type into bits at once: all the regions' lefts, then all their
tops. It works on the `plain` form, so what it reads is validated by the same code as a file.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain, compress, islice
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Protocol, Union, get_args, get_origin

from msgspec import Struct

from game.formats.checks import TOO_BIG
from game.formats.errors import NewerError, StageError
from game.formats.fields import MAX_STAGE_BYTES
from game.formats.link.bits import MALFORMED, NEWER, BitReader, golomb
from game.formats.link.columns import read_column, write_column
from game.formats.link.strings import Numbering, read_strings, write_strings
from game.formats.plain import plain

# These are stored as the distance from another field: a size is smaller than an edge.
MEASURED_FROM = {"right": "left", "bottom": "top"}

Row = dict[str, Any]


def write_record(record: Struct) -> str:
    strings = Numbering()
    body = coder_for(type(record)).write([plain(record)], strings)
    return write_strings(strings.items) + body


def read_record(bits: BitReader, kind: type[Struct]) -> Any:
    """The record's plain form, not yet validated."""
    return coder_for(kind).read(1, Source(bits))[0]


class Source:
    """A link being read. A few bits can stand for much, so what they become is metered."""

    def __init__(self, bits: BitReader) -> None:
        self.bits = bits
        self.strings = Numbering(read_strings(bits))
        self._allowance = MAX_STAGE_BYTES

    def spend(self, json_bytes: int) -> None:
        self._allowance -= json_bytes
        if self._allowance < 0:
            raise StageError(TOO_BIG)


class Coder(Protocol):
    def write(self, values: Sequence[Any], strings: Numbering) -> str: ...

    def read(self, count: int, source: Source) -> list[Any]: ...


def coder_for(hint: Any, longest: int = 0) -> Coder:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return coder_for(arguments[0], arguments[1].max_length or longest)
    if origin is Literal:
        return Choices(arguments)
    if origin is tuple and arguments[-1] is ...:
        return Lists(coder_for(arguments[0]), longest)
    if origin is tuple:
        return Tuples([coder_for(item) for item in arguments])
    if NoneType in arguments:
        return Optionals(coder_for(next(one for one in arguments if one is not NoneType)))
    if origin in (Union, UnionType):
        return Records(arguments)
    if issubclass(hint, Struct):
        return Records([hint])
    scalars: dict[type, Coder] = {int: Numbers(), bool: Choices((False, True)), str: Strings()}
    return scalars[hint]


class Numbers:
    def write(self, values: Sequence[int], strings: Numbering) -> str:
        return write_column(values)

    def read(self, count: int, source: Source) -> list[int]:
        return read_column(source.bits, count)


class Choices:
    def __init__(self, choices: Sequence[Any]) -> None:
        self.choices = dict(enumerate(choices))

    def write(self, values: Sequence[Any], strings: Numbering) -> str:
        numbers = {choice: number for number, choice in self.choices.items()}
        return write_column([numbers[value] for value in values])

    def read(self, count: int, source: Source) -> list[Any]:
        return _look_up(self.choices, read_column(source.bits, count))


class Strings:
    def write(self, values: Sequence[str], strings: Numbering) -> str:
        return write_column([strings.refer(value) for value in values])

    def read(self, count: int, source: Source) -> list[str]:
        values = [source.strings.resolve(number) for number in read_column(source.bits, count)]
        source.spend(sum(map(len, values)) + count)
        return values


class Optionals(NamedTuple):
    item: Coder

    def write(self, values: Sequence[Any], strings: Numbering) -> str:
        given = [value is not None for value in values]
        return _write_flags(given) + self.item.write(list(compress(values, given)), strings)

    def read(self, count: int, source: Source) -> list[Any]:
        given = _read_flags(source, count)
        items = iter(self.item.read(sum(given), source))
        return [next(items) if flag else None for flag in given]


class Lists(NamedTuple):
    item: Coder
    longest: int

    def write(self, values: Sequence[Sequence[Any]], strings: Numbering) -> str:
        lengths = write_column([len(value) for value in values])
        return lengths + self.item.write(list(chain.from_iterable(values)), strings)

    def read(self, count: int, source: Source) -> list[Any]:
        lengths = read_column(source.bits, count)
        if any(not 0 <= length <= self.longest for length in lengths):
            raise StageError(f"a list in the link is past its limit of {self.longest:,} entries")
        source.spend(2 * sum(lengths))
        items = iter(self.item.read(sum(lengths), source))
        return [list(islice(items, length)) for length in lengths]


class Tuples(NamedTuple):
    items: Sequence[Coder]

    def write(self, values: Sequence[Sequence[Any]], strings: Numbering) -> str:
        places = enumerate(self.items)
        return "".join(item.write([value[n] for value in values], strings) for n, item in places)

    def read(self, count: int, source: Source) -> list[Any]:
        return list(zip(*[item.read(count, source) for item in self.items], strict=True))


class Records:
    """Each class in the hierarchy stores the fields that it declares, for all its instances.

    So things share one column of `x`, and a field can be appended to any class.
    """

    def __init__(self, kinds: Sequence[type[Struct]]) -> None:
        self.kinds = {getattr(kind, "number", 0): kind for kind in kinds}
        self.tag_field = kinds[0].__struct_config__.tag_field

    def write(self, values: Sequence[Row], strings: Numbering) -> str:
        if self.tag_field:
            by_tag = {kind.__struct_config__.tag: number for number, kind in self.kinds.items()}
            numbers = [by_tag[row[self.tag_field]] for row in values]
            parts = [write_column(numbers)]
        else:
            numbers, parts = [0] * len(values), []
        for owner, rows in _by_owner(_look_up(self.kinds, numbers), values).items():
            fields = own_fields(owner)
            flags = {name: [name in row for row in rows] for name in fields}
            used = [any(flags[name]) for name in fields]
            parts.append(golomb(sum(flag << place for place, flag in enumerate(used)), 2))
            for name in compress(fields, used):
                column = [row[name] for row in rows if name in row]
                if name in MEASURED_FROM:
                    column = [row[name] - row[MEASURED_FROM[name]] for row in rows]
                parts += _write_flags(flags[name]), fields[name].write(column, strings)
        return "".join(parts)

    def read(self, count: int, source: Source) -> list[Row]:
        numbers = read_column(source.bits, count) if self.tag_field else [0] * count
        kinds = _look_up(self.kinds, numbers)
        key = self.tag_field
        values: list[Row] = [{key: kind.__struct_config__.tag} if key else {} for kind in kinds]
        for owner, rows in _by_owner(kinds, values).items():
            fields = own_fields(owner)
            used = source.bits.golomb(2)
            if used >> len(fields):
                raise NewerError(NEWER)
            for place, (name, coder) in enumerate(fields.items()):
                if used >> place & 1:
                    holders = list(compress(rows, _read_flags(source, len(rows))))
                    source.spend(len(holders) * len(f'"{name}":0'))
                    base = MEASURED_FROM.get(name)
                    for row, value in zip(holders, coder.read(len(holders), source), strict=True):
                        row[name] = value + row.get(base, 0) if base else value
        return values


@cache
def own_fields(kind: type[Struct]) -> dict[str, Coder]:
    """The fields that a class adds to its base's, in order."""
    inherited = {name for base in owners(kind)[:-1] for name in base.__struct_fields__}
    added = (name for name in kind.__struct_fields__ if name not in inherited)
    return {name: coder_for(kind.__annotations__[name]) for name in added}


@cache
def owners(kind: type[Struct]) -> list[type[Struct]]:
    """The classes that a struct gets its fields from, bases first."""
    structs = (base for base in reversed(kind.__mro__) if issubclass(base, Struct))
    return [base for base in structs if base.__struct_fields__]


def _by_owner(kinds: Sequence[type[Struct]], rows: Sequence[Row]) -> dict[type[Struct], list[Row]]:
    groups: dict[type[Struct], list[Row]] = {}
    for kind, row in zip(kinds, rows, strict=True):
        for owner in owners(kind):
            groups.setdefault(owner, []).append(row)
    return groups


def _look_up(table: dict[int, Any], numbers: list[int]) -> list[Any]:
    try:
        return [table[number] for number in numbers]
    except KeyError:
        raise NewerError(NEWER) from None


def _write_flags(flags: list[bool]) -> str:
    if all(flags):
        return "1"
    one_by_one = "00" + "".join("1" if flag else "0" for flag in flags)
    return min(one_by_one, "01" + write_column([int(flag) for flag in flags]), key=len)


def _read_flags(source: Source, count: int) -> list[int]:
    if source.bits.flag():
        return [1] * count
    if not source.bits.flag():
        return source.bits.fixeds(count, 1)
    flags = read_column(source.bits, count)
    if not set(flags) <= {0, 1}:
        raise StageError(MALFORMED)
    return flags
