"""Write a level as stage JSON."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from game.cli.levels import LEVEL_HELP, open_level, own_run, refuse_to_replace
from game.formats.reader import read_stage, write_stage


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT", help="the file to write, or - for standard output")


def run(args: Namespace) -> None:
    opened = open_level(args.level)
    data = write_stage(opened.stage, own_run(args.level, opened))
    if args.out == "-":
        sys.stdout.buffer.write(data)
    else:
        refuse_to_replace(Path(args.out), "stage", partial(read_stage, draft=True))
        Path(args.out).write_bytes(data)
