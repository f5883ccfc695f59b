"""Write the site: plain files that any static host can serve."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game import paths
from game.cli.addresses import site_address
from game.site.builder import build_site
from game.site.output import write_site, write_zip


def add_site_arguments(parser: ArgumentParser) -> None:
    about = "a campaign of your own: a folder of stages, or a pack's file"
    parser.add_argument("--levels", type=Path, default=paths.LEVELS, metavar="PATH", help=about)
    about = "the site's public address, for share links and link previews"
    parser.add_argument("--base-url", type=site_address, metavar="URL", help=about)


def add_arguments(parser: ArgumentParser) -> None:
    about = "where to write it; other files there are left alone (default: %(default)s)"
    parser.add_argument("--out", type=Path, default=Path("build/web"), metavar="DIR", help=about)
    add_site_arguments(parser)
    about = "also write a zip for itch.io (default: DIR.zip)"
    parser.add_argument("--zip", nargs="?", const="", metavar="FILE", help=about)


def run(args: Namespace) -> None:
    site = build_site(args.levels, args.base_url or "")
    write_site(site, args.out)
    print(f"The site is in {args.out}")
    if args.zip is not None:
        target = Path(args.zip or f"{args.out.resolve()}.zip")
        write_zip(site, target)
        print(f"The zip for itch.io is {target}")
