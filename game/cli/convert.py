"""Write a level as stage JSON."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.levels import LEVEL_HELP, open_level, print_notes
from game.stage.reader import write_stage


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT", help="the file to write, or - for standard output")


def run(args: Namespace) -> int:
    opened = open_level(args.level)
    print_notes(args.level, opened)
    data = write_stage(opened.stage)
    if args.out == "-":
        sys.stdout.buffer.write(data)
    else:
        Path(args.out).write_bytes(data)
    return 0
