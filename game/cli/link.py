"""Print a level's share URL. Several levels make a pack, in one link."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.cli.addresses import page_address
from game.cli.levels import (
    LEVEL_HELP,
    daily_solution,
    label,
    levels_in,
    open_level_or_pack,
    open_run,
    own_run,
)
from game.formats.errors import StageError, printable
from game.formats.link import CHAT_LIMIT, share_url
from game.formats.link.packs import pack_url
from game.formats.model import Stage
from game.formats.pack import OpenedPack, Pack, PackLevel, check_count, pack_of
from game.formats.reader import Opened
from game.formats.run import Run, stage_hash

LOCAL = "http://localhost:8000/"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("--title", type=_words, default="", help="the pack's title")
    parser.add_argument("--author", type=_words, default="", help="the pack's author")
    about = "where the game is hosted (default: %(default)s)"
    parser.add_argument("--base-url", type=page_address, default=LOCAL, metavar="URL", help=about)
    runs = parser.add_mutually_exclusive_group()
    runs.add_argument("--run", type=Path, dest="run_file", metavar="FILE", help="carry this run")
    runs.add_argument("--ghost", action="store_true", help="carry each level's own solution")


def _words(text: str) -> str:
    return printable(text.strip())


def run(args: Namespace) -> None:
    if len(args.levels) > 1:
        check_count(len(args.levels))
    opened = [open_level_or_pack(level) for level in args.levels]
    if len(opened) == 1 and isinstance(opened[0], Opened) and not (args.title or args.author):
        url = share_url(args.base_url, opened[0].stage, _run_for(args.levels[0], opened[0], args))
    else:
        url = pack_url(args.base_url, _packed(opened, args))
    print(url)
    if len(url) > CHAT_LIMIT:
        note = f"note: {len(url):,} characters; some chats take {CHAT_LIMIT:,}, so send the file"
        print(note, file=sys.stderr)


def _packed(opened: list[Opened | OpenedPack], args: Namespace) -> Pack:
    """A pack among them gives all its levels, and the first gives its names."""
    if args.run_file:
        raise StageError("--run takes one level; in a pack, each level carries its own run")
    levels: list[PackLevel] = []
    for level, one in zip(args.levels, opened, strict=True):
        chosen = one._replace(run=_run_for(level, one, args)) if isinstance(one, Opened) else one
        levels += levels_in(chosen)
    first = next((one.pack for one in opened if isinstance(one, OpenedPack)), pack_of(()))
    return pack_of(levels, args.title or first.title, args.author or first.author)


def _run_for(level: str, opened: Opened, args: Namespace) -> Run | None:
    if args.run_file:
        _check(opened.stage, ghost := open_run(args.run_file), str(args.run_file))
        return ghost
    if not args.ghost:
        return own_run(level, opened)
    if (solution := opened.run or daily_solution(level)) is None:
        cause = "this level has no recorded solution; give one with --run"
        raise StageError(cause, label(level) if args.levels[1:] else "")
    return solution


def _check(stage: Stage, ghost: Run, file: str) -> None:
    """A run that clears is good whatever stage it was recorded on."""
    from game.engine.replay import replayed

    if replayed(stage, ghost).cleared:
        return
    if ghost.stage != stage_hash(stage):
        raise StageError("it was recorded on another stage, and does not clear this one", file)
    print(f"{file}: note: it does not clear the level, so it gives no ghost", file=sys.stderr)
