"""A levels folder: `1-1.json` is a stage, and `solutions/1-1.json` the run that clears it.

Further solutions are named like `solutions/1-1.unseen.json`. `earlier/1-1.json` is the level as
it was before it was redrawn, so that an attempt that a player left there can be finished.
`ghosts/1-1.json` is the path of its par run.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Literal, TypeVar

from game import paths
from game.formats.documents import convert, parse
from game.formats.errors import StageError, did_you_mean, quoted
from game.formats.run import Run
from game.formats.story import CAMPAIGN_VERSION, Campaign, Listing, Zone

if TYPE_CHECKING:
    from game.formats.model import Stage
    from game.formats.reader import Opened

T = TypeVar("T")

# Levels folders inside it, each with an entry on the title.
Series = Literal["together", "lockdown"]
TOGETHER: Final = "together"
LOCKDOWN: Final = "lockdown"
SERIES: dict[Series, str] = {TOGETHER: "Two players", LOCKDOWN: "Lockdown"}
FEATURED: Final = "featured"  # one more, which Shared levels shows

GHOSTS: Final = "ghosts"


def read_campaign(folder: str = paths.LEVELS, name: str = "custom") -> Campaign:
    """The folder's `campaign.json`, or else its stages as a campaign called `name`."""
    if "campaign" not in paths.stems(folder, ".json"):
        zone = Zone("Levels", tuple(map(Listing, level_ids(folder))))
        return Campaign(version=CAMPAIGN_VERSION, id=name, title=name, zones=(zone,))
    return _load(lambda data: convert(parse(data), Campaign), folder, "campaign.json")


def level_ids(folder: str = paths.LEVELS) -> list[str]:
    """The stages in the folder, by name, with level2 before level10."""
    stems = (stem for stem in paths.stems(folder, ".json") if stem != "campaign")
    return sorted(stems, key=by_value)


def by_value(name: str) -> str:
    """Sorts the numbers in names by their value."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


def load_stage(level: str, folder: str = paths.LEVELS) -> "Stage":
    return load_level(level, folder).stage


def load_level(level: str, folder: str = paths.LEVELS) -> "Opened":
    from game.formats.reader import read_level  # with every family's spec, which the title lacks

    known = level_ids(folder)
    if level not in known:  # an id can come from an address, so it never becomes a path unchecked
        span = f"; the ids run from {quoted(known[0])} to {quoted(known[-1])}" if known else ""
        raise StageError(f"there is no level {quoted(level)}{did_you_mean(level, known) or span}")
    return _load(read_level, folder, f"{level}.json")


def load_earlier(level: str, folder: str = paths.LEVELS) -> "Stage | None":
    earlier = f"{folder}/earlier"
    return load_stage(level, earlier) if level in level_ids(earlier) else None


def solution_names(level: str, folder: str = paths.LEVELS) -> list[str]:
    """The main solution's name is empty, and comes first."""
    others = set(level_ids(folder)) - {level}  # an id may have a dot, as "1" and "1.5" do
    stems = (stem for stem in paths.stems(f"{folder}/solutions", ".json") if stem not in others)
    return [stem[len(level) + 1 :] for stem in stems if f"{stem}.".startswith(f"{level}.")]


def load_solution(level: str, name: str = "", folder: str = paths.LEVELS) -> Run | None:
    from game.formats.reader import read_run

    if name not in solution_names(level, folder):
        return None
    return _load(read_run, folder, f"solutions/{run_file(level, name)}")


def run_file(level: str, name: str) -> str:
    """What a solution, and the route that it is made from, are called in their folders."""
    return f"{level}.{name}.json" if name else f"{level}.json"


def _load(read: Callable[[bytes], T], folder: str, file: str) -> T:
    try:
        return read(paths.read_bytes(folder, file))
    except (StageError, OSError) as error:
        raise StageError(str(error), file) from None
