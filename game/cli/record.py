"""Rebuild a campaign's solutions from its routes."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game import paths
from game.app.campaign.par_ghost import par_run
from game.app.campaign.stored_ghost import write_ghost
from game.autopilot.names import duration
from game.autopilot.route import read_route
from game.autopilot.search import StuckError, fly_route
from game.cli.verify import tally
from game.engine.replay import replayed
from game.formats import campaign
from game.formats.errors import StageError, did_you_mean, quoted
from game.formats.reader import write_run

ROUTE_HELP = "2-3 for all of a level's, 2-3.main or 2-3.NAME for one; by default, every route"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("routes", nargs="*", metavar="ROUTE", help=ROUTE_HELP)
    parser.add_argument("--levels", default=paths.LEVELS, metavar="DIR", help="the campaign")
    parser.add_argument(
        "--hasty", action="store_true", help="leave no room for slower hands: quicker, for drafts"
    )
    parser.add_argument("--steps", action="store_true", help="print when each step was met")


def run(args: Namespace) -> int:
    known = paths.stems(f"{args.levels}/routes", ".json")
    chosen = []
    for wanted in args.routes:
        found = [stem for stem in known if wanted in (stem, f"{stem}.main", stem.partition(".")[0])]
        if not found:
            raise StageError(f"there is no route {quoted(wanted)}{did_you_mean(wanted, known)}")
        chosen += found
    if not known:
        raise StageError("there are no routes", f"{args.levels}/routes")
    stems = chosen or known
    recorded = [stem for stem in stems if _record(stem, args)]
    for level in {stem.partition(".")[0] for stem in recorded}:
        _store_ghost(level, args.levels)
    return 0 if recorded == stems else 1


def _store_ghost(level: str, folder: str) -> None:
    stage = campaign.load_stage(level, folder)
    raced = stage.goal != "lockdown" and stage.players == 1
    if raced and (run := par_run(level, stage, folder)):
        out = Path(folder, campaign.GHOSTS, f"{level}.json")
        out.parent.mkdir(exist_ok=True)
        out.write_bytes(write_ghost(stage, run))


def _record(stem: str, args: Namespace) -> bool:
    level, _, name = stem.partition(".")
    try:
        stage = campaign.load_stage(level, args.levels)
        route = read_route(paths.read_bytes(args.levels, "routes", f"{stem}.json"))
        flown = fly_route(stage, route, late=not (name or args.hasty))
    except (StageError, StuckError) as error:
        print(f"{stem}: {error}", file=sys.stderr)
        return False
    out = Path(args.levels, "solutions", f"{stem}.json")
    out.parent.mkdir(exist_ok=True)
    out.write_bytes(write_run(flown.run))
    world = replayed(stage, flown.run).world
    status = world.status
    print(f"{stem}: {duration(status.played)}, {tally(world)}, seen {status.seen}", flush=True)
    for step, tick in zip(route.steps, flown.step_ends, strict=False) if args.steps else ():
        print(f"{tick:7}  {step}")
    return True
