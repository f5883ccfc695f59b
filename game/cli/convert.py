"""Write a level as stage JSON, or a pack as its file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.cli.levels import LEVEL_HELP, open_level_or_pack, own_run, refuse_to_replace
from game.formats.pack import read_pack, write_pack
from game.formats.reader import Opened, read_stage, write_stage


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT", help="the file to write, or - for standard output")


def run(args: Namespace) -> None:
    opened = open_level_or_pack(args.level)
    if isinstance(opened, Opened):
        data = write_stage(opened.stage, own_run(args.level, opened))
        _write(args.out, data, "stage", partial(read_stage, draft=True))
    else:
        _write(args.out, write_pack(opened.pack), "pack", read_pack)


def _write(out: str, data: bytes, kind: str, read: Callable[[bytes], object]) -> None:
    if out == "-":
        sys.stdout.buffer.write(data)
    else:
        refuse_to_replace(Path(out), kind, read)
        Path(out).write_bytes(data)
