"""Print the JSON Schema of a stage."""

import sys
from argparse import ArgumentParser, Namespace

from game.formats.schema import stage_schema


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = 'Name it under "$schema" in a stage file, and editors complete and check keys.'


def run(args: Namespace) -> None:
    sys.stdout.buffer.write(stage_schema())
