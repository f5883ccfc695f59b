"""Records field by field, each value guessed from those before it.

It is slower than `records.py` and shorter, since a pack's levels have much in common. As in
`guessing.py`, one walk both writes and reads, and its contexts are part of the format.
"""

from functools import cache
from typing import Any

from msgspec import Struct

from game.formats.errors import NewerError, StageError
from game.formats.link.bits import MALFORMED, NEWER
from game.formats.link.guessing import CONTEXT_WORK, Guesser
from game.formats.link.ranges import Channel
from game.formats.link.records import (
    MEASURED_FROM,
    Choices,
    Coder,
    Lists,
    Optionals,
    Records,
    Row,
    Strings,
    Tuples,
    coder_for,
    own_fields,
    owners,
)
from game.formats.link.strings import split_number

DEEPEST = 8  # classes that one record can get its fields from


class Walk:
    """Values are in their `plain` form, and None while they are being read."""

    def __init__(self, channel: Channel) -> None:
        self._guess = Guesser(channel)
        self._latest: dict[object, Any] = {}
        self._stage: Row = {}  # as much of it as is known
        self._stages = 0

    def record(self, kind: type[Struct], given: Row | None) -> Row:
        found: Row = self._any(coder_for(kind), "", "", given)
        return found

    def _any(self, coder: Coder, owner: object, name: str, given: Any) -> Any:
        match coder:
            case Records():
                return self._record(coder, name, given)
            case Optionals(item):
                is_set = self._number(owner, f"{name} is set", int(given is not None))
                return self._any(item, owner, name, given) if is_set else None
            case Lists(item, longest):
                count = self._number(owner, f"{name} count", None if given is None else len(given))
                if not 0 <= count <= longest:
                    raise StageError(f"a list in the link is past its limit of {longest:,} entries")
                return [self._any(item, owner, name, given and given[n]) for n in range(count)]
            case Tuples():
                return self._stretch(given)
            case Choices():
                numbers = {choice: number for number, choice in coder.choices.items()}
                return _known(coder.choices, self._number(owner, name, numbers.get(given)))
            case Strings():
                return self._string(owner, name, given)
        return self._number(owner, name, given)

    def _record(self, coder: Records, name: str, given: Row | None) -> Row:
        kind, row = coder.kinds.get(0), dict[str, Any]()
        if key := coder.tag_field:
            tag = _tags(coder)[given[key]] if given else None
            kind = _known(coder.kinds, self._number("", name, tag))
            row[key] = kind.__struct_config__.tag
        assert kind
        owner, fields = kind.__name__, _fields(kind)
        if name == "stage":
            self._stage, self._stages = row, self._stages + 1
        numbers = iter([n for n, (field, _) in fields.items() if field in given] if given else ())
        number = 0
        while True:  # each field's number, and 0 to end
            contexts = ("field", owner, number), ("field", number)
            wanted = None if given is None else next(numbers, 0)
            if not (number := self._guess.number("field", contexts, wanted)):
                return row
            field, item = _known(fields, number)
            row[field] = self._field(item, row.get("type", owner), field, row, given)

    def _field(self, coder: Coder, owner: str, name: str, row: Row, given: Row | None) -> Any:
        value = None if given is None else given[name]
        if name in ("x", "left"):
            return self._column(owner, name, value)
        if name in ("y", "top"):
            return self._row(owner, name, value)
        if name in MEASURED_FROM:
            base = row.get(MEASURED_FROM[name], 0)
            size = None if value is None else value - base
            return base + self._guess.number(name, [(name, owner), (name,)], size)
        return self._any(coder, owner, name, value)

    def _column(self, owner: str, name: str, given: int | None) -> int:
        """As a step from the last, round the stage's ends if that is shorter."""
        width, (last, last_owner) = self._stage.get("width", 1), self._latest.get(name, (0, ""))
        if width < 1:
            raise StageError(MALFORMED)
        step = None if given is None else (given - last + width // 2) % width - width // 2
        step = self._guess.measure(name, [("step", name, owner == last_owner)], step)
        self._latest[name] = (column := (last + step) % width), owner
        return int(column)

    def _row(self, owner: str, name: str, given: int | None) -> int:
        """Things stand on the floors that regions have made, so both count as the floor's row."""
        feet, stage = name == "y", self._stages
        last, rows = self._latest.get("row"), self._stage.get("height", 0) + 1
        if rows < 1:
            raise StageError(MALFORMED)
        wanted = None if given is None else given + feet
        contexts = ("row", stage, last), ("row", stage)
        below = self._guess.channel.below
        floor = self._guess.value(name, contexts, wanted, lambda: below(rows, wanted))
        self._latest["row"] = floor
        return floor - feet

    def _number(self, owner: object, name: str, given: int | None) -> int:
        contexts = (name, owner, self._latest.get((name, owner))), (name, owner), (name,)
        found = self._latest[name, owner] = self._guess.number(name, contexts, given)
        return found

    def _stretch(self, given: list[int] | None) -> list[int]:
        """Of a run. The buttons tell most about how long they are held."""
        ticks, buttons, target = given or (None, None, None)
        before, guess = self._latest.get("buttons", (0, 0)), self._guess.number
        held = guess("buttons", [("held", before), ("held", before[1]), ("held",)], buttons)
        hacked = guess("target", [("hacked", held == before[1])], target)
        contexts = ("ticks", held, bool(hacked)), ("ticks",)
        self._latest["buttons"] = before[1], held
        return [guess("ticks", contexts, ticks), held, hacked]

    def _string(self, owner: object, name: str, given: str | None) -> str:
        """An id is met twice, in a wire and in its thing, and is often a stem with a number."""
        if name in ("id", "links", "mount"):
            found = self._name(owner, name, given)
        else:
            contexts = [("text", name)]
            found = self._guess.value(name, contexts, given, lambda: self._guess.text(given))
        self._guess.spend(CONTEXT_WORK + len(found))
        return found

    def _name(self, owner: object, name: str, given: str | None) -> str:
        guess = self._guess
        stem, number = (None, None) if given is None else split_number(given)
        contexts = ("stem", name, owner), ("stem", self._stages), ("stem",)
        found = guess.value(name, contexts, stem, lambda: guess.text(stem))
        counter = name, found, self._stages
        last = self._latest.get(counter, 0)
        step = None if number is None else number and number - last + (number >= last)
        step = guess.number(f"{name} step", [("count", name, found), ("count", name)], step)
        self._latest[counter] = count = step and last + step - (step > 0)
        return f"{found}{count}" if count else found


@cache
def _fields(kind: type[Struct]) -> dict[int, tuple[str, Coder]]:
    """By numbers that stay as they are when a field is appended to any class."""
    return {
        1 + depth + DEEPEST * place: field
        for depth, owner in enumerate(owners(kind))
        for place, field in enumerate(own_fields(owner).items())
    }


def _tags(coder: Records) -> dict[object, int]:
    return {kind.__struct_config__.tag: number for number, kind in coder.kinds.items()}


def _known(table: dict[int, Any], number: int) -> Any:
    if number not in table:
        raise NewerError(NEWER)
    return table[number]
