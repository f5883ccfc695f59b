"""Write the site: plain files that any static host can serve."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game import paths
from game.cli.addresses import site_address
from game.site.builder import build_site
from game.site.output import write_site, write_zip


def add_site_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--levels",
        type=Path,
        default=Path(paths.LEVELS),
        metavar="DIR",
        help="a campaign of your own: a folder of stages, with or without a campaign.json",
    )
    parser.add_argument(
        "--base-url",
        type=site_address,
        metavar="URL",
        help="the site's public address, for share links and link previews",
    )


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("build/web"),
        metavar="DIR",
        help="where to write it; other files there are left alone (default: %(default)s)",
    )
    add_site_arguments(parser)
    parser.add_argument(
        "--zip",
        nargs="?",
        const="",
        metavar="FILE",
        help="also write a zip for itch.io (default: DIR.zip)",
    )


def run(args: Namespace) -> int:
    site = build_site(args.levels, args.base_url or "")
    write_site(site, args.out)
    print(f"The site is in {args.out}")
    if args.zip is not None:
        target = Path(args.zip or f"{args.out.resolve()}.zip")
        write_zip(site, target)
        print(f"The zip for itch.io is {target}")
    return 0
