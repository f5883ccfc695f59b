"""Where a screen can ask to go, with `app.open`. Only `game.router` knows what is there."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from game.formats.run import Run

if TYPE_CHECKING:
    from game.formats.model import Stage
    from game.formats.opening import Found
    from game.formats.pack import Pack

SAVE_FILE = "save"  # the purpose of a file chosen for import


class ToLevelSelect(Struct):
    level: str = ""  # by default, the first that is not cleared


class ToLevel(Struct):
    """One of the campaign's, from where it was left."""

    level: str
    brief: bool = True


class ToEditor(Struct):
    stage: "Stage | None" = None  # to remix; by default, the last draft
    run: Run | None = None


class ToSharing(Struct):
    stage: "Stage"
    run: Run | None


class ToWatching(Struct):
    stage: "Stage"
    run: Run


class ToPack(Struct):
    """For its maker to try."""

    pack: "Pack"
    draft: str  # its key


class ToPackEditor(Struct):
    pack: "Pack | str"  # to remix, or the key of a draft


class ToPackSharing(Struct):
    pack: "Pack"


RunRoute = ToSharing | ToWatching
PackRoute = ToPack | ToPackEditor | ToPackSharing
Named = Literal[
    "title", "options", "saves", "links", "together", "lockdown", "daily", "calendar", "credits"
]
# What `Catalogue.identify` has found is played, or else the player is told what it is.
Route: TypeAlias = "Named | ToLevelSelect | ToLevel | ToEditor | RunRoute | PackRoute | Found"
