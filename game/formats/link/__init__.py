"""Share links: a stage, and perhaps a run that clears it, as letters and digits.

A code is the stage's part and then the run's. Each has its own version and checksum, so damage to
the run costs only the run.
"""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.formats.checks import TOO_BIG
from game.formats.errors import NewerError, StageError
from game.formats.link.bits import NEWER, BitReader, bytes_of, golomb
from game.formats.link.finding import LONGEST_LINK, code_in
from game.formats.link.letters import DAMAGED, END, from_letters, to_letters
from game.formats.link.records import read_record, write_record
from game.formats.model import Stage
from game.formats.plain import plain
from game.formats.reader import Opened, run_from, stage_from, with_run
from game.formats.regions import regions_of
from game.formats.run import Run
from game.formats.tilemap import painted

LINK_VERSION = 1
CHAT_LIMIT = 2000  # characters in a Discord message
MANY_DABS = 64  # single-tile regions, past which a stage counts as painted tile by tile


def share_url(address: str, stage: Stage, run: Run | None = None) -> str:
    """The level travels after the `#`, so no server sees or limits it."""
    return f"{address.partition('#')[0]}#level={encode(merge_dabs(stage), run)}"


def encode(stage: Stage, run: Run | None = None) -> str:
    """A code that decodes to exactly these. A stage that would not open is a `StageError`."""
    stage_from(plain(stage))
    return _write_part(stage) + (_write_part(run) if run else "")


def decode(pasted: str) -> Opened:
    """Opens a URL or a bare code, as it comes out of a chat. Its run is not yet verified."""
    if len(pasted) > LONGEST_LINK:
        raise StageError(TOO_BIG)
    code = code_in(pasted)
    if not code:
        raise StageError(DAMAGED)
    stage_part, run_part = parts_of(code)
    stage = stage_from(_read_part(stage_part, Stage))
    opened = with_run(stage, lambda: decode_run(run_part)) if run_part else Opened(stage)
    if opened.notes:
        with suppress(StageError):  # what follows may be no run, but the code of a second level
            stage_from(_read_part(run_part, Stage))
            return Opened(stage)
    return opened


def parts_of(code: str) -> tuple[str, str]:
    """The stage's letters and the run's, which may be none. Any two can be joined as a code."""
    stage_part, end, run_part = code.partition(END)
    return stage_part + end, run_part


def encode_run(run: Run) -> str:
    return _write_part(run)


def decode_run(part: str) -> Run:
    return run_from(_read_part(part, Run))


def _write_part(record: Struct) -> str:
    return to_letters(bytes_of(golomb(LINK_VERSION) + write_record(record)))


def _read_part(letters: str, kind: type[Struct]) -> Any:
    if not letters.endswith(END):
        raise StageError(DAMAGED)
    bits = BitReader(from_letters(letters[:-1]))
    if bits.golomb() != LINK_VERSION:
        raise NewerError(NEWER)
    return read_record(bits, kind)


def merge_dabs(stage: Stage) -> Stage:
    """The same tiles in few rectangles, if they came one at a time. Runs still fit."""
    dabs = sum(one.right - one.left == one.bottom - one.top == 1 for one in stage.regions)
    if dabs < max(MANY_DABS, len(stage.regions) * 3 // 4):
        return stage
    merged = regions_of(painted(stage.width, stage.height, stage.regions))
    return replace(stage, regions=merged) if 2 * len(merged) < len(stage.regions) else stage
