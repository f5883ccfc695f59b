"""A par run's ghost, worked out beforehand, so that racing it does not take a second world."""

import zlib
from contextlib import suppress

import msgspec

from game import paths
from game.app.play.result import packed, unpacked
from game.engine.replay import replayed
from game.engine.track import Track
from game.formats.campaign import GHOSTS
from game.formats.model import Stage
from game.formats.run import Run, fingerprint


class StoredGhost(msgspec.Struct):
    source: int  # a checksum of the stage and the run that it follows from
    track: bytes


def write_ghost(stage: Stage, run: Run) -> bytes:
    track = packed(bytes(replayed(stage, run).track))
    return msgspec.json.encode(StoredGhost(_source(stage, run), track)) + b"\n"


def load_ghost(level: str, folder: str, stage: Stage, run: Run) -> Track | None:
    """None if the file is missing, damaged or out of date."""
    with suppress(OSError, msgspec.DecodeError):
        data = paths.read_bytes(folder, GHOSTS, f"{level}.json")
        stored = msgspec.json.decode(data, type=StoredGhost)
        if stored.source == _source(stage, run):
            return Track(unpacked(stored.track)) or None
    return None


def _source(stage: Stage, run: Run) -> int:
    return zlib.crc32(msgspec.json.encode((fingerprint(stage), run.stretches)))
