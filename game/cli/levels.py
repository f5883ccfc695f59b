"""Opens a command's LEVEL argument: a file in any supported format, a link, or a campaign id."""

import re
import sys
from pathlib import Path

from game.stage import campaign
from game.stage.errors import StageError, printable
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.opening import Opened, open_data

LEVEL_HELP = "a level file, a share URL or bare code, or a campaign id such as 1-1"


def open_level(level: str) -> Opened:
    """The stage, its run if it has one, and an importer's notes. Errors start with the name."""
    try:
        return _open(level)
    except StageError as error:
        raise StageError(str(error), label(level)) from None
    except OSError as error:
        raise StageError(error.strerror or str(error), label(level)) from None


def label(level: str) -> str:
    """What messages call a level: a link is too long to repeat."""
    is_link = "level=" in level or re.fullmatch(r"[\sA-Za-z0-9]{40,}", level)
    return "link" if is_link else printable(level[:200])


def print_notes(level: str, opened: Opened) -> None:
    for note in opened.notes:
        print(f"{label(level)}: note: {note}", file=sys.stderr)


def _open(level: str) -> Opened:
    if level in campaign.level_ids():
        return Opened(campaign.load_stage(level), campaign.load_solution(level))
    with Path(level).open("rb") as file:
        return open_data(file.read(MAX_STAGE_BYTES + 1))
