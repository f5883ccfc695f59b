"""What the tests and `python -m tests.daily` ask of a day."""

import zlib
from datetime import date, timedelta
from pathlib import Path

from game.autopilot.daily.stitching import solution_of
from game.formats.daily.building import stage_of
from game.formats.daily.plan import edition
from game.formats.reader import read_stage, write_stage

FIRST = date(2027, 1, 1)
PINNED = Path(__file__).with_name("released.txt")
ROOMS = [key for keys in edition().rooms.values() for key in keys]


def days(count, first=FIRST, step=1):
    return [first + timedelta(number * step) for number in range(count)]


def pin(day):
    """All of the day's stage, as a line."""
    stage = stage_of(day)
    return f"{day} {zlib.crc32(write_stage(stage)):08x} {stage.title}"


def solve(day):
    """The day's solution, once its stage has passed the reader's checks."""
    stage, run = read_stage(write_stage(stage_of(day))), solution_of(day)
    assert run.ticks <= stage.par, f"it takes {run.ticks} ticks, and par is {stage.par}"
    return run
