"""Play in a window: the same game as in the browser."""

import runpy
from argparse import ArgumentParser, Namespace
from threading import Thread

from game.audio.render import rendered_audio
from game.cli.levels import LEVEL_HELP, campaign_id, open_level_or_pack
from game.formats.link import share_url
from game.formats.link.packs import pack_url
from game.formats.reader import Opened
from game.host import desktop
from game.host.protocol import Main
from game.site.cache import cache_root
from game.site.glyphs import glyph_files
from game.site.imports import MAIN
from game.site.steps import BuildError, announce


def add_arguments(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument("level", nargs="?", metavar="LEVEL", help=LEVEL_HELP)
    start.add_argument("--edit", action="store_true", help="open the editor")


def run(args: Namespace) -> None:
    fragment = "edit" if args.edit else ""
    if args.level and (named := campaign_id(args.level)):
        fragment = f"play={named}"
    elif args.level:
        opened = open_level_or_pack(args.level)
        url = (
            share_url("", *opened[:2]) if isinstance(opened, Opened) else pack_url("", opened.pack)
        )
        fragment = url.partition("#")[2]
    play(runpy.run_path(str(MAIN))["main"], fragment)


def play(main: Main, fragment: str = "") -> None:
    glyphs: list[bytes] = []
    Thread(target=_fetch_glyphs, args=[glyphs], daemon=True).start()
    desktop.run(main, rendered_audio(cache=cache_root() / "audio"), fragment, glyphs)


def _fetch_glyphs(into: list[bytes]) -> None:
    """Only the first run needs the network, and the game plays without."""
    try:
        into.append((glyph_files() / "glyphs.bin").read_bytes())
    except BuildError as error:
        announce(f"Other scripts and emoji will show as boxes. {error}")
