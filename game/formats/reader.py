"""Stages and runs, to and from JSON."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from game import rulesets
from game.formats.checks import TOO_BIG, check_stage
from game.formats.documents import convert, parse
from game.formats.errors import NewerError, StageError
from game.formats.fields import MAX_FILE_BYTES, MAX_STAGE_BYTES
from game.formats.model import STAGE_VERSION, Stage
from game.formats.plain import plain
from game.formats.run import Run

RUN_KEY = "run"  # of a stage file
RUN_LOST = "the recorded run that came with this level is damaged, and was left out"
RUN_NEWER = "its recorded run needs a newer release of the game, and was left out"


class Opened(NamedTuple):
    """A level, from whichever format it came in."""

    stage: Stage
    run: Run | None = None  # not yet verified
    notes: tuple[str, ...] = ()  # what was dropped or invented on the way in


def read_level(data: bytes | str, *, draft: bool = False) -> Opened:
    """A valid stage and the run that its file carries, or `StageError`.

    A draft is the player's own unfinished work: only its fields are checked, not how they agree.
    """
    if len(data) > MAX_FILE_BYTES and not draft:
        raise StageError(TOO_BIG)
    return level_from(parse(data), draft=draft)


def read_stage(data: bytes | str, *, draft: bool = False) -> Stage:
    return read_level(data, draft=draft).stage


def level_from(tree: Any, *, draft: bool = False) -> Opened:
    """As `read_level`, from dicts and lists."""
    stage, run = stage_from(tree, draft=draft), tree.get(RUN_KEY)
    return Opened(stage) if run is None else with_run(stage, lambda: run_from(run))


def with_run(stage: Stage, read: Callable[[], Run]) -> Opened:
    """A run that cannot be read costs only the run."""
    try:
        return Opened(stage, read())
    except StageError as error:
        return Opened(stage, None, (RUN_NEWER if isinstance(error, NewerError) else RUN_LOST,))


def stage_from(tree: Any, *, draft: bool = False) -> Stage:
    if isinstance(tree, dict):
        tree = {key: value for key, value in tree.items() if key not in ("$schema", RUN_KEY)}
        version = tree.get("version")
        if isinstance(version, int | float) and version >= STAGE_VERSION + 1:
            cause = f"this needs a newer release of the game, which reads up to {STAGE_VERSION}"
            raise NewerError(cause, "version")
    stage = convert(tree, Stage)
    if not draft:
        check_stage(stage)
    return stage


def write_stage(stage: Stage, run: Run | None = None) -> bytes:
    """JSON without defaults, a region or thing to a line. Equal stages give equal bytes."""
    tree = plain(stage) | ({RUN_KEY: msgspec.Raw(write_run(run).strip())} if run else {})
    tidy = _tidy(tree)
    # Spacing must not push a valid stage past the size that can be read back.
    return tidy if len(tidy) <= MAX_STAGE_BYTES else msgspec.json.encode(tree)


def read_run(data: bytes | str) -> Run:
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(f"a run's file can be {MAX_STAGE_BYTES // 2**20} MB at most")
    return run_from(parse(data))


def run_from(tree: Any) -> Run:
    """One from later rules is kept if it can be read, since it may well still clear."""
    try:
        return convert(tree, Run)
    except StageError:
        match tree:
            case {"rules": int(rules)} if rules > rulesets.NEWEST:
                raise NewerError("the run needs a newer release of the game") from None
        raise


def write_run(run: Run) -> bytes:
    return msgspec.json.encode(run) + b"\n"


def _tidy(tree: dict[str, Any]) -> bytes:
    def line(value: Any) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    def entry(value: Any) -> bytes:
        if isinstance(value, list):
            return b"[\n    %s\n  ]" % b",\n    ".join(map(line, value))
        return line(value)

    entries = (b"  %s: %s" % (line(key), entry(value)) for key, value in tree.items())
    return b"{\n%s\n}\n" % b",\n".join(entries)
