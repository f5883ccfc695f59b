"""Hashes of the state of play, for one player or two. The browser runs this file too.

Unlike `state_hash`, they cover only what a player could tell, so the engine is free to add columns
and to give things other rows.
"""

import zlib

from game.engine.build import load
from game.engine.columns import ALIVE
from game.engine.tick import tick

STATUS = "tick", "played", "outcome", "keys", "cells", "trinkets", "intel", "hacks", "seen"
COLUMNS = "x", "y", "width", "height", "facing", "on", "hacked", "mood", "wounds", "funds"
LOOK_EVERY, NOTE_EVERY = 5, 300  # ticks


def state_hashes(stage, run):
    """One for each five seconds and one at the end. Each covers all that came before."""
    world, found, crc, last = load(stage), [], 0, run.ticks
    for now, turn in enumerate(run.turns(), 1):
        seen = [(event.what.name, event.x, event.y) for event in tick(world, *turn)]
        if now % LOOK_EVERY == 0 or now == last:
            rows = world.rows(ALIVE)
            seen += sorted(zip(*(world.columns[n][rows].tolist() for n in COLUMNS), strict=True))
            seen += [int(getattr(world.status, name)) for name in STATUS]
        crc = zlib.crc32(repr(seen).encode(), crc)
        if now % NOTE_EVERY == 0 or now == last:
            found.append(f"{crc:08x}")
    return found
