"""Levels to start from: the examples that come with the editor, and the player's own files."""

from msgspec.structs import replace

from game import paths
from game.stage.checks import check_stage
from game.stage.errors import StageError
from game.stage.fields import MAX_FILE_BYTES
from game.stage.model import Stage
from game.stage.opening import Found
from game.stage.reader import Opened, read_level, read_stage

FOLDER = f"{paths.ASSETS}/examples"
STARTER = "starter"


def example_names() -> list[str]:
    return [name for name in paths.stems(FOLDER) if name != STARTER]


def example(name: str) -> Stage:
    return read_stage(paths.read_bytes(f"{FOLDER}/{name}.json"))


def open_for_editing(found: Found) -> Opened:
    """Anything that can be played, and also a stage whose only fault is a link to nothing."""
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
