"""Validate levels."""

import sys
from argparse import ArgumentParser, Namespace

from game.cli.levels import LEVEL_HELP, open_each
from game.editor.model.warnings import warnings
from game.formats.errors import StageError
from game.formats.model import Stage


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=LEVEL_HELP)


def run(args: Namespace) -> int:
    results = [_check(level) for level in args.levels]
    return 0 if all(results) else 1


def _check(level: str) -> bool:
    try:
        levels = open_each(level)
    except StageError as error:
        print(error, file=sys.stderr)
        return False
    for name, opened in levels.items():
        _report(name, opened.stage)
    return True


def _report(name: str, stage: Stage) -> None:
    for concern in warnings(stage):
        place = f"{name}: warning: at {concern.x}, {concern.y}"
        print(f"{place}: {concern.message}", file=sys.stderr)
    counts = f"regions: {len(stage.regions)}, things: {len(stage.things)}"
    print(f"{name}: ok: {stage.width}x{stage.height} tiles, {counts}")
