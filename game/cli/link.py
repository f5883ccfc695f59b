"""Print a level's share URL."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.addresses import page_address
from game.cli.levels import LEVEL_HELP, open_level, open_run, own_run
from game.formats.errors import StageError
from game.formats.link import CHAT_LIMIT, share_url
from game.formats.model import Stage
from game.formats.run import Run, stage_hash

LOCAL = "http://localhost:8000/"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    about = "where the game is hosted (default: %(default)s)"
    parser.add_argument("--base-url", type=page_address, default=LOCAL, metavar="URL", help=about)
    runs = parser.add_mutually_exclusive_group()
    runs.add_argument("--run", type=Path, dest="run_file", metavar="FILE", help="carry this run")
    runs.add_argument("--ghost", action="store_true", help="carry the level's own solution")


def run(args: Namespace) -> None:
    opened = open_level(args.level)
    ghost = opened.run if args.ghost else own_run(args.level, opened)
    if args.ghost and ghost is None:
        raise StageError("this level has no recorded solution; give one with --run")
    if args.run_file:
        ghost = open_run(args.run_file)
        _check(opened.stage, ghost, str(args.run_file))
    url = share_url(args.base_url, opened.stage, ghost)
    print(url)
    if len(url) > CHAT_LIMIT:
        note = f"note: {len(url):,} characters; some chats take {CHAT_LIMIT:,}, so send the file"
        print(note, file=sys.stderr)


def _check(stage: Stage, ghost: Run, file: str) -> None:
    """A run that clears is good whatever stage it was recorded on."""
    from game.engine.replay import replayed

    if replayed(stage, ghost).cleared:
        return
    if ghost.stage != stage_hash(stage):
        raise StageError("it was recorded on another stage, and does not clear this one", file)
    print(f"{file}: note: it does not clear the level, so it gives no ghost", file=sys.stderr)
