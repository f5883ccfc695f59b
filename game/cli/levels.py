"""Opens a command's LEVEL argument: a file in any supported format, a link, or a campaign id."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from game.stage import campaign, link
from game.stage.checks import TOO_BIG
from game.stage.documents import text_of
from game.stage.errors import StageError, did_you_mean, printable
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.opening import PNG, is_tiled, open_data
from game.stage.reader import Opened

LEVEL_HELP = "a level file, a share URL or bare code, or a campaign id such as 1-1"


def open_level(level: str) -> Opened:
    """Prints what was dropped or invented on the way in. Errors start with the level's name."""
    try:
        opened = _open(level)
    except StageError as error:
        raise StageError(str(error), label(level)) from None
    except OSError as error:
        raise StageError(error.strerror or str(error), label(level)) from None
    for note in opened.notes:
        print(f"{label(level)}: note: {note}", file=sys.stderr)
    return opened


def label(level: str) -> str:
    """What messages call a level: a link is too long to repeat."""
    return "link" if link.looks_like_link(level) else printable(level[:200])


def refuse_to_replace(path: Path, kind: str, read: Callable[[bytes], object]) -> None:
    """Unless it is a file of this kind, so that a slip cannot write over something else."""
    try:
        if path.is_file() and (data := path.read_bytes()):
            read(data)
    except StageError:
        raise StageError(f"this is not a {kind}, so it will not be replaced", str(path)) from None


def _open(level: str) -> Opened:
    if level in campaign.level_ids():
        return Opened(campaign.load_stage(level), campaign.load_solution(level))
    if os.path.exists(level):  # noqa: PTH110  (Path.exists raises on a name as long as a link)
        return _open_file(Path(level))
    if link.looks_like_link(level):
        return link.decode(level)
    hint = did_you_mean(level, campaign.level_ids())
    raise StageError(f"there is no such file or campaign exploit, and it is not a link{hint}")


def _open_file(path: Path) -> Opened:
    with path.open("rb") as file:
        data = file.read(MAX_STAGE_BYTES + 1)
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    # Imported on demand: their libraries take longer to load than a check takes.
    if data.startswith(PNG):
        from game.stage.importers import png

        return png.import_map(data, path.stem)
    if is_tiled(text_of(data)):
        from game.stage.importers import tiled

        return tiled.import_map(text_of(data), path)
    return open_data(data)
