"""The state of a world as a value: for Rollback, checkpoints, saves and the state hash."""

import zlib
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from game.engine.columns import column_names
from game.engine.first_layout import read_first_layout
from game.engine.scalars import Ints
from game.engine.world import Status, World
from game.formats.fields import Record
from game.formats.run import belongs_to, fingerprint


class WorldState(NamedTuple):
    """A copy that is quick to take and to put back: the cells that have changed since load."""

    status: Status
    cells: Ints
    values: Ints


class Snapshot(Record, frozen=True):
    """A state, compressed, that knows which world it belongs to.

    It names its columns, so that it outlives a release that adds some or orders them differently.
    """

    rules: int
    stage: int
    data: bytes
    columns: tuple[str, ...] = ()
    layout: int = 0  # the first release stored this instead of `columns`


class StaleSnapshotError(ValueError):
    """It was taken under other rules or of another stage, or it is damaged."""


def capture(world: World) -> WorldState:
    return state_from_table(world, world.table, replace(world.status))


def state_from_table(world: World, table: Ints, status: Status) -> WorldState:
    cells = (table.ravel() != world.initial.ravel()).nonzero()[0]
    return WorldState(status, cells.astype(np.int32, copy=False), table.ravel()[cells])


def restore(world: World, state: WorldState) -> None:
    was_solid, old_flags = world.solid.copy(), world.flags.copy()
    world.table[:] = world.initial
    world.table.put(state.cells, state.values)
    was_rewired, world.status = world.status.rewired, replace(state.status)
    if world.status.rewired != was_rewired:
        world.connect()
    world.forget_selections(int(np.bitwise_or.reduce(old_flags ^ world.flags)))
    world.block_as_marked(was_solid)


def pack(state: WorldState) -> bytes:
    steps = state.cells.copy()
    steps[1:] -= state.cells[:-1]
    parts = state.status, steps.tobytes(), state.values.tobytes()
    return zlib.compress(msgspec.msgpack.encode(parts), 1)


def unpack(data: bytes) -> WorldState:
    status, cells, values = _parts(data)
    return WorldState(msgspec.convert(status, Status), cells, values)


def _parts(data: bytes) -> tuple[Any, Ints, Ints]:
    status, steps, values = msgspec.msgpack.decode(zlib.decompress(data))
    cells = np.frombuffer(steps, np.int32).cumsum(dtype=np.int32)
    return status, cells, np.frombuffer(values, np.int32)


def snapshot(world: World, state: WorldState | None = None) -> Snapshot:
    """Of the world as it is, or as it was in one of its states."""
    data = pack(state or capture(world))
    return Snapshot(world.version, fingerprint(world.stage), data, column_names())


def state_of(world: World, saved: Snapshot) -> WorldState:
    if saved.rules != world.version or not belongs_to(saved.stage, world.stage):
        raise StaleSnapshotError("the rules or the level have changed since this was saved")
    table = world.initial.copy()
    columns = dict(zip(column_names(), table, strict=True))
    try:
        status, cells, values = _parts(saved.data)
        if saved.columns:
            which, rows = np.divmod(cells, len(world.things))
            for n, name in enumerate(saved.columns):
                columns[name][rows[which == n]] = values[which == n]
        else:
            status = read_first_layout(world, status, cells, values, columns)
        return state_from_table(world, table, msgspec.convert(status, Status))
    except (zlib.error, LookupError, ValueError) as error:
        raise StaleSnapshotError("the saved state is damaged") from error


def state_hash(world: World) -> str:
    """Goes by the names of the columns in use, so that their order and number do not matter."""
    digest = zlib.crc32(msgspec.json.encode(world.status, order="sorted"))
    for name in sorted(world.columns):
        if (column := world.columns[name]).any():
            digest = zlib.crc32(name.encode() + column.tobytes(), digest)
    return f"{digest:08x}"
