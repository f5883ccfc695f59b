"""The world's own way back to an earlier moment. To Rollback and to a run it is one more tick."""

import msgspec
import numpy as np

from game.engine.snapshot import restore, state_from_table
from game.engine.world import Status, World

_Changes = dict[str, tuple[bytes, bytes]]  # by column: the rows that differ from load, and values


def mark_origin(world: World) -> None:
    """Remember the present. The bytes are the same on every machine, as the state hash needs."""
    changes: _Changes = {}
    for (name, column), loaded in zip(world.columns.items(), world.initial, strict=True):
        if (rows := (column != loaded).nonzero()[0]).size:
            changes[name] = rows.astype(np.int32).tobytes(), column[rows].tobytes()
    world.status.origin = msgspec.msgpack.encode((world.status, changes), order="sorted")


def turn_back(world: World) -> None:
    """To the origin. The time of the run goes on."""
    status, changes = msgspec.msgpack.decode(world.status.origin, type=tuple[Status, _Changes])
    table = world.initial.copy()
    columns = dict(zip(world.columns, table, strict=True))
    for name, (rows, values) in changes.items():
        columns[name][np.frombuffer(rows, np.int32)] = np.frombuffer(values, np.int32)
    status.undone = world.status.played - status.tick
    status.signals_stale = world.status.signals_stale
    restore(world, state_from_table(world, table, status))
