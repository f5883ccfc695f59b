"""Levels to start from: the examples that come with the editor, and the player's own files."""

from msgspec.structs import replace

from game import paths
from game.formats.checks import check_stage
from game.formats.errors import StageError
from game.formats.fields import MAX_FILE_BYTES
from game.formats.model import Stage
from game.formats.opening import Found
from game.formats.reader import Opened, read_level, read_stage

FOLDER = f"{paths.ASSETS}/examples"
STARTER = "starter"


def example_names() -> list[str]:
    return [name for name in paths.stems(FOLDER) if name != STARTER]


def example(name: str) -> Stage:
    return read_stage(paths.read_bytes(f"{FOLDER}/{name}.json"))


def open_for_editing(found: Found) -> Opened:
    """Anything that can be played, and also a stage whose only fault is a wire to nothing."""
    try:
        return found.level()
    except StageError as refusal:
        try:
            opened = read_level(found.content[:MAX_FILE_BYTES], draft=True)
            unwired = tuple(replace(thing, links=()) for thing in opened.stage.things)
            check_stage(replace(opened.stage, things=unwired))
        except StageError:
            raise refusal from None
        return opened
