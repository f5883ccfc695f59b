"""What a clear has earned."""

import zlib
from typing import NamedTuple

import numpy as np

from game.engine.attempt import Attempt
from game.engine.track import Track
from game.formats.fields import MAX_RUN_TICKS
from game.formats.model import Stage
from game.saves.model import LOCKDOWN_MARKS, MARKS, Best, Mark

POSE_FIELDS = 3  # 16-bit numbers for each tick of a `Track`
LONGEST_GHOST = 2 * POSE_FIELDS * MAX_RUN_TICKS  # bytes


class Defence(NamedTuple):
    """In Lockdown: how many were never taken, and how many there are."""

    loot: tuple[int, int]
    terminals: tuple[int, int]


class Result(NamedTuple):
    ticks: int  # of the run that reached the exit, without the time lost to deaths
    deaths: int
    assisted: bool
    trinkets: tuple[int, int]  # got, and total
    intel: tuple[int, int]
    seen: int
    par: int
    track: bytes
    hacks: int = 0
    second_track: bytes = b""  # only if there was a second player
    defence: Defence | None = None

    @property
    def players(self) -> int:
        return 1 + bool(self.second_track)

    @property
    def marks(self) -> tuple[Mark, ...]:
        earned: dict[Mark, bool] = {
            "clear": True,
            "trinkets": self.trinkets[0] >= self.trinkets[1],
            "intel": self.intel[0] >= self.intel[1],
            "unseen": not self.seen,
            "par": self.ticks <= self.par and not self.assisted,
        }
        if self.defence:
            loot, terminals = (kept == total for kept, total in self.defence)
            earned |= {"loot": loot, "terminals": terminals}
        return tuple(mark for mark in (LOCKDOWN_MARKS if self.defence else MARKS) if earned[mark])

    @property
    def best(self) -> Best:
        second = self.second_track and packed(self.second_track)
        return Best(self.ticks, self.assisted, packed(self.track), second_ghost=second)


def result_of(attempt: Attempt) -> Result:
    world, status = attempt.world, attempt.world.status
    trinkets, intel = (status.trinkets, world.trinket_total), (status.intel, len(world.intel_rows))
    deaths, assisted, par = attempt.deaths, attempt.assisted, attempt.stage.par
    track, seen, hacks = bytes(attempt.track), status.seen, status.hacks
    second = bytes(attempt.track.second) if attempt.players > 1 else b""
    result = Result(
        status.played, deaths, assisted, trinkets, intel, seen, par, track, hacks, second
    )
    if not world.building:
        return result
    report, loot = world.building.report(), (world.loot_left, len(world.loot))
    return result._replace(defence=Defence(loot, (report.kept, report.terminals)))


def marks_of(stage: Stage) -> tuple[Mark, ...]:
    """Those that can be earned on it."""
    marks = LOCKDOWN_MARKS if stage.goal == "lockdown" else MARKS
    return tuple(mark for mark in marks if mark != "par" or stage.par)


def ghost_of(best: Best | None) -> Track | None:
    return (Track(unpacked(best.ghost), unpacked(best.second_ghost)) or None) if best else None


def figures_of(*tracks: Track | None) -> list[Track]:
    """A track for each player of each."""
    return [one for track in tracks if track for one in (track, track.second) if one]


def unpacked(ghost: bytes) -> bytes:
    try:
        data = zlib.decompressobj().decompress(ghost, LONGEST_GHOST)
        steps = np.frombuffer(data, np.int16).reshape(POSE_FIELDS, -1)
    except (zlib.error, ValueError):  # an edited save loses its ghost, and nothing else
        return b""
    return steps.cumsum(1, np.int16).T.tobytes()


def packed(track: bytes) -> bytes:
    """Each field's changes from tick to tick, which deflate far better than positions do."""
    poses = np.frombuffer(track[:LONGEST_GHOST], np.int16).reshape(-1, POSE_FIELDS)
    return zlib.compress(np.diff(poses, axis=0, prepend=np.int16(0)).T.tobytes())
