"""Opens a command's LEVEL argument: a file in any supported format, a link, or a campaign id."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from game.formats import campaign
from game.formats.checks import TOO_BIG
from game.formats.documents import parse, text_of
from game.formats.errors import StageError, did_you_mean, printable
from game.formats.fields import MAX_FILE_BYTES, MAX_STAGE_BYTES
from game.formats.opening import identify
from game.formats.reader import Opened, run_from
from game.formats.run import Run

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
    is_link = not _is_file(level) and identify(level).kind == "link"
    return "link" if is_link else printable(level[:200])


def own_run(level: str, opened: Opened) -> Run | None:
    """A level keeps the run that it came with, but the campaign's keep their solutions."""
    return None if campaign_id(level) else opened.run


def campaign_id(level: str) -> str:
    """The campaign id in a LEVEL argument, if it has one."""
    found = identify(level, known := campaign.level_ids())
    named = found.kind == "id" and (level in known or not _is_file(level))
    return text_of(found.content) if named else ""


def open_run(path: Path) -> Run:
    try:
        found = identify(_read(path))
        if found.kind != "run":
            raise found.refusal("run")
        return run_from(parse(found.content))
    except StageError as error:
        raise StageError(str(error), str(path)) from None


def refuse_to_replace(path: Path, kind: str, read: Callable[[bytes], object]) -> None:
    """Unless it is a file of this kind, so that a slip cannot write over something else."""
    try:
        if path.is_file() and (data := path.read_bytes()):
            read(data)
    except StageError:
        raise StageError(f"this is not a {kind}, so it will not be replaced", str(path)) from None


def _open(level: str) -> Opened:
    if named := campaign_id(level):
        return Opened(campaign.load_stage(named), campaign.load_solution(named))
    if _is_file(level):
        return _open_file(Path(level))
    if (found := identify(level)).kind != "text":
        return found.level()
    hint = did_you_mean(level, campaign.level_ids())
    raise StageError(f"there is no such file or campaign level, and it is not a link{hint}")


def _open_file(path: Path) -> Opened:
    data = _read(path)
    found = identify(data)
    if found.kind in ("png", "tiled") and len(data) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    # Imported on demand: their libraries take longer to load than a check takes.
    if found.kind == "png":
        from game.formats.importers import png

        return png.import_map(data, path.stem)
    if found.kind == "tiled":
        from game.formats.importers import tiled

        return tiled.import_map(text_of(data), path)
    return _open(f"#play={text_of(found.content)}") if found.kind == "id" else found.level()


def _is_file(level: str) -> bool:
    return os.path.exists(level)  # noqa: PTH110  (Path.exists raises on a name as long as a link)


def _read(path: Path) -> bytes:
    """One byte more than any reader takes, so that it sees an excess without holding it."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
