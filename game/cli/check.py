"""Validate levels."""

import sys
from argparse import ArgumentParser, Namespace

from game.cli.levels import LEVEL_HELP, label, open_level
from game.editor.model.warnings import warnings
from game.formats.errors import StageError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=LEVEL_HELP)


def run(args: Namespace) -> int:
    results = [_check(level) for level in args.levels]
    return 0 if all(results) else 1


def _check(level: str) -> bool:
    try:
        stage = open_level(level).stage
    except StageError as error:
        print(error, file=sys.stderr)
        return False
    for concern in warnings(stage):
        place = f"{label(level)}: warning: at {concern.x}, {concern.y}"
        print(f"{place}: {concern.message}", file=sys.stderr)
    counts = f"regions: {len(stage.regions)}, things: {len(stage.things)}"
    print(f"{label(level)}: ok: {stage.width}x{stage.height} tiles, {counts}")
    return True
