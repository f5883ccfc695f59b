"""Play recorded solutions: the campaign's, the run that a level carries, or a run file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from game.cli.levels import LEVEL_HELP, daily_solution, label, open_each, open_run
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.engine.world import DEAD, World
from game.formats import campaign
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.run import Run

NO_SOLUTION = "it has no recorded solution; try `nullroute solve`"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument(
        "--run", type=Path, metavar="FILE", help="play this run, whatever it was recorded on"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each level")


def run(args: Namespace) -> int:
    if args.run and not args.levels:
        raise StageError("--run needs a LEVEL to play it on")
    given = open_run(args.run) if args.run else None
    results = [_verify(level, given, args.json) for level in args.levels or campaign.level_ids()]
    return 0 if all(results) else 1


def _verify(level: str, given: Run | None, as_json: bool) -> bool:
    try:
        levels = open_each(level)
    except StageError as error:
        print(error, file=sys.stderr)
        return False
    results = []
    for name, (stage, own, _) in levels.items():
        if solution := given or own or daily_solution(level):
            results.append(_play(name, stage, solution, as_json))
            continue
        results.append(False)
        print(f"{name}: {NO_SOLUTION}", file=sys.stderr)
        if as_json and name != label(level):  # so that a pack's lines stay in step with its levels
            line = {"level": name, "cleared": False, "error": NO_SOLUTION}
            print(msgspec.json.encode(line).decode())
    return all(results)


def _play(name: str, stage: Stage, solution: Run, as_json: bool) -> bool:
    replay = replayed(stage, solution)
    world, status = replay.world, replay.world.status
    if as_json:
        line = {
            "level": name,
            "cleared": replay.cleared,
            "ticks": status.played,
            "hacks": status.hacks,
            "trinkets": (status.trinkets, world.trinket_total),
            "intel": (status.intel, len(world.intel_rows)),
            "hash": state_hash(world),
            "seen": status.seen,
            "assisted": solution.assisted,
        }
        print(msgspec.json.encode(line).decode())
    else:
        failure = "NOT CLEARED: dies" if status.outcome == DEAD else "NOT CLEARED: ends"
        outcome = f"{'cleared' if replay.cleared else failure} after {status.played} ticks"
        print(f"{name}: {outcome}, {tally(world)}{', assisted' * solution.assisted}")
    return replay.cleared


def tally(world: World) -> str:
    status = world.status
    trinkets = f"trinkets {status.trinkets}/{world.trinket_total}"
    return f"hacks {status.hacks}, {trinkets}, Intel {status.intel}/{len(world.intel_rows)}"
