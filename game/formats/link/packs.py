"""A pack as a code. Like a level's, it has a part for the stages and then one for the runs."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.formats.checks import TOO_BIG
from game.formats.errors import NewerError, StageError
from game.formats.fields import Record
from game.formats.link import merge_dabs, parts_of
from game.formats.link.bits import MALFORMED, NEWER, BitReader, bytes_of
from game.formats.link.finding import PACK_MARK, code_in
from game.formats.link.guessing import TooMuchWorkError
from game.formats.link.letters import END, from_letters, to_letters
from game.formats.link.ranges import RangeReader, RangeWriter
from game.formats.link.records import read_record, write_record
from game.formats.link.rows import Walk
from game.formats.model import Stage
from game.formats.pack import MAX_LEVELS, STAGES_TOO_BIG, OpenedPack, Pack, check_pack, pack_from
from game.formats.plain import plain
from game.formats.reader import run_from
from game.formats.run import Run, stage_hash

BY_ROWS, BY_COLUMNS = b"\0", b"\1"
DAMAGED = "the pack's link is damaged: part of it is missing or has changed; copy it again, whole"
RUNS_LOST = "the recorded runs that came with this pack cannot be read, and were left out"


class _Runs(Record, frozen=True):
    runs: Annotated[tuple[Run | None, ...], Meta(max_length=MAX_LEVELS)]


def pack_url(address: str, pack: Pack) -> str:
    """It is a level's address too, so it opens wherever one does."""
    levels = tuple(replace(level, stage=merge_dabs(level.stage)) for level in pack.levels)
    return f"{address.partition('#')[0]}#level={encode_pack(replace(pack, levels=levels))}"


def encode_pack(pack: Pack) -> str:
    """A code that decodes to exactly this. A pack that would not open is a `StageError`."""
    check_pack(pack)
    runs = tuple(level.run and _masked(level.run, level.stage) for level in pack.levels)
    return _write_part(pack.without_runs()) + (_write_part(_Runs(runs)) if any(runs) else "")


def decode_pack(pasted: str) -> OpenedPack:
    if not (code := code_in(pasted)):
        raise StageError(DAMAGED)
    pack_part, runs_part = parts_of(code)
    opened = pack_from(_read_part(pack_part, Pack))
    if not runs_part:
        return opened
    try:
        runs = _read_part(runs_part, _Runs).get("runs", ())
        levels = tuple(
            replace(level, run=_masked(run_from(run), level.stage) if run else None)
            for level, run in zip(opened.pack.levels, runs, strict=True)
        )
    except ValueError:  # a `StageError`, or not as many runs as levels
        return opened._replace(notes=(RUNS_LOST,))
    return OpenedPack(replace(opened.pack, levels=levels))


def _masked(run: Run, stage: Stage) -> Run:
    """Its hash is nearly always its stage's, and is then 0. Masking it again restores it."""
    return replace(run, stage=run.stage ^ stage_hash(stage))


def _write_part(record: Struct) -> str:
    try:
        Walk(writer := RangeWriter()).record(type(record), plain(record))
        body = BY_ROWS + writer.finish()
    except TooMuchWorkError:
        body = BY_COLUMNS + bytes_of(write_record(record))
    return to_letters(PACK_MARK + body)


def _read_part(letters: str, kind: type[Struct]) -> Any:
    data = from_letters(letters.removesuffix(END))
    mark, coding, body = data[:1], data[1:2], data[2:]
    if mark != PACK_MARK or coding not in (BY_ROWS, BY_COLUMNS):
        raise NewerError(NEWER)
    try:
        if coding == BY_ROWS:
            return Walk(RangeReader(body)).record(kind, None)
        return read_record(BitReader(body), kind)
    except TooMuchWorkError:
        raise StageError(STAGES_TOO_BIG) from None
    except StageError as error:
        causes = {TOO_BIG: STAGES_TOO_BIG, MALFORMED: DAMAGED}
        raise type(error)(causes.get(str(error), str(error))) from None
