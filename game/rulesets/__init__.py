"""The rules of each version of stage, as data: its systems, tuning and behaviours.

A folder holds what differs from the version before. A released one never changes.
"""

from functools import cache
from typing import Any, ClassVar, Protocol, Self

import msgspec

from game import paths

NEWEST = 2


class Versioned(Protocol):
    """A stage, or a world."""

    @property
    def version(self) -> int: ...


class Tuning(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A section of `ruleset.json`. Speeds are in 256ths of a pixel a tick; lengths in pixels."""

    section: ClassVar[str]

    @classmethod
    def of(cls, played: Versioned) -> Self:
        return _tuning(cls, played.version)  # type: ignore[no-any-return]


@cache
def section(version: int, name: str) -> dict[str, Any]:
    own = msgspec.json.decode(paths.read_bytes(paths.RULESETS, str(version), "ruleset.json"))
    return (section(version - 1, name) if version > 1 else {}) | dict(own.get(name, {}))


def behaviours(version: int) -> dict[str, str]:
    return files(version, "behaviours")


@cache
def files(version: int, sort: str) -> dict[str, str]:
    """The path of each behaviour graph, or each fight, by name."""
    folder = f"{paths.RULESETS}/{version}/{sort}"
    own = {name: f"{folder}/{name}.json" for name in paths.stems(folder)}
    return (files(version - 1, sort) if version > 1 else {}) | own


@cache
def _tuning(kind: type[Tuning], version: int) -> Any:
    return msgspec.convert(section(version, kind.section), kind)
