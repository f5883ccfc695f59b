"""A run: the inputs of one attempt. It serves as a ghost, as proof of a clear, and as a test."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby, repeat
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.formats.fields import MAX_RUN_TICKS, Record
from game.formats.plain import plain
from game.formats.tilemap import BACKDROP, OVERLAY, tile_map

if TYPE_CHECKING:
    from game.formats.model import Stage

LEFT, RIGHT, UP, DOWN, JUMP = 1, 2, 4, 8, 16
INVINCIBLE = 32  # the assist. Runs never hold it, so no run can prove a clear with it
AWAY = 64  # in place of the second player's buttons, while there is no second player


class Input(NamedTuple):
    """What the player does in one tick."""

    buttons: int = 0
    target: int = 0  # the row to hack, which is a thing's index plus one; 0 for none


Stretch = tuple[
    Annotated[int, Meta(ge=1, le=MAX_RUN_TICKS)],  # ticks
    Annotated[int, Meta(ge=0, lt=2 * JUMP)],  # buttons
    Annotated[int, Meta(ge=0, le=0xFFFF)],  # target
]
SecondStretch = tuple[
    Annotated[int, Meta(ge=1, le=MAX_RUN_TICKS)],
    Annotated[int, Meta(ge=0, le=AWAY)],
    Annotated[int, Meta(ge=0, le=0xFFFF)],
]
Turn = tuple[Input, ...]  # a tick's input for each player who is there


class Run(Record, frozen=True):
    rules: Annotated[int, Meta(ge=1, le=0xFFFF)]
    stage: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]  # its `stage_hash`
    stretches: Annotated[tuple[Stretch, ...], Meta(max_length=MAX_RUN_TICKS)]
    assisted: bool = False  # Rollback or an assist was used
    # The second player's stretches, from the same start. Past their end, that player is away.
    second: Annotated[tuple[SecondStretch, ...], Meta(max_length=MAX_RUN_TICKS)] = ()

    def __post_init__(self) -> None:
        if self.ticks > MAX_RUN_TICKS:
            raise ValueError("a run can last 30 minutes at most")
        if any(buttons & INVINCIBLE for _, buttons, _ in self.second):
            raise ValueError(f"the second player's buttons are below {INVINCIBLE}, or {AWAY}")

    @property
    def players(self) -> int:
        return 1 + any(buttons != AWAY for _, buttons, _ in self.second)

    @property
    def ticks(self) -> int:
        return sum(ticks for ticks, _, _ in self.stretches)

    def inputs(self) -> Iterator[Input]:
        """The first player's."""
        return _spread(self.stretches)

    def turns(self) -> Iterator[Turn]:
        seconds = chain(_spread(self.second), repeat(Input(AWAY)))
        for first, second in zip(self.inputs(), seconds, strict=False):
            yield (first,) if second.buttons == AWAY else (first, second)

    def cut_to(self, ticks: int) -> "Run":
        return replace(self, stretches=_cut(self.stretches, ticks), second=_cut(self.second, ticks))


def _spread(stretches: Iterable[Stretch]) -> Iterator[Input]:
    for ticks, buttons, target in stretches:
        yield from repeat(Input(buttons, target), ticks)


def _gathered(inputs: Iterable[Input]) -> tuple[Stretch, ...]:
    return tuple((len(list(same)), *held) for held, same in groupby(inputs))


def _cut(stretches: Iterable[Stretch], ticks: int) -> tuple[Stretch, ...]:
    kept = []
    for length, buttons, target in stretches:
        if ticks > 0:
            kept.append((min(length, ticks), buttons, target))
        ticks -= length
    return tuple(kept)


def record(stage: "Stage", inputs: Iterable[Input], second: Iterable[Input] = ()) -> Run:
    return Run(stage.version, stage_hash(stage), _gathered(inputs), second=_gathered(second))


def is_current(run: Run, stage: "Stage") -> bool:
    """Whether it was recorded on this very stage, under its rules."""
    return (run.rules, run.stage) == (stage.version, stage_hash(stage))


def fingerprint(stage: "Stage") -> int:
    """Covers only what is played, so best times and attempts outlast changes to words and looks."""
    return _hashes(stage)[1]


def stage_hash(stage: "Stage") -> int:
    """What a run bears. It covers the things whole, with their names and words."""
    return _hashes(stage)[0]


def belongs_to(stored: int, stage: "Stage") -> bool:
    """Whether something stored is this stage's. The first release stored `stage_hash`."""
    return stored in _hashes(stage)


@lru_cache(maxsize=2)
def _hashes(stage: "Stage") -> tuple[int, int]:
    """Neither covers the title and theme, nor how terrain is cut into regions."""
    played = plain((stage.width, stage.start, stage.exit, stage.goal, stage.time_limit))
    played += [stage.hack_budget] if stage.hack_budget else []
    things, cells = plain(stage.things), tile_map(stage)

    def digest() -> int:
        return zlib.crc32(msgspec.msgpack.encode([*played, things]), zlib.crc32(cells.tobytes()))

    whole = digest()
    played.append(stage.version)
    cells &= 0xFF ^ BACKDROP ^ OVERLAY
    rows = {thing.id: row for row, thing in enumerate(stage.things) if thing.id}
    for thing, fields in zip(stage.things, things, strict=True):
        for name in ("id", *thing.unplayed):
            fields.pop(name, None)
        fields |= {"links": [*map(rows.get, thing.links)], "gives": thing.document is not None}
        fields |= {"mount": rows.get(thing.mount)} if thing.mount else {}
    return whole, digest()
