"""A digest of play that knows nothing of how a world stores its things, or in which rows."""

import zlib

from game.engine.build import load
from game.engine.columns import ALIVE
from game.engine.tick import tick

EVERY = 300  # ticks from one digest to the next, so that a difference can be found


def digests(stage, inputs):
    """Each covers all ticks so far: the box of everything in play, and each event and its place."""
    world, digest, found = load(stage), 0, []
    for now, held in enumerate(inputs, 1):
        events = [(event.what.name, event.x, event.y) for event in tick(world, held)]
        boxes = sorted(map(world.box, world.rows(ALIVE).tolist()))
        digest = zlib.crc32(repr((boxes, events)).encode(), digest)
        if now % EVERY == 0:
            found.append(f"{digest:08x}")
    return [*found, f"{digest:08x}"]
