"""Play recorded solutions: the campaign's, the run that a level carries, or a run file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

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


class Verdict(NamedTuple):
    cleared: bool
    line: str = ""
    complaint: str = ""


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
    verify = partial(_verify, given=given, as_json=args.json)
    if args.levels:
        return _print(map(verify, args.levels))
    with ProcessPoolExecutor() as pool:
        return _print(pool.map(verify, campaign.level_ids()))


def _print(reports: Iterable[list[Verdict]]) -> int:
    status = 0
    for cleared, line, complaint in chain.from_iterable(reports):
        status |= not cleared
        for text, stream in (complaint, sys.stderr), (line, sys.stdout):
            if text:
                print(text, file=stream)
    return status


def _verify(level: str, given: Run | None, as_json: bool) -> list[Verdict]:
    try:
        levels = open_each(level)
    except StageError as error:
        return [Verdict(False, complaint=str(error))]
    verdicts = []
    for name, (stage, own, _) in levels.items():
        if solution := given or own or daily_solution(level):
            verdicts.append(_play(name, stage, solution, as_json))
            continue
        line = msgspec.json.encode({"level": name, "cleared": False, "error": NO_SOLUTION}).decode()
        in_step = as_json and name != label(level)  # a pack has a line for each of its levels
        verdicts.append(Verdict(False, line * in_step, f"{name}: {NO_SOLUTION}"))
    return verdicts


def _play(name: str, stage: Stage, solution: Run, as_json: bool) -> Verdict:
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
        return Verdict(replay.cleared, msgspec.json.encode(line).decode())
    failure = "NOT CLEARED: dies" if status.outcome == DEAD else "NOT CLEARED: ends"
    outcome = f"{'cleared' if replay.cleared else failure} after {status.played} ticks"
    assisted = ", assisted" * solution.assisted
    return Verdict(replay.cleared, f"{name}: {outcome}, {tally(world)}{assisted}")


def tally(world: World) -> str:
    status = world.status
    trinkets = f"trinkets {status.trinkets}/{world.trinket_total}"
    return f"hacks {status.hacks}, {trinkets}, Intel {status.intel}/{len(world.intel_rows)}"
