"""Opens a command's LEVEL argument: a file in any supported format, a link, or a campaign id."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats import campaign
from game.formats.documents import parse, text_of
from game.formats.errors import StageError, did_you_mean, printable
from game.formats.importers.beside import MAX_INCLUDED, SUFFIXES
from game.formats.opening import MAPS, identify
from game.formats.pack import OpenedPack, PackLevel
from game.formats.reader import Opened, run_from
from game.formats.run import Run

LEVEL_HELP = (
    "a level's or a pack's file, a share URL or bare code, an id such as 1-1, or daily:DATE"
)


def open_level(level: str) -> Opened:
    """For a command that takes one level."""
    opened = open_level_or_pack(level)
    if isinstance(opened, OpenedPack):
        count = len(opened.pack.levels)
        advice = f"add :1 to :{count} after it to choose one"
        raise StageError(f"this is a pack of {count} levels; {advice}", label(level))
    return opened


def open_each(level: str) -> dict[str, Opened]:
    """A level, or each of a pack's, by what messages call it."""
    opened = open_level_or_pack(level)
    if isinstance(opened, Opened):
        return {label(level): opened}
    levels = enumerate(opened.pack.levels, 1)
    return {f"{label(level)}:{number}": Opened(one.stage, one.run) for number, one in levels}


def levels_in(opened: Opened | OpenedPack) -> tuple[PackLevel, ...]:
    if isinstance(opened, Opened):
        return (PackLevel(opened.stage, run=opened.run),)
    return opened.pack.levels


def open_level_or_pack(level: str) -> Opened | OpenedPack:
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


def daily_solution(level: str) -> Run | None:
    """If it is a daily contract. Only the commands that need the solution wait for it."""
    if _is_file(level) or (found := identify(level)).kind != "daily":
        return None
    from game.autopilot.daily.stitching import solution_of
    from game.formats.daily import day_in

    return solution_of(day_in(text_of(found.content)))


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


def _open(level: str) -> Opened | OpenedPack:
    if named := campaign_id(level):
        return Opened(campaign.load_stage(named), campaign.load_solution(named))
    if _is_file(level):
        return _open_file(Path(level))
    whole, _, number = level.rpartition(":")
    if number.isdecimal() and len(number) < 9 and (_is_file(whole) or identify(whole).is_pack):
        return _one_of(_open(whole), int(number))
    if (found := identify(level)).kind != "text":
        return found.pack() if found.is_pack else found.level()
    hint = did_you_mean(level, campaign.level_ids())
    raise StageError(f"there is no such file or campaign level, and it is not a link{hint}")


def _open_file(path: Path) -> Opened | OpenedPack:
    data = _read(path)
    found = identify(data)
    if found.kind in MAPS:
        from game.formats.importers.maps import import_map  # slower to load than a check takes

        return import_map(found.kind, data, path.name, partial(_read_beside, path.parent))
    if found.kind == "id":
        return _open(f"#play={text_of(found.content)}")
    return found.pack() if found.is_pack else found.level()


def _one_of(opened: Opened | OpenedPack, number: int) -> Opened:
    levels = levels_in(opened)
    if not 0 < number <= len(levels):
        raise StageError(f"there is no level {number}: it has {len(levels)}")
    return Opened(levels[number - 1].stage, levels[number - 1].run)


def _read_beside(folder: Path, name: str) -> bytes | None:
    """A map may name any path at all, so only what could be its own is read."""
    if not os.path.exists(path := folder / name):  # noqa: PTH110  (it may be no valid path)
        return None
    return _read(path) if path.suffix.lower() in SUFFIXES and path.is_file() else b""


def _is_file(level: str) -> bool:
    return os.path.exists(level)  # noqa: PTH110  (Path.exists raises on a name as long as a link)


def _read(path: Path) -> bytes:
    """One byte more than any reader takes, so that it sees an excess without holding it."""
    with path.open("rb") as file:
        return file.read(MAX_INCLUDED + 1)
