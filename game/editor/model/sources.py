"""Levels to start from: the examples that come with the editor, and the player's own files."""

from msgspec.structs import replace

from game import paths
from game.stage.checks import check_stage
from game.stage.errors import StageError
from game.stage.fields import MAX_STAGE_BYTES
from game.stage.model import Stage
from game.stage.reader import Opened, read_stage

FOLDER = f"{paths.ASSETS}/examples"
STARTER = "starter"


def example_names() -> list[str]:
    return [name for name in paths.stems(FOLDER) if name != STARTER]


def example(name: str) -> Stage:
    return read_stage(paths.read_bytes(f"{FOLDER}/{name}.json"))


def open_for_editing(data: bytes | str) -> Opened:
    """Anything that can be played, and also a stage whose only fault is a link to nothing."""
    from game.stage.opening import open_data

    try:
        return open_data(data)
    except StageError as refusal:
        try:
            stage = read_stage(data[: MAX_STAGE_BYTES + 1], draft=True)
            check_stage(replace(stage, things=tuple(replace(t, links=()) for t in stage.things)))
        except StageError:
            raise refusal from None
        return Opened(stage)
