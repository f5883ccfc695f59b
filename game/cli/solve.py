"""Look for a solution to a level, by a route or with none."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.autopilot.explore import explore
from game.autopilot.names import duration
from game.autopilot.route import read_route
from game.autopilot.search import StuckError, fly_route
from game.cli.levels import LEVEL_HELP, daily_solution, label, open_level, refuse_to_replace
from game.formats.errors import StageError
from game.formats.reader import read_run, write_run


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("--route", type=Path, metavar="FILE", help="the steps to follow")
    parser.add_argument("--out", type=Path, metavar="FILE", help="where to write the run")
    parser.add_argument(
        "--hasty", action="store_true", help="follow the route with no room for slower hands"
    )


def run(args: Namespace) -> int:
    stage = open_level(args.level).stage
    if args.out:
        refuse_to_replace(args.out, "run", read_run)
    try:
        if args.route:
            route = read_route(args.route.read_bytes())
            found = fly_route(stage, route, late=not args.hasty).run
        else:
            found = daily_solution(args.level) or explore(stage)
    except StageError as error:
        raise StageError(str(error), str(args.route or label(args.level))) from None
    except StuckError as error:
        print(f"{label(args.level)}: {error}", file=sys.stderr)
        return 1
    if args.out:
        args.out.write_bytes(write_run(found))
    print(f"{label(args.level)}: solved in {duration(found.ticks)}")
    return 0
