"""What a stage of each version may hold.

A released version lists its records, fields and choices in its ruleset's `format.json`. Whatever is
not there came later, so an addition to the format needs no mark of its own.
"""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from game import paths, rulesets
from game.formats.errors import StageError, quoted
from game.formats.kinds import KINDS
from game.formats.plain import defaults_of
from game.formats.thing import Thing


class _Format(Struct):
    fields: dict[str, list[str]]  # that each class adds to its base's
    choices: dict[str, list[str | None]]  # by "Class.field"


class Vocabulary(NamedTuple):
    """How one class of record was smaller in a version than it is now."""

    later: dict[str, Any]  # the fields that it lacked, with their defaults
    choices: dict[str, Collection[str | None]]  # all that these fields could be
    nested: list[str]  # its fields that may hold records


class Novelty(NamedTuple):
    """Something that a record holds and a version lacks."""

    name: str
    place: str

    def refusal(self, version: int) -> StageError:
        cause = f'{self.name} came after version {version}; set "version": {rulesets.NEWEST}'
        return StageError(f"{cause} to use it", self.place)


@cache
def vocabulary(kind: type[Struct], version: int) -> Vocabulary | None:
    """None if the version has no such record."""
    if version == rulesets.NEWEST:
        return Vocabulary({}, {}, [])
    known, names = _format(version), [base.__name__ for base in kind.__mro__]
    if kind.__name__ not in known.fields:
        return None
    had = {field: f"{name}.{field}" for name in names for field in known.fields.get(name, ())}
    defaults = defaults_of(kind)
    return Vocabulary(
        {field: default for field, default in defaults.items() if field not in had},
        {field: known.choices[key] for field, key in had.items() if key in known.choices},
        [field for field in had if isinstance(defaults[field], tuple | Struct)],
    )


def kinds_of(version: int) -> tuple[type[Thing], ...]:
    return tuple(kind for kind in KINDS if vocabulary(kind, version))


def novelty(record: Struct, version: int) -> Novelty | None:
    """The first kind, field or choice in a record that came after a version."""
    words = vocabulary(type(record), version)
    if not words:
        return Novelty(quoted(type(record).__name__.lower()), "type")
    for field, default in words.later.items():
        if getattr(record, field) != default:
            return Novelty(quoted(field), field)
    for field, choices in words.choices.items():
        if (choice := getattr(record, field)) not in choices:
            return Novelty(quoted(choice), field)
    for field in words.nested:
        held = getattr(record, field)
        listed = isinstance(held, tuple)
        for index, item in enumerate(held if listed else [held]):
            if not isinstance(item, Struct):
                break
            if found := novelty(item, version):
                return found._replace(place=f"{field}{f'[{index}]' * listed}.{found.place}")
    return None


@cache
def _format(version: int) -> _Format:
    listed = paths.read_bytes(paths.RULESETS, str(version), "format.json")
    return msgspec.json.decode(listed, type=_Format)
