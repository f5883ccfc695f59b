"""Draw a whole level as a PNG: its greeblized terrain, and its things as play begins."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from io import BytesIO
from pathlib import Path

import pygame

from game.cli.levels import LEVEL_HELP, open_level
from game.render.stills import stage_picture


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT.png", type=png_path, help="the picture to write")


def png_path(name: str) -> Path:
    """Any other name is refused, so that a slip cannot write a picture over a level."""
    if not name.lower().endswith(".png"):
        raise ArgumentTypeError(f"{name} does not end in .png")
    return Path(name)


def write_png(picture: pygame.Surface, path: Path) -> None:
    """Through memory, so that a bad path is an `OSError` and not one of pygame's own."""
    png = BytesIO()
    pygame.image.save(picture, png, "png")
    path.write_bytes(png.getvalue())


def run(args: Namespace) -> None:
    write_png(stage_picture(open_level(args.level).stage), args.out)
