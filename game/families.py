"""The families of things, each a folder of `game/things`, and the way that the game finds them.

Nothing else imports a family. Each layer loads its own part of every family when it first needs it,
and that part registers what it declares.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal, TypeVar

FAMILIES = (
    "player",
    "pickups",
    "scenery",
    "voices",
    "logic",
    "jacks",
    "backdoors",
    "doors",
    "carriers",
    "anchors",
    "launchers",
    "echoes",
    "beams",
    "floods",
    "noise",
    "hiding",
    "enemies",
    "bosses",
    "lockdown",
)

Part = Literal["spec", "rules", "look", "sounds", "editing", "navigation"]
K = TypeVar("K")
V = TypeVar("V")
D = TypeVar("D")


@cache
def load(part: Part) -> list[ModuleType]:
    return [import_module(f"game.things.{family}.{part}") for family in FAMILIES]


class Declared(dict[K, V]):
    """What the families declare in one of their parts, for each kind of thing or of event."""

    def __init__(self, part: Part) -> None:
        self.part = part

    def __missing__(self, key: K) -> V:
        load(self.part)
        if key not in self:
            raise LookupError(f"no family's {self.part}.py declares {key!r}")
        return self[key]

    def of(self, *keys: K) -> Callable[[D], D]:
        """A decorator that declares what it decorates."""

        def declare(value: D) -> D:
            self.update(dict.fromkeys(keys, value))  # type: ignore[arg-type]
            return value

        return declare
