"""A pack: levels in order, each with its briefing and its run, that travel as one link or file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.formats.documents import convert, parse
from game.formats.errors import NewerError, StageError, quoted
from game.formats.fields import MAX_FILE_BYTES, MAX_STAGE_BYTES, Line, Record
from game.formats.model import Stage
from game.formats.plain import plain
from game.formats.reader import Opened, run_from, stage_from, with_run
from game.formats.run import Run
from game.formats.story import Script

PACK_VERSION = 1
MAX_LEVELS = 40
UNTITLED = "Untitled pack"
STAGES_TOO_BIG = f"a pack's stages can hold {MAX_STAGE_BYTES >> 20} MB of data together"
FILE_TOO_BIG = f"a pack can hold {MAX_FILE_BYTES >> 20} MB of data with its runs"


class PackLevel(Record, frozen=True):
    stage: Stage
    briefing: Script = ()  # told before the stage's own
    run: Run | None = None  # not yet verified


class Pack(Record, frozen=True, kw_only=True):
    pack: Annotated[int, Meta(ge=1, le=PACK_VERSION)]  # its version
    title: Line = UNTITLED
    author: Line = ""
    levels: Annotated[tuple[PackLevel, ...], Meta(max_length=MAX_LEVELS)]

    @property
    def ticks(self) -> int:
        """Of all its runs, or 0 unless every level has one."""
        runs = [level.run.ticks if level.run else 0 for level in self.levels]
        return sum(runs) * all(runs)

    def without_runs(self) -> "Pack":
        return replace(self, levels=tuple(replace(level, run=None) for level in self.levels))


class OpenedPack(NamedTuple):
    pack: Pack
    notes: tuple[str, ...] = ()  # what was dropped or invented on the way in


def pack_of(levels: Iterable[PackLevel], title: str = "", author: str = "") -> Pack:
    """Not yet checked."""
    return Pack(pack=PACK_VERSION, title=title or UNTITLED, author=author, levels=tuple(levels))


def gathered(levels: Iterable[Opened], title: str) -> OpenedPack:
    """Levels that were opened one by one, with each of their notes given once."""
    opened, noted = list(levels), dict[str, list[int]]()
    for number, level in enumerate(opened, 1):
        for note in level.notes:
            noted.setdefault(note, []).append(number)
    pack = pack_of((PackLevel(level.stage, run=level.run) for level in opened), title)
    check_pack(pack)
    return OpenedPack(pack, tuple(f"{levels_numbered(noted[note])}: {note}" for note in noted))


def levels_numbered(numbers: Sequence[int]) -> str:
    return f"level{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def place_of(number: int, title: object = "") -> str:
    """What messages call one of a pack's levels."""
    return f"level {number}" + (f", {quoted(title)}" if title and isinstance(title, str) else "")


@contextmanager
def placed(number: int, title: object = "") -> Iterator[None]:
    """An error inside names the level."""
    try:
        yield
    except StageError as error:
        raise type(error)(str(error), place_of(number, title)) from None


def check_count(levels: int) -> None:
    if not 0 < levels <= MAX_LEVELS:
        raise StageError(f"a pack holds 1 to {MAX_LEVELS} levels, and this has {levels:,}")


def check_pack(pack: Pack) -> None:
    """Raises the first fault that would keep it from opening."""
    check_count(len(pack.levels))
    _check_size(pack)
    pack_from(plain(pack))


def read_pack(data: bytes | str) -> OpenedPack:
    if len(data) > MAX_FILE_BYTES:
        raise StageError(FILE_TOO_BIG)
    try:
        tree = parse(data)
    except StageError as error:
        raise StageError(f"the pack's file is damaged: {error}") from None
    return pack_from(tree)


def pack_from(tree: Any) -> OpenedPack:
    """From dicts and lists. A run that cannot be read costs only the run."""
    match tree:
        case {"pack": int(version)} if version > PACK_VERSION:
            raise NewerError("this pack needs a newer release of the game")
        case {"levels": list(listed)}:
            check_count(len(listed))
        case _:
            raise StageError('a pack needs a list of "levels"')
    heading = convert(tree | {"levels": []}, Pack)
    levels, notes = [], list[str]()
    for number, level in enumerate(listed, 1):
        read, lost = _level_from(number, level)
        levels.append(read)
        notes += (f"{place_of(number, read.stage.title)}: {note}" for note in lost)
    pack = replace(heading, levels=tuple(levels))
    _check_size(pack)
    return OpenedPack(pack, tuple(notes))


def write_pack(pack: Pack) -> bytes:
    """JSON without defaults, a level to a line."""
    tree = plain(pack)
    levels = b",\n".join(map(msgspec.json.encode, tree.pop("levels", ())))
    return b'%s,"levels":[\n%s\n]}\n' % (msgspec.json.encode(tree)[:-1], levels)


def _level_from(number: int, tree: Any) -> tuple[PackLevel, tuple[str, ...]]:
    if not (isinstance(tree, dict) and isinstance(given := tree.get("stage"), dict)):
        raise StageError('each of a pack\'s levels needs a "stage"', place_of(number))
    with placed(number, given.get("title")):
        stage, run = stage_from(given), tree.get("run")
        level = convert(tree | {"stage": stage, "run": None}, PackLevel)
    opened = Opened(stage) if run is None else with_run(stage, lambda: run_from(run))
    return replace(level, run=opened.run), opened.notes


def _check_size(pack: Pack) -> None:
    if len(msgspec.json.encode(pack.without_runs())) > MAX_STAGE_BYTES:
        raise StageError(STAGES_TOO_BIG)
    if len(msgspec.json.encode(pack)) + 2 * MAX_LEVELS > MAX_FILE_BYTES:  # with its line ends
        raise StageError(FILE_TOO_BIG)
