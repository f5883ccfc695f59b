"""Share links: a stage, and perhaps a run that clears it, as letters and digits.

A code is the stage's part and then the run's. Each has its own version and checksum, so damage to
the run costs only the run.
"""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.stage.checks import TOO_BIG
from game.stage.documents import convert
from game.stage.errors import StageError
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.link.bits import NEWER, BitReader, bytes_of, golomb
from game.stage.link.letters import DAMAGED, END, from_letters, letters_for, to_letters
from game.stage.link.records import read_record, write_record
from game.stage.model import Stage
from game.stage.plain import plain
from game.stage.reader import Opened, stage_from
from game.stage.regions import regions_of
from game.stage.run import Run
from game.stage.tilemap import painted

LINK_VERSION = 1
CHAT_LIMIT = 2000  # characters in a Discord message
LONGEST_LINK = letters_for(MAX_STAGE_BYTES)
PARAMETER_PATTERN = "level(?:=|%3[Dd])"
MANY_DABS = 64  # single-tile regions, past which a stage counts as painted tile by tile
RUN_LOST = "the recorded run that came with this link is damaged, and was left out"

# What mail and chat put into a long line: spaces, wraps, quote marks, and their invisible kin.
WRAPPING = r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+|%20|%0[ADad]"


def share_url(address: str, stage: Stage, run: Run | None = None) -> str:
    """The level travels after the `#`, so no server sees or limits it."""
    return f"{address.partition('#')[0]}#level={encode(_merge_dabs(stage), run)}"


def encode(stage: Stage, run: Run | None = None) -> str:
    """A code that decodes to exactly these. A stage that would not open is a `StageError`."""
    stage_from(plain(stage))
    return _write_part(stage) + (_write_part(run) if run else "")


def decode(pasted: str) -> Opened:
    """Opens a URL or a bare code, as it comes out of a chat. Its run is not yet verified."""
    if len(pasted) > LONGEST_LINK:
        raise StageError(TOO_BIG)
    stage_part, closed, rest = code_in(pasted).partition(END)
    if not closed:
        raise StageError(DAMAGED)
    stage = stage_from(_read_part(stage_part, Stage))
    if not rest:
        return Opened(stage)
    try:
        return Opened(stage, convert(_read_part(rest.partition(END)[0], Run), Run))
    except StageError:
        return Opened(stage, None, (RUN_LOST,))


def looks_like_link(pasted: str) -> bool:
    """Whether it is meant as one, so that damage deserves a message. Other text does not."""
    squeezed = re.sub(WRAPPING, "", pasted[:LONGEST_LINK])
    if re.search(rf"(^|#|&|%23){PARAMETER_PATTERN}", squeezed):
        return True
    code = re.fullmatch(r"[\"'`(<\[*_]*([A-Za-z0-9]{20,}+)[\W_]*", squeezed)
    # Words squeezed together have few capitals and digits; a code is more than half those.
    return code is not None and len(re.findall("[A-Z0-9]", code[1][:100])) > len(code[1][:100]) / 4


def code_in(pasted: str) -> str:
    after_address = re.split(PARAMETER_PATTERN, re.sub(WRAPPING, "", pasted))[-1]
    code = re.search(r"[A-Za-z0-9]+", after_address)
    if code is None:
        raise StageError("the link has no level in it")
    return code[0]


def _write_part(record: Struct) -> str:
    return to_letters(bytes_of(golomb(LINK_VERSION) + write_record(record)))


def _read_part(letters: str, kind: type[Struct]) -> Any:
    bits = BitReader(from_letters(letters))
    if bits.golomb() != LINK_VERSION:
        raise StageError(NEWER)
    return read_record(bits, kind)


def _merge_dabs(stage: Stage) -> Stage:
    """The same tiles in few rectangles, if they came one at a time. Runs still fit."""
    dabs = sum(one.right - one.left == one.bottom - one.top == 1 for one in stage.regions)
    if dabs < max(MANY_DABS, len(stage.regions) * 3 // 4):
        return stage
    merged = regions_of(painted(stage.width, stage.height, stage.regions))
    return replace(stage, regions=merged) if 2 * len(merged) < len(stage.regions) else stage
