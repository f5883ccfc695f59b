"""The state of a world as a value: for Rollback, checkpoints, saves and the state hash."""

import zlib
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import astuple, replace

from game.sim.scalars import Ints
from game.sim.world import COLUMNS, Status, World
from game.stage.fields import Record
from game.stage.run import RULES_VERSION, belongs_to, fingerprint

_LAYOUT = zlib.crc32(" ".join(COLUMNS + Status.__struct_fields__).encode())


class Frame(NamedTuple):
    """A copy that is quick to take and to put back: the cells that have changed since load."""

    status: Status
    cells: Ints
    values: Ints


class Snapshot(Record, frozen=True):
    """A frame, compressed, that knows which world it belongs to."""

    rules: int
    layout: int
    stage: int
    data: bytes


class StaleSnapshotError(ValueError):
    """It was taken under other rules or of another stage, or it is damaged."""


def capture(world: World) -> Frame:
    table = world.table.ravel()
    cells = (table != world.initial.ravel()).nonzero()[0].astype(np.int32)
    return Frame(replace(world.status), cells, table.take(cells))


def restore(world: World, frame: Frame) -> None:
    was_solid, old_flags = world.solid.copy(), world.flags.copy()
    world.table[:] = world.initial
    world.table.put(frame.cells, frame.values)
    world.status = replace(frame.status)
    world.forget_selections(int(np.bitwise_or.reduce(old_flags ^ world.flags)))
    world.block_as_marked(was_solid)


def pack(frame: Frame) -> bytes:
    steps = np.diff(frame.cells, prepend=np.int32(0))
    parts = astuple(frame.status), steps.tobytes(), frame.values.tobytes()
    return zlib.compress(msgspec.msgpack.encode(parts), 1)


def unpack(data: bytes) -> Frame:
    status, steps, values = msgspec.msgpack.decode(zlib.decompress(data))
    cells = np.frombuffer(steps, np.int32).cumsum(dtype=np.int32)
    return Frame(Status(*status), cells, np.frombuffer(values, np.int32))


def snapshot(world: World, frame: Frame | None = None) -> Snapshot:
    """Of the world as it is, or as it was in one of its frames."""
    return Snapshot(RULES_VERSION, _LAYOUT, fingerprint(world.stage), pack(frame or capture(world)))


def frame_of(world: World, saved: Snapshot) -> Frame:
    same_rules = (saved.rules, saved.layout) == (RULES_VERSION, _LAYOUT)
    if not (same_rules and belongs_to(saved.stage, world.stage)):
        raise StaleSnapshotError("the rules or the exploit have changed since this was saved")
    try:
        return unpack(saved.data)
    except zlib.error as error:
        raise StaleSnapshotError("the saved state is damaged") from error


def state_hash(world: World) -> str:
    """Goes by the names of the columns in use, so that their order and number do not matter."""
    digest = zlib.crc32(msgspec.json.encode(world.status, order="sorted"))
    for name in sorted(COLUMNS):
        if (column := getattr(world, name)).any():
            digest = zlib.crc32(name.encode() + column.tobytes(), digest)
    return f"{digest:08x}"
