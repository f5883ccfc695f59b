"""A run: the inputs of one attempt. It serves as a ghost, as proof of a clear, and as a test."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby, repeat
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from game.stage.fields import MAX_RUN_TICKS, Record
from game.stage.model import Stage
from game.stage.plain import plain
from game.stage.tilemap import tile_map

RULES_VERSION = 1  # raise it when the same inputs would play out differently

LEFT, RIGHT, UP, DOWN, JUMP = 1, 2, 4, 8, 16
INVINCIBLE = 32  # the assist. Runs never hold it, so no run can prove a clear with it


class Input(NamedTuple):
    """What the player does in one tick."""

    buttons: int = 0
    target: int = 0  # the row to hack, which is a thing's index plus one; 0 for none


Stretch = tuple[
    Annotated[int, Meta(ge=1, le=MAX_RUN_TICKS)],  # ticks
    Annotated[int, Meta(ge=0, lt=2 * JUMP)],  # buttons
    Annotated[int, Meta(ge=0, le=0xFFFF)],  # target
]


class Run(Record, frozen=True):
    rules: Annotated[int, Meta(ge=1, le=0xFFFF)]
    stage: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]  # its `stage_hash`
    stretches: Annotated[tuple[Stretch, ...], Meta(max_length=MAX_RUN_TICKS)]
    assisted: bool = False  # Rollback or an assist was used

    def __post_init__(self) -> None:
        if self.ticks > MAX_RUN_TICKS:
            raise ValueError("a run can last 30 minutes at most")

    @property
    def ticks(self) -> int:
        return sum(ticks for ticks, _, _ in self.stretches)

    def inputs(self) -> Iterator[Input]:
        for ticks, buttons, target in self.stretches:
            yield from repeat(Input(buttons, target), ticks)


def record(stage: Stage, inputs: Iterable[Input]) -> Run:
    stretches = tuple((len(list(same)), *held) for held, same in groupby(inputs))
    return Run(RULES_VERSION, stage_hash(stage), stretches)


def is_current(run: Run, stage: Stage) -> bool:
    """Whether it was recorded on this very stage, under the present rules."""
    return (run.rules, run.stage) == (RULES_VERSION, stage_hash(stage))


def stage_hash(stage: Stage) -> int:
    """Covers what is played: not the titles and looks, nor how terrain is cut into regions."""
    played = (stage.width, stage.start, stage.exit, stage.goal, stage.time_limit, stage.things)
    return zlib.crc32(msgspec.msgpack.encode(plain(played)), zlib.crc32(tile_map(stage).tobytes()))
