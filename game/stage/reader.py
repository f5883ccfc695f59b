"""Stages and runs, to and from JSON."""

from typing import Any, NamedTuple

import msgspec

from game.stage.checks import TOO_BIG, check_stage
from game.stage.documents import convert, parse
from game.stage.errors import StageError
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.model import STAGE_VERSION, Stage
from game.stage.plain import plain
from game.stage.run import Run


class Opened(NamedTuple):
    """A level, from whichever format it came in."""

    stage: Stage
    run: Run | None = None  # not yet verified
    notes: tuple[str, ...] = ()  # what was dropped or invented on the way in


def read_stage(data: bytes | str, *, draft: bool = False) -> Stage:
    """A valid stage, or `StageError`.

    A draft is the player's own unfinished work: only its fields are checked, not how they agree.
    """
    if len(data) > MAX_STAGE_BYTES and not draft:
        raise StageError(TOO_BIG)
    return stage_from(parse(data), draft=draft)


def stage_from(tree: Any, *, draft: bool = False) -> Stage:
    """The same, from dicts and lists."""
    if isinstance(tree, dict):
        tree = {key: value for key, value in tree.items() if key != "$schema"}
        version = tree.get("version")
        if isinstance(version, int | float) and version >= STAGE_VERSION + 1:
            cause = f"this needs a newer release of the game, which reads up to {STAGE_VERSION}"
            raise StageError(cause, "version")
    stage = convert(tree, Stage)
    if not draft:
        check_stage(stage)
    return stage


def write_stage(stage: Stage) -> bytes:
    """JSON without defaults, a region or thing to a line. Equal stages give equal bytes."""
    tree = plain(stage)
    tidy = _tidy(tree)
    # Spacing must not push a valid stage past the size that can be read back.
    return tidy if len(tidy) <= MAX_STAGE_BYTES else msgspec.json.encode(tree)


def read_run(data: bytes | str) -> Run:
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(f"a run's file can be {MAX_STAGE_BYTES // 2**20} MB at most")
    return convert(parse(data), Run)


def write_run(run: Run) -> bytes:
    return msgspec.json.encode(plain(run)) + b"\n"


def _tidy(tree: dict[str, Any]) -> bytes:
    def line(value: Any) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    def entry(value: Any) -> bytes:
        if isinstance(value, list):
            return b"[\n    %s\n  ]" % b",\n    ".join(map(line, value))
        return line(value)

    entries = (b"  %s: %s" % (line(key), entry(value)) for key, value in tree.items())
    return b"{\n%s\n}\n" % b",\n".join(entries)
