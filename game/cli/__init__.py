"""The `nullroute` command.

Each command is the module of its name, with `add_arguments(parser)` and `run(args)`, which
may return a status. Only the one asked for is imported, so that none slows the start of another.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from game.formats.errors import StageError
from game.site.steps import BuildError

COMMANDS = {
    "serve": "build the site and serve it on this machine",
    "build": "write the site to a folder or a zip, for any static host",
    "desktop": "play in a window",
    "check": "validate levels",
    "convert": "write a level as stage JSON, or a pack as its file",
    "link": "print the share URL of a level, or of several as a pack",
    "solve": "look for a solution to a level",
    "render": "draw a whole level as a PNG",
    "verify": "play recorded solutions",
    "record": "rebuild the campaign's solutions from their routes",
    "audit": "check the campaign's levels against its rules",
    "sheet": "draw a solution's trail and frames as a PNG",
    "schema": "print the JSON Schema of a stage",
}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    parser = ArgumentParser(prog="nullroute", description="Play, make and publish Null Route.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if arguments and name == arguments[0]:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run_command=module.run)
    args = parser.parse_args(arguments or ["--help"])
    try:
        status: int = args.run_command(args) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (StageError, BuildError) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}" if error.filename else error, file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 1
