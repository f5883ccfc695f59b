"""A levels folder: `1-1.json` is a stage, and `solutions/1-1.json` the run that clears it.

Further solutions are named like `solutions/1-1.unseen.json`.
"""

from collections.abc import Callable
from typing import TypeVar

from game import paths
from game.stage.documents import convert, parse
from game.stage.errors import StageError, did_you_mean, quoted
from game.stage.model import Stage
from game.stage.reader import read_run, read_stage
from game.stage.run import Run
from game.stage.story import Campaign, plain_campaign

T = TypeVar("T")


def read_campaign(folder: str = paths.LEVELS, name: str = "custom") -> Campaign:
    """The folder's `campaign.json`, or else its stages as a campaign called `name`."""
    if "campaign" not in paths.stems(folder, ".json"):
        return plain_campaign(name, level_ids(folder))
    return _load(lambda data: convert(parse(data), Campaign), folder, "campaign.json")


def level_ids(folder: str = paths.LEVELS) -> list[str]:
    """The stages in the folder, by name. The order of play is in `campaign.json`."""
    return [stem for stem in paths.stems(folder, ".json") if stem != "campaign"]


def load_stage(level: str, folder: str = paths.LEVELS) -> Stage:
    known = level_ids(folder)
    if level not in known:  # an id can come from an address, so it never becomes a path unchecked
        raise StageError(f"there is no exploit {quoted(level)}{did_you_mean(level, known)}")
    return _load(read_stage, folder, f"{level}.json")


def solution_names(level: str, folder: str = paths.LEVELS) -> list[str]:
    """The main solution's name is empty, and comes first."""
    stems = (stem.partition(".") for stem in paths.stems(f"{folder}/solutions", ".json"))
    return [name for owner, _, name in stems if owner == level]


def load_solution(level: str, name: str = "", folder: str = paths.LEVELS) -> Run | None:
    if name not in solution_names(level, folder):
        return None
    stem = f"{level}.{name}" if name else level
    return _load(read_run, folder, f"solutions/{stem}.json")


def _load(read: Callable[[bytes], T], folder: str, file: str) -> T:
    try:
        return read(paths.read_bytes(folder, file))
    except (StageError, OSError) as error:
        raise StageError(str(error), file) from None
