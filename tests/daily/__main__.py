"""`python -m tests.daily solve | record | pin`. See docs/daily-rooms.md."""

import sys
from argparse import ArgumentParser
from datetime import date
from pathlib import Path

import msgspec

from game.autopilot.daily.recording import tapes_of
from game.autopilot.search import StuckError
from game.formats.daily.rooms import FOLDER, tapes
from game.formats.errors import StageError
from game.formats.fields import as_time
from tests.daily.days import FIRST, PINNED, ROOMS, days, pin, solve


def solve_days(args):
    lengths = []
    for day in days(args.days, args.first):
        try:
            lengths.append(solve(day).ticks)
            print(f"{day}: {as_time(lengths[-1])}", flush=True)
        except (StageError, AssertionError) as error:
            print(f"{day}: FAILED: {error}", flush=True)
    print(f"{len(lengths)} of {args.days} days are solved")
    return len(lengths) < args.days


def record_rooms(args):
    known = dict(tapes())
    for key in args.rooms or ROOMS:
        try:
            known[key] = tapes_of(key)
        except (StageError, StuckError) as error:
            return f"{key}: {error}"
    lines = (msgspec.json.encode({key: known[key]})[1:-1] for key in sorted(known))
    Path(FOLDER, "tapes.json").write_bytes(b"{\n%s\n}\n" % b",\n".join(lines))
    return 0


def pin_days(args):
    PINNED.write_text("".join(f"{pin(day)}\n" for day in (*days(40), *days(20, step=181)[1:])))


parser = ArgumentParser(prog="python -m tests.daily")
commands = parser.add_subparsers(required=True)
solving = commands.add_parser("solve", help="solve consecutive days")
solving.add_argument("--first", type=date.fromisoformat, default=FIRST)
solving.add_argument("--days", type=int, default=1000)
solving.set_defaults(run=solve_days)
recording = commands.add_parser("record", help="record the rooms' tapes from their routes")
recording.add_argument("rooms", nargs="*")
recording.set_defaults(run=record_rooms)
commands.add_parser("pin", help="write released.txt afresh").set_defaults(run=pin_days)
arguments = parser.parse_args()
sys.exit(arguments.run(arguments))
