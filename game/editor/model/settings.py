"""The rows of a form, worked out from a struct's fields. A new kind of thing needs nothing here."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from game.arithmetic import clamped
from game.editor.model.script import read_script, script_text
from game.formats.fields import SECOND, Offset
from game.formats.model import Room, Stage
from game.formats.story import Speech

R = TypeVar("R", bound=Struct)
Kind = Literal["switch", "choice", "number", "text", "script", "stops"]

SET_ON_THE_STAGE = {
    "x", "y", "id", "links", "mount", "version", "start", "exit", "regions", "things",
    "rooms", "left", "top", "right", "bottom",
}  # fmt: skip
BESIDE_THE_THEME = "sky", "weather", "accent"  # a format adds its new fields last
UNITS = {"tiles": "", "ticks": " s", "pixels": " px/s", "degrees": "°"}
# Only for names and values that do not explain themselves. Families add their own.
LABELS = {"on": "Starts on", "reset": "Hack lasts", "par": "Par time", "goal": "To clear"}
WORDS: dict[str, dict[object, str]] = {
    "hack_budget": {0: "No limit"},
    "goal": {
        "exit": "Reach exit", "trinkets": "All trinkets", "unseen": "Never seen",
        "time": "Time limit",
    },
    "music": {"theme": "As theme"}, "reset": {0: "For ever"},
    "par": {0: "None"}, "time_limit": {0: "None"}, "players": {1: "One or two", 2: "Needs two"},
    "sky": {"theme": "As theme"}, "weather": {"theme": "As theme"}, "accent": {"theme": "As theme"},
}  # fmt: skip


class Setting(NamedTuple):
    path: tuple[str, ...]  # of field names, down through nested records
    kind: Kind
    choices: tuple[Any, ...] = ()
    low: int = 0
    high: int = 0  # of a number, or the length of a text or a path
    unit: str = ""

    @property
    def label(self) -> str:
        words = " ".join(LABELS.get(name, name.replace("_", " ")) for name in self.path)
        return words.capitalize()

    @property
    def is_written(self) -> bool:
        return self.kind in ("text", "script")

    def read(self, record: Struct) -> Any:
        return reduce(getattr, self.path, record)

    def written(self, record: R, value: object) -> R:
        name, *rest = self.path
        if rest:
            value = self._replace(path=tuple(rest)).written(getattr(record, name), value)
        return replace(record, **{name: value})

    def stepped(self, value: Any, way: int) -> Any:
        """The next value up (1) or down (-1)."""
        if self.kind == "switch":
            return not value
        if self.kind == "choice":
            at = self.choices.index(value) if value in self.choices else 0
            return self.choices[(at + way) % len(self.choices)]
        if self.kind == "stops":
            last = value[-1] if value else Offset()
            further = Offset(last.dx + (2 if last.dx < 64 else -2), last.dy)
            return (*value, further)[: self.high] if way > 0 else value[:-1]
        step = self._step(value + way)
        on_step = (value // step + 1) * step if way > 0 else (value - 1) // step * step
        return clamped(on_step, self.low, self.high)

    def shown(self, value: Any) -> str:
        if self.is_written:
            return " ".join(self.typed(value).split()) or "Write…"
        if self.kind == "stops":
            return {0: "No stops", 1: "1 stop"}.get(len(value), f"{len(value)} stops")
        if word := WORDS.get(self.path[-1], {}).get(value):
            return word
        if value is None and self.path[0] in Room.__struct_fields__:
            return "As the level"
        if self.kind == "number":
            return self.typed(value) + UNITS.get(self.unit, "")
        return str(value).replace("_", " ").capitalize()

    def typed(self, value: Any) -> str:
        """As it is offered for typing over."""
        if self.kind == "script":
            return script_text(value)
        return f"{round(value / SECOND, 2):g}" if self.unit == "ticks" else str(value)

    def parsed(self, text: str) -> str | int | tuple[Speech, ...]:
        """Raises a `ValueError` that is fit to show."""
        if self.path == ("title",) and is_blank(text):
            raise ValueError("A level needs a title.")
        if self.kind == "text":
            return text.replace("\r\n", "\n").strip()[: self.high]
        if self.kind == "script":
            return read_script(text)
        found = re.fullmatch(r"(?:(\d{1,4}):)?([-+]?\d{0,9}[.,]?\d{1,9})[^\d.,:]*", text.strip())
        if found and (self.unit == "ticks" or not found[1]):
            number = float(found[2].replace(",", ".")) + 60 * int(found[1] or 0)
            value = round(number * (SECOND if self.unit == "ticks" else 1))
            if self.low <= value <= self.high:
                return value
        raise ValueError(f"{self.label} must be a number {self.span}.")

    @property
    def span(self) -> str:
        unit = {"ticks": "seconds", "pixels": "pixels a second"}.get(self.unit, self.unit)
        return f"from {self.typed(self.low)} to {self.typed(self.high)} {unit}".strip()

    def _step(self, near: int) -> int:
        if self.unit == "ticks":
            return SECOND // 4 if near < 3 * SECOND else SECOND * (1 if near < 20 * SECOND else 5)
        return {"degrees": 5, "percent": 25, "pixels": 2 if near < 24 else 8}.get(self.unit, 1)


def is_blank(text: str) -> bool:
    return not any(letter.isprintable() and not letter.isspace() for letter in text)


@cache
def fields_of(kind: type[Struct]) -> tuple[Setting, ...]:
    settings = {setting.path: setting for setting in _settings(kind, ())}
    if ("theme",) not in settings:
        return tuple(settings.values())
    mood = [settings.pop((name,)) for name in BESIDE_THE_THEME if (name,) in settings]
    rest, after = [*settings.values()], [*settings].index(("theme",)) + 1
    return *rest[:after], *mood, *rest[after:]


def _settings(kind: type[Struct], above: tuple[str, ...]) -> Iterator[Setting]:
    for field in fields(kind):
        if field.name in SET_ON_THE_STAGE:
            continue
        path, hint = (*above, field.name), field.type
        hint, meta = get_args(hint) if get_origin(hint) is Annotated else (hint, Meta())
        if hint is bool:
            yield Setting(path, "switch")
        elif hint is int:
            unit = re.split(r"\W", meta.description or "")[0]
            yield Setting(path, "number", low=meta.ge, high=meta.le, unit=unit)
        elif hint is str:
            yield Setting(path, "text", high=meta.max_length)
        elif hint == tuple[Speech, ...]:
            yield Setting(path, "script", high=meta.max_length)
        elif get_origin(hint) is tuple:
            yield Setting(path, "stops", high=meta.max_length)
        elif get_origin(hint) is Literal:
            yield Setting(path, "choice", get_args(hint))
        elif options := get_args(hint):  # a choice, or None
            yield Setting(path, "choice", (None, *get_args(options[0])))
        else:
            yield from _settings(hint, path)


_OF_A_STAGE = {setting.path[0]: setting for setting in fields_of(Stage)}
TITLE, AUTHOR, BRIEFING = (_OF_A_STAGE[name] for name in ("title", "author", "briefing"))
